// One visit to one page. Once the next begins, whatever this one still has under way is ignored.
import { fill, h } from "./dom.js";
import { link, notice } from "./parts.js";

/** A slow refresh waits this many times as long as it took, so that open tabs cannot tie Weir up. */
const REST = 5;

export class Page {
  shortcuts = {};
  #open = true;
  #heading = h("header");
  #faults = h("div.stack.tight.faults", { role: "alert" });
  #main;
  #title;
  #waiting;

  constructor({ main, name, title, user, parameters, waiting }) {
    Object.assign(this, { name, user, parameters });
    this.#main = main;
    this.#title = title;
    this.#waiting = waiting;
    this.header();
    fill(main, this.#heading, this.#faults);
  }

  /** The source and the period, as the API takes them. */
  get filter() {
    const { source, since, from, until } = this.parameters;
    return { source, since, from, until };
  }

  /** A parameter that is one of the keys of `choices`, and by default the first. */
  oneOf(name, choices) {
    const value = this.parameters[name] ?? Object.keys(choices)[0];
    if (!Object.hasOwn(choices, value)) throw new Error(`There is no ${name} “${value}”.`);
    return value;
  }

  /** The link to this view with other parameters. A place in a list does not carry over. */
  link(changes) {
    return link(this.name, { ...this.parameters, entry: null, after: null, ...changes });
  }

  /** Notes something in the address, for Back, a reload or a colleague, and stays on the page. */
  remember(changes) {
    if (!this.#open) return;
    Object.assign(this.parameters, changes);
    history.replaceState(null, "", link(this.name, this.parameters));
  }

  /** Passes on the length of the review queue, whenever a page learns it. */
  waiting(number) {
    if (this.#open) this.#waiting(number);
  }

  header(...controls) {
    fill(this.#heading, h("h1", this.#title), controls);
  }

  /** A part that is shown already is left where it is, and so keeps its focus. */
  show(...given) {
    if (!this.#open) return;
    const scrolled = this.#main.scrollTop;
    const parts = [this.#heading, this.#faults, ...given.flat().filter(Boolean)];
    for (const child of [...this.#main.children]) if (!parts.includes(child)) child.remove();
    parts.forEach((part, i) => part.isConnected || parts[i - 1].after(part));
    this.#main.scrollTop = scrolled;
  }

  keys(shortcuts) {
    Object.assign(this.shortcuts, shortcuts);
  }

  /** Draws the page, or says why its link cannot be shown. */
  async start(draw) {
    try {
      await draw(this);
    } catch (fault) {
      this.show(cannotShow(this.name, fault));
    }
  }

  /** Runs a task now, and again after each pause while the page is in view. A fault stays shown until it succeeds. */
  async every(pauseMs, task) {
    const place = h("div");
    for (let first = true, worked = false; this.#open; first = false) {
      const began = performance.now();
      try {
        if (first || !document.hidden) {
          await task();
          worked = true;
          place.remove();
        }
      } catch (fault) {
        const stale = notice("bad", fault.message, " What is shown may be out of date.");
        this.#faults.append(fill(place, worked ? stale : cannotShow(this.name, fault)));
      }
      const rest = place.isConnected ? 0 : REST * (performance.now() - began);
      await new Promise((resolve) => setTimeout(resolve, Math.max(pauseMs, rest)));
    }
  }

  /** Keeps the page up to date, and draws only what has changed. Returns a way to do so at once. */
  follow(pauseMs, load, draw) {
    let drawn;
    let calls = 0;
    const refresh = async () => {
      const call = ++calls;
      const found = await load();
      if (call !== calls || JSON.stringify(found) === drawn) return;
      drawn = JSON.stringify(found);
      draw(found);
    };
    this.every(pauseMs, refresh);
    return refresh;
  }

  close() {
    this.#open = false;
  }
}

function cannotShow(name, fault) {
  return notice("bad", "This link cannot be shown. ", fault.message, " ", h("a", { href: link(name, fault.status === 403 ? { scope: "" } : {}) }, "Start afresh"));
}
