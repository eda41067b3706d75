// The latest verdicts and decisions with their outcomes, and all that happened under one id.
import { get } from "./api.js";
import { contentView } from "./content.js";
import { fill, h } from "./dom.js";
import { filters } from "./filters.js";
import { ago, button, card, count, empty, link, moment, notice, score, table, tag, toneOf, words } from "./parts.js";

const PAUSE_MS = 3_000;

export function historyPage(page) {
  const { id, after } = page.parameters;
  const field = h("input", { value: id, placeholder: "Request or action id (/)", "aria-label": "Id", size: 24, "data-key": "/" });
  const submit = (event) => {
    event.preventDefault();
    location.hash = link("history", { id: field.value });
  };
  page.header(!id && filters(page), h("form.row", { submit }, field, h("button", "Look up")));
  const readers = new Map();
  if (id) page.follow(PAUSE_MS, () => get("history", { ...page.filter, id }), (found) => page.show(story(page, found, readers)));
  else page.follow(PAUSE_MS, () => get("recent", { ...page.filter, after, limit: 50 }), (found) => page.show(latest(page, found)));
}

function latest(page, { entries, next }) {
  if (entries.length === 0) {
    return h("section.card", empty("Nothing has been screened in this view", "Requests and actions appear here, each with its story.", "weir send page.html"));
  }
  const rows = entries.map((entry) => [
    h("a.clip", { href: link("history", { id: entry.id }) }, entry.id),
    tag(entry.decision),
    outcome(entry),
    h("span.clip", words(entry.reason ?? "")),
    h("span.clip.dim", entry.source ?? entry.action),
    h("span.clip.dim", entry.scope),
    score(entry.score),
    h("span.dim", ago(entry.at)),
  ]);
  const { after } = page.parameters;
  const ends = h("div.row.spread.pager", after ? h("a", { href: page.link({}) }, "Latest") : h("span"), next ? h("a", { href: page.link({ after: next }) }, "Older") : h("span.dim.small", "That is all."));
  return card(after ? "Older" : "Latest", table(["Id", "Decision", "Outcome", "Reason", "Source", "Scope", "#Score", "#When"], rows), ends);
}

function outcome({ review, revoked_by: revokedBy, granted }) {
  if (!review) return granted && h("span.dim.clip", `by a grant (${granted})`);
  const notes = [`by ${review.reviewer}`, review.grant !== "once" && review.grant, revokedBy && `revoked by ${revokedBy}`];
  return [tag(review.outcome), h("p.dim.small", notes.filter(Boolean).join(" · "))];
}

function story(page, { events, earlier }, readers) {
  const { id } = page.parameters;
  const all = Object.values(page.filter).some(Boolean) && notice("plain", "This is part of its history. ", h("a", { href: link("history", { id }) }, "Show the latest"));
  if (events.length === 0) {
    return h("section.card", all, empty("Nothing under that id", "It has no verdict yet, lies outside your scopes, or has aged out of the topics."));
  }
  const steps = events.map(({ type, at, record }) => {
    const [tone, ...parts] = TELLERS[type](record, id);
    if (type === "answer" && !readers.has(record.key + at)) readers.set(record.key + at, reader(record));
    return h("li", h("span.dim.small", moment(at)), h(`i.dot.${tone}`), h("div.stack.tight", parts, type === "answer" && readers.get(record.key + at)));
  });
  const more = earlier && notice("plain", "Only 100 events of each kind are shown. ", h("a", { href: link("history", { id, until: earlier }) }, "Earlier events"));
  return h("section.card.stack", h("h2.clip", id), all, more, h("ol.timeline", steps));
}

const line = (title, word, ...notes) =>
  h("p", h("b", title), " ", word && tag(word), " ", h("span.dim", notes.filter(Boolean).flatMap((note, i) => (i ? [" · ", note] : note))));

const named = (key) => `grant ${key.slice(0, 12)}`;

/** For each type of event: its tone, and what to say of it. */
const TELLERS = {
  answer: (entry) => [
    toneOf(entry.decision),
    line(
      entry.kind === "action" ? "Judged" : "Screened",
      entry.decision,
      entry.reason && words(entry.reason),
      entry.source ?? entry.action,
      entry.scope,
      entry.screener && `by ${entry.screener} in ${count(entry.elapsed_ms)} ms`,
      entry.granted && `under ${entry.grant_key ? named(entry.grant_key) : "a grant"}`,
    ),
  ],
  aged_out: (hold) => ["warn", line("Held", hold.decision, "its content has aged out of the audit topic")],
  comparison: ({ shadow, status }) => [
    "accent",
    line("Shadowed", shadow.decision, `by ${shadow.screener}`, shadow.score != null && `score ${score(shadow.score)}`, status),
  ],
  read: ({ reader: name }) => ["quiet", line("Read", null, `by ${name}`)],
  review: ({ outcome: word, reviewer, grant, note }) => [toneOf(word), line("Reviewed", word, `by ${reviewer}`, grant, note)],
  release: ({ result, message }) => [result === "released" ? "good" : "bad", line("Route", null, message)],
  grant: ({ key, grant, reviewer, session, cwd, expires_at: until, approved }, id) => [
    "odd",
    line(
      "Granted",
      grant,
      `by ${reviewer}`,
      approved && approved !== id && h("a", { href: link("history", { id: approved }) }, `on approving ${approved}`),
      session && `for session ${session}`,
      cwd && `in ${cwd}`,
      until && `until ${moment(until)}`,
      named(key),
    ),
  ],
  revocation: ({ key, reviewer }) => ["bad", line(reviewer ? "Revoked" : "Expired", null, reviewer && `by ${reviewer}`, named(key))],
  label: ({ label, analyst }) => [toneOf(label), line("Labelled", label, `by ${analyst}`)],
};

/** Reading is audited, so content is fetched only when asked for. */
function reader({ id, key }) {
  const place = h("div");
  const read = async () => fill(place, await get("content", { id, key }).then(contentView, (fault) => notice("warn", fault.message)));
  return fill(place, button("", "Show content", null, read));
}
