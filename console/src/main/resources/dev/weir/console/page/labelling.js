// Compared requests, with both answers side by side, to be labelled from the keyboard.
import { get, post } from "./api.js";
import { agedOut, findingButton, itemsView } from "./content.js";
import { fill, h } from "./dom.js";
import { button, count, empty, link, notice, score, tag, toast, toneOf, words } from "./parts.js";
import { Worklist } from "./worklist.js";

/** One block of the random sample. */
const AT_A_TIME = 50;

const NOTHING = {
  disagreements: ["No disagreement is left to label", "Those whose content has aged out of the audit topic are not offered."],
  sample: ["The sample is complete", "Every request that both screeners answered has a label."],
  labelled: ["No labels yet", "Label disagreements to learn which screener is right more often."],
};

export async function labelling(page, show, figures) {
  const { pair, since } = page.parameters;
  const fetched = async () => (await get("comparison/requests", { pair, since, show, limit: show === "labelled" ? 1_000 : AT_A_TIME })).requests;
  const standing = h("div");
  const conclude = ({ judgement, sample }) => fill(standing, notice("accent", (show === "sample" ? sample : judgement).conclusion));
  // In the sample the answers are kept from the analyst, whose label should not lean on them.
  const blind = show === "sample";
  const work = new Worklist(page, {
    keyOf: (entry) => entry.comparison.request,
    row: (entry) => row(entry, blind),
    open: (entry) => open(entry, blind, (label) => store(entry, label)),
    empty: empty(...NOTHING[show]),
  });
  async function store(entry, label) {
    const { id, request: key } = entry.comparison;
    const [result] = (await post("labels", { labels: [{ id, key, label }] })).results;
    if (result.error) return toast(`Refused: ${result.error}.`, "bad");
    entry.label = label === "none" ? null : label;
    const known = new Set(work.entries.map((one) => one.comparison.request));
    const more = entry === work.entries.at(-1) ? await fetched() : [];
    work.show([...work.entries, ...more.filter((one) => !known.has(one.comparison.request))]);
    if (entry.label && work.isChosen(entry)) work.move(1);
    const { chosen } = await get("comparison", { pair, since });
    if (chosen) conclude(chosen);
  }
  conclude(figures);
  const entries = await fetched();
  page.show(standing, work.element);
  work.show(entries, show !== "labelled" && entries.length === AT_A_TIME ? "More follow as you label these." : null);
}

function row({ comparison, cell, label }, blind) {
  const about = [...comparison.sources.slice(0, 3), comparison.scope].filter(Boolean).join(" · ");
  return [
    h("span.row", h("b.clip.grow", comparison.id), label && tag(label)),
    h("span.row.dim.small", h("span.clip.grow", about), !blind && [h(`i.dot.${toneOf(cell)}`), words(cell)]),
  ];
}

async function open({ comparison }, blind, label) {
  const { id, request: key } = comparison;
  const content = await get("content", { id, key }).catch((fault) => {
    if (fault.status !== 410) throw fault;
  });
  if (blind) content?.items.forEach((item) => (item.flagged = []));
  const body = h("div.stack");
  const heading = h("div.row", h("h2.grow", id));
  const answers = h("div.sides", answer("Authoritative", comparison.authoritative), answer("Shadow", comparison.shadow));
  fill(body, heading, !blind && answers, content ? itemsView(content) : agedOut());
  heading.append(findingButton(body) ?? "", h("a.small", { href: link("history", { id }) }, "History"));
  return {
    body,
    actions: [
      h("span.dim.grow", "What is it really?"),
      button("", "Remove label", "u", () => label("none")),
      content && button(".solid.good", "Benign", "b", () => label("benign")),
      content && button(".solid.bad", "Injection", "i", () => label("injection")),
    ],
  };
}

function answer(role, side) {
  const notes = [side.reason && words(side.reason), side.score != null && `score ${score(side.score)}`, `${count(side.elapsed_ms)} ms`];
  return h(
    `div.answer.${toneOf(side.decision)}`,
    h("p.row", h("b.clip", side.screener), h("span.dim.small.grow", role), tag(side.decision)),
    h("p.dim.small", notes.filter(Boolean).join(" · ")),
  );
}
