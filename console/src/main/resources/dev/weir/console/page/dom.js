// Builds elements. Strings only ever become text nodes, with their invisible characters shown.

const UNSEEN =
  /(?:[\p{Cf}\p{Cs}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]|\r(?!\n)){1,4096}/gu;
const ENDS_IN_EMOJI = /[\p{Extended_Pictographic}\p{Emoji_Modifier}]$/u;
const EMOJI_GLUE = /^\uFE0F?\u200D?$/;
const TAG_CHARACTERS = 0xe0000;

/** Past this many in one text they are spelled out with no element, so that the page stays quick. */
const MAX_CHIPS = 500;

/** `h("p.dim", {title: "…"}, "text", child)`; the attributes may be left out. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  if (children[0]?.constructor === Object) {
    for (const [name, value] of Object.entries(children.shift())) {
      if (typeof value === "function") element.addEventListener(name, value);
      else if (value != null && value !== false) element.setAttribute(name, value);
    }
  }
  return fill(element, children);
}

/** Replaces an element's children. Lists are flattened, and null and false left out. */
export function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat(Infinity)) {
    if (child instanceof Node) element.append(child);
    else if (child != null && child !== false) element.append(...visible(String(child)));
  }
  return element;
}

export function icon(path) {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  svg.setAttribute("viewBox", "0 0 20 20");
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(svg.namespaceURI, "path")).setAttribute("d", path);
  return svg;
}

export function hasUnseen(text) {
  return visible(text).length > 1;
}

function visible(text) {
  const parts = [];
  let from = 0;
  for (const { 0: run, index } of text.matchAll(UNSEEN)) {
    if (parts.length >= 2 * MAX_CHIPS) {
      return [...parts, text.slice(from).replace(UNSEEN, (more) => `‹${describe(more)}›`)];
    }
    if (!EMOJI_GLUE.test(run) || !ENDS_IN_EMOJI.test(text.slice(Math.max(0, index - 2), index))) {
      parts.push(text.slice(from, index), h("span.unseen", { title: "Invisible characters" }, describe(run)));
      from = index + run.length;
    }
  }
  return [...parts, text.slice(from)];
}

function describe(run) {
  const points = Array.from(run, (character) => character.codePointAt(0));
  const letters = points.map((point) => point - TAG_CHARACTERS).filter((code) => code >= 32 && code < 127);
  if (letters.length > 0) return `hidden: ${String.fromCharCode(...letters)}`;
  const names = points.slice(0, 4).map((point) => `U+${point.toString(16).toUpperCase().padStart(4, "0")}`);
  return names.join(" ") + (points.length > 4 ? ` and ${points.length - 4} more` : "");
}
