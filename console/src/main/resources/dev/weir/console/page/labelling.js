// Compared requests, with both answers side by side, to be labelled from the keyboard.
import { get, post } from "./api.js";
import { agedOut, itemsView, partlyRead } from "./content.js";
import { fill, h } from "./dom.js";
import { ask, button, count, empty, link, notice, score, several, tag, toast, toneOf, words } from "./parts.js";
import { Worklist } from "./worklist.js";

const NOTHING = {
  disagreements: ["No disagreement is left to label", "Those whose content has aged out of the audit topic are not offered."],
  sample: ["The sample is complete", "Every request that both screeners answered has a label."],
  labelled: ["No labels yet", "Label disagreements to learn which screener is right more often."],
  unavailable: ["Both screeners answered every request", "Those that one of them failed on appear here."],
};

export function labelling(page, show) {
  // In the sample the answers are kept from the analyst, whose label should not lean on them.
  const blind = show === "sample";
  const toLabel = blind || show === "disagreements";
  const standing = h("div");
  const visited = new Set();
  // What was labelled on this visit stays in the list, so that a slip can be put right.
  const labelled = new Map();
  const given = new Map();

  async function load(around) {
    const { requests, before, after, judgement, sample } = await get("comparison/requests", { ...page.filter, pair: page.parameters.pair, show, around, limit: 50 });
    if (show !== "unavailable") fill(standing, notice("accent", blind ? sample.conclusion : standingOf(judgement)));
    const listed = new Map(requests.map((entry) => [entry.comparison.request, { ...entry, key: entry.comparison.request }]));
    const keys = [...listed.keys()];
    for (const [key, entry] of labelled) {
      if (listed.has(key)) labelled.set(key, listed.get(key));
      else if ((before === 0 || key > keys[0]) && (after === 0 || key < keys.at(-1))) listed.set(key, entry);
    }
    return { entries: [...listed.values()].toSorted((one, other) => (one.key < other.key ? -1 : 1)), before, after };
  }

  async function store(entry, label, seen) {
    const { key, comparison } = entry;
    const [result] = (await post("labels", { labels: [{ id: comparison.id, key, label, seen }] })).results;
    if (result.stands) {
      const question = h("p", `${result.stands.analyst} has labelled this ${result.stands.label}.`);
      return (await ask("Replace their label?", question, "Replace")) ? store(entry, label, result.stands.label) : work.refresh();
    }
    if (result.error) return toast(`Refused: ${result.error}.`, "bad");
    const now = { ...entry, label: label === "none" ? undefined : label, analyst: page.user };
    labelled.set(key, now);
    given.set(key, label);
    // Newcomers land all through the list, and a sample cannot grow past one that has no label.
    const next = toLabel && work.entries.find((one) => !one.label && !visited.has(one.key));
    if (now.label && work.isChosen(entry)) next ? work.choose(next) : work.move(1);
    await work.refresh();
  }

  async function open(opened) {
    const { comparison, key } = opened;
    const { id } = comparison;
    const content = await get("content", { id, key }).catch((fault) => {
      if (fault.status !== 410) throw fault;
    });
    if (blind) content?.items.forEach((item) => (item.flagged = []));
    const answers = h("div.sides", answer("Authoritative", comparison.authoritative), answer("Shadow", comparison.shadow));
    const actions = (entry) => {
      // A colleague's label that came while this was being read may have gone unnoticed.
      const give = (label) => () => store(entry, label, given.get(key) ?? opened.label ?? "none");
      return [
        entry.label ? h("span.row.grow", tag(entry.label), h("span.dim.clip", `by ${entry.analyst}`)) : h("span.dim.grow", "What is it really?"),
        button("", "Remove label", "u", give("none")),
        content && button(".solid.good", "Benign", "b", give("benign")),
        content && button(".solid.bad", "Injection", "i", give("injection")),
      ];
    };
    return {
      title: [h("h2.clip", { title: id }, id), h("a.small.grow", { href: link("history", { id }) }, "History")],
      body: h("div.stack", !blind && answers, content ? [partlyRead(content.verdict), itemsView(content)] : agedOut()),
      actions,
    };
  }

  const work = new Worklist(page, {
    pauseMs: 3_000,
    ends: ["before these", "more"],
    choose: ({ key }) => visited.add(key),
    state: ({ label, analyst }) => [label, analyst],
    row: (entry) => row(entry, blind),
    load,
    open,
    empty: empty(...NOTHING[show]),
  });
  page.show(standing, work.element);
}

/** Until there is an answer, the conclusion itself says how many labels it needs. */
function standingOf({ answer: found, conclusion, needed }) {
  return [conclusion, found !== "too_few_labels" && needed > 0 && ` ${several(needed, "more label")} would make the sample grow.`];
}

function row({ comparison, cell, label }, blind) {
  const about = [...comparison.sources.slice(0, 3), comparison.scope].filter(Boolean).join(" · ");
  const what = cell === "unavailable" ? `${failed(comparison)} failed` : words(cell);
  return [
    h("span.row", h("b.clip.grow", comparison.id), label && tag(label)),
    h("span.row.dim.small", h("span.clip.grow", about), !blind && [h(`i.dot.${toneOf(cell)}`), h("span.clip", what)]),
  ];
}

function failed({ authoritative, shadow }) {
  const answered = (side) => side.decision === "auto" || ["flagged", "truncated", "unreadable"].includes(side.reason);
  return [authoritative, shadow].filter((side) => !answered(side)).map((side) => side.screener).join(" and ");
}

function answer(role, side) {
  const notes = [side.reason && words(side.reason), side.score != null && `score ${score(side.score)}`, `${count(side.elapsed_ms)} ms`];
  return h(
    `div.answer.${toneOf(side.decision)}`,
    h("p.row.wrap", h("b.clip", side.screener), h("span.dim.small.grow", role), tag(side.decision)),
    h("p.dim.small", notes.filter(Boolean).join(" · ")),
  );
}
