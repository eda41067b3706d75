// Shows screened content and commands: as text, boxed, with the flagged spans marked.
import { h } from "./dom.js";
import { button, count, facts, notice, score, several, tag, toneOf, words } from "./parts.js";

const EXPLANATIONS = new Map([
  ["truncated", "Part of this was not screened, so read all of it. With oversize: full, long content is screened whole."],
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

export function textBox(heading, text, flagged = [], changed = []) {
  const legend = h(
    "footer",
    changed.some((span) => span.start < span.end) && [h("span.changed", "Text like this"), " was sent hidden or encoded, or stands for a secret. "],
    changed.some((span) => span.start === span.end) && "◌ stands where invisible characters were dropped.",
  );
  return h("section.item", h("header.row", heading), h("pre", marked(text, flagged, changed)), changed.length > 0 && legend);
}

/** Scrolls to the flagged span after the one that it last showed. */
export function nextFinding(within) {
  const marks = [...within.querySelectorAll("mark")];
  const last = marks.findIndex((mark) => mark.classList.contains("current"));
  marks[last]?.classList.remove("current");
  const next = marks[(last + 1) % marks.length];
  next?.classList.add("current");
  next?.scrollIntoView({ block: "center" });
}

export function findingButton(within) {
  return within.querySelector("mark") && button(".bare", "Next finding", "f", () => nextFinding(within));
}

function screened(content) {
  const { verdict } = content;
  const explanation = EXPLANATIONS.get(verdict.reason);
  return h(
    "div.stack",
    facts({
      Reason: verdict.reason && words(verdict.reason),
      Score: score(verdict.score),
      Scope: verdict.scope,
      Screener: verdict.screener,
      Screened: `${count(verdict.chars_screened)} of ${count(verdict.chars)} units`,
      Took: `${count(verdict.elapsed_ms)} ms`,
      Metadata: verdict.metadata && JSON.stringify(verdict.metadata),
    }),
    explanation && notice("warn", explanation),
    verdict.detail && notice(toneOf(verdict.decision), h("span.dim", "Detail: "), verdict.detail),
    itemsView(content),
  );
}

function judged({ decision, action }) {
  const text = action?.command ?? action?.host;
  const heading = action?.host == null ? "Command" : "Host";
  const start = text != null && decision.matched ? text.indexOf(decision.matched) : -1;
  const spans = start < 0 || decision.matched === text ? [] : [{ start, end: start + decision.matched.length }];
  return h(
    "div.stack",
    facts({
      Reason: decision.reason,
      Scope: decision.scope,
      Session: action?.session,
      Grant: decision.grant,
      Matched: start < 0 && decision.matched ? h("code", decision.matched) : null,
    }),
    text != null && textBox([h("b", heading), h("span.dim.end", several(text.split("\n").length, "line"))], text, spans),
  );
}

function itemBox(item) {
  const heading = [
    h("b.clip", item.source),
    h("span.dim", item.origin),
    h("span.grow"),
    item.skip_source && tag("skipped"),
    item.flagged.length > 0 && tag(several(item.flagged.length, "finding"), "bad"),
  ];
  return textBox(heading, item.content, item.flagged, item.changed);
}

/** Spans overlap where chunks do, so each mark starts where the one before it ended. */
function marked(text, spans, changed) {
  const piece = (start, end) => underlined(text, start, end, changed);
  const parts = [];
  let from = 0;
  for (const span of spans.toSorted((one, other) => one.start - other.start)) {
    const start = Math.max(from, span.start);
    if (span.end > start) {
      const title = span.score == null ? "Flagged" : `Flagged, with the score ${score(span.score)}`;
      parts.push(piece(from, start), h("mark", { title }, piece(start, span.end)));
      from = span.end;
    }
  }
  // One past the end, where characters may have been dropped too.
  return [parts, piece(from, text.length + 1)];
}

/** A changed span with no length is where invisible characters were dropped. */
function underlined(text, from, to, changed) {
  const parts = [];
  let at = from;
  for (const span of changed) {
    const [start, end] = [Math.max(at, span.start), Math.min(to, span.end)];
    if (span.start === span.end && span.start >= at && span.start < to) {
      parts.push(text.slice(at, start), h("span.dropped", { title: "Invisible characters stood here" }));
      at = start;
    } else if (start < end) {
      parts.push(text.slice(at, start), h("span.changed", { title: "Not sent as it reads here" }, text.slice(start, end)));
      at = end;
    }
  }
  return [parts, text.slice(at, to)];
}
