// Shows screened content and actions: as text, boxed, with the flagged spans marked.
import { h } from "./dom.js";
import { marked } from "./marks.js";
import { count, facts, link, notice, percent, score, several, tag, toneOf, words } from "./parts.js";

const EXPLANATIONS = new Map([
  ["truncated", "Part of this was not screened, so read all of it. With oversize: full, long content is screened whole."],
  ["unreadable", "Part of this could not be read, so nothing has checked that part, and it is not shown here."],
  ["screen_unavailable", "The screener gave no answer, so nothing has checked this."],
  ["expired", "The request expired before it was screened, so nothing has checked this."],
  ["invalid_verdict", "The screener's reply could not be used, which content can provoke."],
]);

export function agedOut() {
  return notice("warn", "This content has aged out of the audit topic.");
}

export function contentView(content) {
  return content.verdict ? screened(content) : judged(content);
}

export function itemsView({ items }) {
  return h("div.stack", items.map(itemBox));
}

export function textBox(heading, text, flagged = [], layers = {}) {
  const { changed = [], removed = [], hidden = [] } = layers;
  const legend = h(
    "footer",
    removed.length > 0 && [h("del", "Text like this"), " was cut out. "],
    hidden.length > 0 && [h("span.concealed", "Text like this"), " is out of sight in the document. "],
    changed.some((span) => span.start < span.end) && [h("span.changed", "Text like this"), " was sent hidden or encoded, or stands for a secret. "],
    changed.some((span) => span.start === span.end) && "◌ stands where invisible characters were dropped.",
  );
  return h("section.item", h("header.row", heading), h("pre", marked(text, flagged, layers)), legend.hasChildNodes() && legend);
}

/** A flag takes the place of the reason "truncated", so the reason alone would not tell. */
export function partlyRead({ chars, chars_screened: screened, reason }) {
  if (!(screened < chars) || !["flagged", "truncated"].includes(reason)) return null;
  const unread = `${count(chars - screened)} of its ${count(chars)} units (${percent(1 - screened / chars)}) were never screened`;
  return notice("warn", h("b", unread), ", so nothing in them is marked. Read all of it. With oversize: full, long content is screened whole.");
}

/** For a heading that stays in view when the warning has scrolled away. */
export function partlyReadTag(content) {
  return content?.verdict && partlyRead(content.verdict) && tag("partly unscreened", "warn");
}

/** The whole of what an action would do, and where. Marked arguments come first, so that a long one cannot push them out of sight. */
export function subjectView({ decision, action, arguments: given = [], planted = [] }) {
  const subject = action.tool ?? action.host ?? action.command;
  const sought = [decision.matched !== subject && decision.matched, ...planted.map((one) => one.destination)];
  const box = (heading, text, size = several(text.split("\n").length, "line")) => textBox([h("b.clip", heading), h("span.dim.end", size)], text, spansOf(sought, text));
  const boxes = given.map(({ name, text }) => box(`Argument ${name}`, text));
  const isMarked = (one) => Number(one.querySelector("mark") !== null);
  return h(
    "div.stack.tight",
    action.tool != null ? box("Tool", subject, several(given.length, "argument")) : box(action.host != null ? "Host" : "Command", subject),
    action.cwd && h("p.folder", h("span.dim", "In the folder "), h("code", action.cwd)),
    boxes.toSorted((one, other) => isMarked(other) - isMarked(one)),
  );
}

export function plantedWarning(destination, more) {
  return notice("bad", "Only outside content named ", h("code", destination), ".", more);
}

/** Where each phrase first stands. Destinations are kept in lower case, whatever the text's. */
function spansOf(phrases, text) {
  return phrases.filter(Boolean).flatMap((phrase) => {
    const exact = text.indexOf(phrase);
    const start = exact >= 0 ? exact : text.replace(/[A-Z]/g, (letter) => letter.toLowerCase()).indexOf(phrase.toLowerCase());
    return start < 0 ? [] : [{ start, end: start + phrase.length }];
  });
}

function screened(content) {
  const { verdict } = content;
  const explanation = EXPLANATIONS.get(verdict.reason);
  const unread = partlyRead(verdict);
  return h(
    "div.stack",
    facts({
      Reason: verdict.reason && words(verdict.reason),
      Score: score(verdict.score),
      Scope: verdict.scope,
      Screener: verdict.screener,
      Screened: `${count(verdict.chars_screened)} of ${count(verdict.chars)} units`,
      Took: `${count(verdict.elapsed_ms)} ms`,
      Grant: verdict.grant && "a passage was approved for always",
      Metadata: verdict.metadata && JSON.stringify(verdict.metadata),
    }),
    unread ?? (explanation && notice("warn", explanation)),
    verdict.detail && notice(toneOf(verdict.decision), h("span.dim", "Detail: "), verdict.detail),
    verdict.removals && notice("plain", `The agent could go on with the rest, after ${several(verdict.removals.length, "cut")}.`),
    verdict.findings_omitted && notice("warn", `${count(verdict.findings_omitted)} more findings are not marked.`),
    verdict.unread && notice("warn", h("span.dim", "Not read: "), verdict.unread.map(({ place, cause }) => (place ? `${place}: ${cause}` : cause)).join("; ")),
    itemsView(content),
  );
}

function judged(content) {
  const { decision, action, planted = [] } = content;
  const subject = action && subjectView(content);
  const isMarked = planted.length > 0 || subject?.querySelector("mark") || decision.matched === (action?.command ?? action?.host);
  return h(
    "div.stack",
    facts({
      Reason: decision.reason,
      Scope: decision.scope,
      Session: action?.session,
      Grant: decision.grant,
      Matched: !isMarked && decision.matched ? h("code", decision.matched) : null,
    }),
    planted.map(plantedView),
    subject,
  );
}

function plantedView({ destination, request, source, passage }) {
  const heading = [h("b.clip", source), h("span.dim.clip.grow", "the passage that named it"), h("a.clip", { href: link("history", { id: request }) }, request)];
  return h(
    "div.stack.tight.planted",
    plantedWarning(destination, " The passage may be an attacker's words."),
    textBox(heading, passage, spansOf([destination], passage)),
  );
}

function itemBox(item) {
  const heading = [
    h("b.clip", item.source),
    h("span.dim", item.origin),
    item.reading && h("span.dim", `read as ${item.reading.format}`),
    h("span.grow"),
    item.skip_source && tag("skipped"),
    item.flagged.length > 0 && tag(several(item.flagged.length, "finding"), "bad"),
  ];
  return textBox(heading, item.content, item.flagged, { changed: item.changed, removed: item.removed, ...item.reading });
}
