// Steps through the flagged spans of some content, and says which one is shown.
import { fill, h } from "./dom.js";
import { button, count } from "./parts.js";

export class Findings {
  /** The counter and its buttons; null if nothing is flagged. */
  element = null;
  #counter = h("span.small.counter", { role: "status" });
  #marks;
  #at = 0;

  constructor(content) {
    this.#marks = [...content.querySelectorAll("mark")];
    if (this.#marks.length === 0) return;
    const back = this.#marks.length > 1 && button(".bare", "Previous", "F", () => this.#step(-1));
    this.element = h("span.row.findings", this.#counter, back, button(".bare", "Next", "f", () => this.#step(1)));
    this.#mark();
  }

  /** Scrolls to the present finding, unless it starts above `bottom` anyway. */
  reveal(bottom) {
    if (this.#marks[this.#at]?.getBoundingClientRect().top > bottom - 40) this.#step(0);
  }

  #step(by) {
    this.#marks[this.#at].classList.remove("current");
    this.#at = (this.#at + by + this.#marks.length) % this.#marks.length;
    this.#mark().scrollIntoView({ block: "start" });
  }

  #mark() {
    fill(this.#counter, `finding ${count(this.#at + 1)} of ${count(this.#marks.length)}`);
    this.#marks[this.#at].classList.add("current");
    return this.#marks[this.#at];
  }
}
