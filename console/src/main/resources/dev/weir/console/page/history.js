// All that happened under one id.
import { get } from "./api.js";
import { contentView } from "./content.js";
import { fill, h } from "./dom.js";
import { ago, button, card, count, empty, link, moment, notice, score, table, tag, toneOf, words } from "./parts.js";

export async function historyPage(page) {
  const { id } = page.parameters;
  const field = h("input", { value: id, placeholder: "Request or action id (/)", "aria-label": "Id", size: 32, "data-key": "/" });
  const submit = (event) => {
    event.preventDefault();
    location.hash = link("history", { id: field.value });
  };
  page.header(h("form.row", { submit }, field, h("button", "Look up")));
  page.show(id ? await story(id) : await latest());
}

async function latest() {
  const { entries } = await get("recent", { limit: 50 });
  if (entries.length === 0) {
    return h("section.card", empty("Nothing has been screened yet", "Requests and actions appear here, each with its story.", "weir send page.html"));
  }
  const rows = entries.map((entry) => [
    h("a.clip", { href: link("history", { id: entry.id }) }, entry.id),
    tag(entry.decision),
    h("span.clip", words(entry.reason ?? "")),
    h("span.clip.dim", entry.source ?? (entry.kind === "action" && "action")),
    h("span.clip.dim", entry.scope),
    score(entry.score),
    h("span.dim", ago(entry.at)),
  ]);
  return card("Latest", table(["Id", "Decision", "Reason", "Source", "Scope", "#Score", "#When"], rows));
}

async function story(id) {
  const { events, cut } = await get("history", { id });
  if (events.length === 0) {
    return h("section.card", empty("Nothing under that id", "It was never sent, lies outside your scopes, or has aged out of the topics."));
  }
  const steps = events.map(({ type, at, record }) => {
    const [tone, ...parts] = TELLERS[type](record);
    return h("li", h("span.dim.small", moment(at)), h(`i.dot.${tone}`), h("div.stack.tight", parts));
  });
  return h("section.card.stack", h("h2.clip", id), cut && notice("plain", "Only the latest 100 events of each kind are shown."), h("ol.timeline", steps));
}

const line = (title, word, ...notes) =>
  h("p", h("b", title), " ", word && tag(word), " ", h("span.dim", notes.filter(Boolean).join(" · ")));

/** For each type of event: its tone, and what to say of it. */
const TELLERS = {
  answer: (entry) => [
    toneOf(entry.decision),
    line(
      entry.kind === "action" ? "Judged" : "Screened",
      entry.decision,
      entry.reason && words(entry.reason),
      entry.source,
      entry.scope,
      entry.screener && `by ${entry.screener} in ${count(entry.elapsed_ms)} ms`,
    ),
    reader(entry),
  ],
  aged_out: (hold) => ["warn", line("Held", hold.decision, "its content has aged out of the audit topic")],
  comparison: ({ shadow, status }) => [
    "accent",
    line("Shadowed", shadow.decision, `by ${shadow.screener}`, shadow.score != null && `score ${score(shadow.score)}`, status),
  ],
  read: ({ reader: name }) => ["quiet", line("Read", null, `by ${name}`)],
  review: ({ outcome, reviewer, grant, note }) => [toneOf(outcome), line("Reviewed", outcome, `by ${reviewer}`, grant, note)],
  label: ({ label, analyst }) => [toneOf(label), line("Labelled", label, `by ${analyst}`)],
};

/** Reading is audited, so content is fetched only when asked for. */
function reader({ id, key }) {
  const place = h("div");
  const read = async () => fill(place, await get("content", { id, key }).then(contentView, (fault) => notice("warn", fault.message)));
  return fill(place, button("", "Show content", null, read));
}
