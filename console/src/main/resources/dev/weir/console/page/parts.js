// Small parts and wordings that the pages share.
import { query, session } from "./api.js";
import { fill, h } from "./dom.js";

const TONES = new Map([
  ...["auto", "allow", "approved", "benign", "clean"].map((word) => [word, "good"]),
  ...["strict", "deny", "denied", "injection", "flagged", "invalid"].map((word) => [word, "bad"]),
  ...["unscreened", "no_answer", "newly_held"].map((word) => [word, "warn"]),
  ...["require_approval", "newly_passed"].map((word) => [word, "odd"]),
]);

export const toneOf = (word) => TONES.get(word) ?? "plain";
export const words = (name) => String(name).replaceAll("_", " ");
export const tag = (word, tone = toneOf(word)) => h(`span.tag.${tone}`, words(word));
export const count = (number) => number.toLocaleString("en");
export const several = (number, noun) => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;
export const percent = (share) => (share == null ? "–" : `${(100 * share).toFixed(1)}%`);
export const interval = ({ low, high }) => `${percent(low)} to ${percent(high)}`;
export const link = (page, parameters = {}) => `#/${page}?${query({ scope: session.scope, ...parameters })}`;
export const moment = (at) => new Date(at).toLocaleString([], { dateStyle: "medium", timeStyle: "medium" });

/** A model's scores crowd near 0 and 1, where two digits would not tell them apart. */
export function score(value) {
  const nearest = Math.min(value, 1 - value);
  return value?.toFixed(nearest > 0 && nearest < 0.01 ? Math.min(6, 1 - Math.floor(Math.log10(nearest))) : 2);
}

/** A share of a sample, over its 95% interval. */
export function rate(one) {
  return [h("span", { title: `${count(one.count)} of ${count(one.total)}` }, percent(one.rate)), one.total > 0 && h("p.dim.small", interval(one))];
}

export function ago(at) {
  return h("time", { datetime: at, title: moment(at) }, elapsed(at));
}

export function refreshTimes() {
  for (const time of document.querySelectorAll("time[title]")) time.textContent = elapsed(time.dateTime);
}

function elapsed(at) {
  const seconds = Math.floor((Date.now() - new Date(at)) / 1_000);
  const minutes = Math.floor(seconds / 60);
  if (minutes < 1) return seconds < 5 ? "just now" : `${seconds - (seconds % 5)} s ago`;
  if (minutes < 60) return `${minutes} min ago`;
  return minutes < 2_880 ? `${Math.floor(minutes / 60)} h ago` : `${Math.floor(minutes / 1_440)} d ago`;
}

export function card(title, ...children) {
  return h("section.card.stack.tight", h("h2", title), children);
}

export function tile(name, figure, note) {
  return h("section.card", h("h2.dim.small", name), h("p.figure", figure), h("p.dim.small", note));
}

export function empty(title, text, command) {
  return h("div.empty", h("h2", title), h("p", text), command && h("code", command));
}

export function notice(tone, ...text) {
  return h(`p.notice.${tone}`, text);
}

/** Named values; those that are absent are left out. */
export function facts(values) {
  const present = Object.entries(values).filter(([, value]) => value != null);
  return h("dl.facts", present.map(([name, value]) => h("div", h("dt", name), h("dd", value))));
}

/** A heading that starts with # is that of a column of numbers. */
export function table(headings, rows) {
  const kinds = headings.map((heading) => (heading.startsWith("#") ? ".number" : ""));
  const element = h(
    "table",
    h("thead", h("tr", headings.map((heading, i) => h(`th${kinds[i]}`, heading.replace(/^#/, ""))))),
    h("tbody", rows.map((cells) => h("tr", cells.map((cell, i) => h(`td${kinds[i]}`, cell))))),
  );
  return h("div.table", element);
}

/** Links that set one of the page's parameters, and keep the others. */
export function tabs(page, name, current, choices) {
  const links = Object.entries(choices).map(([value, text]) => {
    // The page may note more in its address after this is drawn.
    const update = (event) => (event.currentTarget.href = page.link({ [name]: value }));
    return h("a", { href: page.link({ [name]: value }), "aria-current": value === current && "true", click: update, pointerdown: update }, text);
  });
  return h("div.tabs", links);
}

/** A button whose key, if it has one, presses it. */
export function button(style, text, key, click) {
  return h(`button${style}`, { type: "button", "data-key": key, click }, text, key && h("kbd", key));
}

let toastTimer;

export function toast(text, tone = "") {
  const element = fill(document.getElementById("toast"), text);
  element.className = tone;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => fill(element), tone ? 8_000 : 2_500);
}

/**
 * Resolves to whether the person chose `action`. With none, the dialog only informs. Only a click
 * or Ctrl+Enter chooses it, since prose has every other key in it, Tab and Enter included.
 */
export function ask(title, body, action) {
  const keydown = (event) => {
    if (!action || (event.key === " " && event.target.matches("select, input"))) return;
    const isChord = event.key === "Enter" && (event.ctrlKey || event.metaKey) && !event.altKey;
    const isText = [...event.key].length === 1 && !event.ctrlKey && !event.metaKey;
    if (!isChord && !isText && event.key !== "Enter") return;
    event.preventDefault();
    if (isChord && !event.repeat) dialog.close("yes");
    else if (!event.repeat && (isText || event.target === no)) dialog.close();
  };
  const dialog = h("dialog", { keydown });
  const yes = action && button(".solid.accent", [action, h("kbd", "Ctrl+Enter")], null, () => dialog.close("yes"));
  const no = button("", action ? "Cancel" : "Close", null, () => dialog.close());
  document.body.append(fill(dialog, h("div.stack", h("h2", title), body, h("div.row", h("span.grow"), no, yes))));
  dialog.showModal();
  no.focus();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    }),
  );
}
