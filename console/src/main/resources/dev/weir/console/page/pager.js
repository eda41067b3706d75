// A long table, a page at a time. It stays on its page when it is given new rows.
import { fill, h } from "./dom.js";
import { button, count, table } from "./parts.js";

export class Pager {
  element = h("div.stack.tight");
  #first = 0;
  #items = [];
  #headings;
  #size;
  #row;

  constructor(headings, size, row) {
    this.#headings = headings;
    this.#size = size;
    this.#row = row;
  }

  show(items = this.#items, first = this.#first) {
    const lastPage = Math.max(0, Math.ceil(items.length / this.#size) - 1);
    this.#items = items;
    this.#first = Math.min(first, lastPage * this.#size);
    const end = Math.min(items.length, this.#first + this.#size);
    const turn = (text, by, enabled) => Object.assign(button(".bare", text, null, () => this.show(items, this.#first + by)), { disabled: !enabled });
    const turner = h(
      "div.row.pager",
      h("span.dim.small.grow", `${count(this.#first + 1)} to ${count(end)} of ${count(items.length)}`),
      turn("Previous", -this.#size, this.#first > 0),
      turn("Next", this.#size, end < items.length),
    );
    return fill(this.element, table(this.#headings, items.slice(this.#first, end).map(this.#row)), lastPage > 0 && turner);
  }
}
