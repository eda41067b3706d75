// One visit to one page. Once the next begins, whatever this one still has under way is ignored.
import { fill, h } from "./dom.js";
import { notice } from "./parts.js";

export class Page {
  shortcuts = {};
  #open = true;
  #heading = h("header");
  #fault = h("div", { hidden: "" });
  #main;
  #title;

  /** `waiting` is told the length of the review queue, whenever a page learns it. */
  constructor({ main, name, title, parameters, waiting }) {
    Object.assign(this, { name, parameters, waiting });
    this.#main = main;
    this.#title = title;
    this.header();
    this.show();
  }

  header(...controls) {
    fill(this.#heading, h("h1", this.#title), controls);
  }

  show(...parts) {
    if (!this.#open) return;
    const scrolled = this.#main.scrollTop;
    if (!this.#heading.isConnected) fill(this.#main, this.#heading, this.#fault);
    while (this.#fault.nextSibling) this.#fault.nextSibling.remove();
    this.#main.append(...parts.filter(Boolean));
    this.#main.scrollTop = scrolled;
  }

  keys(shortcuts) {
    Object.assign(this.shortcuts, shortcuts);
  }

  /** Runs a task, and keeps its fault on the page until a task succeeds. */
  async attempt(task) {
    try {
      await task();
      this.#fault.hidden = true;
    } catch (fault) {
      fill(this.#fault, notice("bad", fault.message)).hidden = false;
    }
  }

  /** Runs a task now, and again after each pause while the page is open and in view. */
  async every(pauseMs, task) {
    for (let first = true; this.#open; first = false) {
      if (first || !document.hidden) await this.attempt(task);
      await new Promise((resolve) => setTimeout(resolve, pauseMs));
    }
  }

  close() {
    this.#open = false;
  }
}
