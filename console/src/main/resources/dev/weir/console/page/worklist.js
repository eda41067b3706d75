// A list beside the detail of its chosen entry, worked with j and k. It loads only the entries
// around the chosen one, whose key is in the address, so nothing that comes or goes moves the reader.
import { fill, h } from "./dom.js";
import { Findings } from "./findings.js";
import { button, count, notice } from "./parts.js";

/** A key that is pressed twice must not also decide the entry that comes up next. */
const ARMING_MS = 350;

/** This close to the end of what is loaded, more is fetched at once. */
const MARGIN = 10;

export class Worklist {
  element = h("div.card.work", { hidden: "" });
  #list = h("ol.list");
  #head = h("header.row.wrap");
  #body = h("div.body");
  #detail = h("article.detail");
  #listing = { entries: [], before: 0, after: 0 };
  #chosen;
  #opened = null;
  #loads = 0;
  #drawn;
  #page;
  #view;

  /**
   * `view` has `pauseMs`, `empty`, `ends` (what to call the entries before and after those loaded) and:
   * - async load(key): {entries, before, after} around that key, or from the start. Each entry has a `key`
   * - row(entry), and state(entry), which differs when its buttons have to
   * - async open(entry): {title, body, actions(entry)}
   * - perhaps a `field` and choose(entry). The field stays in place while entries load, so that
   *   nothing typed for it goes astray
   */
  constructor(page, view) {
    this.#page = page;
    this.#view = view;
    this.#chosen = page.parameters.entry ?? null;
    fill(this.#detail, this.#head, this.#body, view.field && h("div.field.row", view.field));
    const scroll = (pages) => () => this.#body.scrollBy(0, pages * this.#body.clientHeight);
    page.keys({
      j: () => this.move(1),
      k: () => this.move(-1),
      ArrowDown: () => this.move(1),
      ArrowUp: () => this.move(-1),
      g: () => this.toTop(),
      PageDown: scroll(0.8),
      PageUp: scroll(-0.8),
    });
    page.every(view.pauseMs, () => this.refresh());
  }

  get entries() {
    return this.#listing.entries;
  }

  /** An answer is dropped if the list has changed here since it set out. */
  async refresh() {
    const load = ++this.#loads;
    const listing = await this.#view.load(this.#chosen);
    const entry = this.#chosen === null ? listing.entries[0] : listing.entries.find((one) => this.isChosen(one));
    if (load !== this.#loads || (this.#chosen !== null && !entry)) return;
    this.#listing = listing;
    if (this.#chosen === null || this.#opened === null) return this.#choose(entry);
    this.#drawList();
    this.#drawActions();
  }

  /** Takes an entry out, and goes on to its neighbour if it was the chosen one. */
  drop({ key }) {
    const at = this.#at();
    this.#loads++;
    this.#listing = { ...this.#listing, entries: this.entries.filter((other) => other.key !== key) };
    if (key === this.#chosen) this.choose(this.entries[at] ?? this.entries.at(-1));
    else this.#drawList();
  }

  isChosen(entry) {
    return entry.key === this.#chosen;
  }

  move(by) {
    const next = this.entries[this.#at() + by];
    if (next) this.choose(next);
  }

  toTop() {
    this.#chosen = null;
    return this.refresh();
  }

  choose(entry) {
    this.#choose(entry);
    const { before, after } = this.#listing;
    if ((before > 0 && this.#at() < MARGIN) || (after > 0 && this.entries.length - this.#at() <= MARGIN)) this.refresh();
  }

  async #choose(entry) {
    const opened = (this.#opened = {});
    this.#chosen = entry?.key ?? null;
    this.#page.remember({ entry: this.#chosen });
    this.#drawList();
    [this.#head, this.#body].forEach((part) => fill(part));
    this.#detail.querySelector(":scope > footer")?.remove();
    if (!entry) return;
    this.#view.choose?.(entry);
    this.#list.querySelector("[aria-current]").scrollIntoView({ block: "nearest" });
    const { title, body, actions } = await this.#view.open(entry).catch((fault) => ({ body: notice("bad", fault.message) }));
    if (opened !== this.#opened) return;
    const findings = new Findings(body);
    fill(this.#head, title, findings.element);
    fill(this.#body, body).scrollTop = 0;
    opened.actions = actions;
    this.#drawActions();
    findings.reveal(this.#body.getBoundingClientRect().bottom);
  }

  #at() {
    return this.entries.findIndex((entry) => this.isChosen(entry));
  }

  #drawActions() {
    const entry = this.entries[this.#at()];
    const state = JSON.stringify([this.#view.state(entry)]);
    if (!this.#opened.actions || state === this.#opened.state) return;
    this.#opened.state = state;
    const footer = h("footer.row.wrap", { inert: "" }, this.#opened.actions(entry));
    this.#detail.querySelector(":scope > footer")?.remove();
    this.#detail.append(footer);
    setTimeout(() => footer.removeAttribute("inert"), ARMING_MS);
  }

  #drawList() {
    const state = JSON.stringify([this.#chosen, this.#listing]);
    if (state === this.#drawn) return;
    this.#drawn = state;
    const idle = this.#chosen === null;
    this.element.hidden = false;
    this.element.classList.toggle("idle", idle);
    if (idle) fill(this.element, this.#view.empty);
    else if (this.#list.parentNode !== this.element) fill(this.element, this.#list, this.#detail);
    const height = () => this.#list.querySelector(`[data-entry="${this.#chosen}"]`)?.getBoundingClientRect().top;
    const [scrolled, was] = [this.#list.scrollTop, height()];
    const { entries, before, after } = this.#listing;
    const more = (number, name, go) => number > 0 && h("li.more", button("", `${count(number)} ${name}`, null, go));
    fill(
      this.#list,
      more(before, this.#view.ends[0], () => this.choose(entries[0])),
      entries.map((entry) => this.#row(entry)),
      more(after, this.#view.ends[1], () => this.choose(entries.at(-1))),
    ).scrollTop = scrolled;
    // The chosen row stays where it was on the screen.
    if (was != null) this.#list.scrollTop += height() - was;
  }

  #row(entry) {
    const attributes = { "data-entry": entry.key, "aria-current": this.isChosen(entry) && "true", click: () => this.choose(entry) };
    return h("li", h("button", attributes, this.#view.row(entry)));
  }
}
