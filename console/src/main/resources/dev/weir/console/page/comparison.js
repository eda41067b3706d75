// How a shadow compares with the screener whose verdicts count.
import { get } from "./api.js";
import { fill, h } from "./dom.js";
import { choice, filters } from "./filters.js";
import { labelling } from "./labelling.js";
import { Pager } from "./pager.js";
import { card, count, empty, interval, notice, percent, rate, several, table, tabs, tile } from "./parts.js";
import { ThresholdCard } from "./threshold.js";

const VIEWS = { summary: "Summary", disagreements: "Disagreements", sample: "Random sample", labelled: "Labelled", unavailable: "Unavailable" };

export function comparisonPage(page) {
  const view = page.oneOf("view", VIEWS);
  const pairChoice = h("span.row");
  const sources = h("datalist", { id: "sources" });
  page.header(filters(page, { sources, first: pairChoice }), tabs(page, "view", view, VIEWS));
  let started = false;
  const chosen = (pair) => (location.hash = page.link({ pair, authoritative_threshold: null, shadow_threshold: null }));
  const draw = ({ pairs }) => {
    const pair = page.parameters.pair ?? pairs[0]?.pair;
    const text = "A shadow screens past or live traffic with another screener, and cannot affect a verdict.";
    if (!pair) return page.show(h("section.card", empty("No comparisons yet", text, "weir shadow rules --since 7d")));
    const names = pairs.map(({ pair: key, screeners: s }) => [key, `${s.authoritative} ${s.authoritative_version} → ${s.shadow} ${s.shadow_version}`]);
    fill(pairChoice, choice("Screeners", pair, names.toSorted((one, other) => one[1].localeCompare(other[1])), chosen));
    if (started) return;
    started = true;
    // The first pair is the one last used, so a link without it would come to show another.
    page.remember({ pair });
    page.show();
    if (view === "summary") summary(page, sources);
    else labelling(page, view);
  };
  page.follow(5_000, () => get("comparison/pairs"), draw);
}

function summary(page, sources) {
  const [bySource, byScope] = ["Source", "Scope"].map((name) => new Pager([name, "#Requests", "#Newly held", "#Newly passed"], 8, group));
  const groups = h("div.columns", card("Sources, the most disputed first", bySource.element), card("Scopes, the most disputed first", byScope.element));
  const cards = {};
  const load = () => {
    const { pair, authoritative_threshold, shadow_threshold } = page.parameters;
    return get("comparison", { ...page.filter, pair, authoritative_threshold, shadow_threshold });
  };
  const refresh = page.follow(5_000, load, (figures) => {
    if (figures.requests === 0) return page.show(h("section.card", empty("No comparisons match", "This pair has none from that source and period.")));
    const same = figures.authoritative.screener === figures.shadow.screener;
    const nameOf = (role) => figures[role].screener + (same ? ` (${role})` : "");
    const [now, shadow] = [nameOf("authoritative"), nameOf("shadow")];
    const plots = figures.scores.map((scores) => (cards[scores.role] ??= new ThresholdCard(page, scores.role, nameOf(scores.role), refresh)).show(scores, figures.sample));
    bySource.show(figures.by_source);
    byScope.show(figures.by_scope);
    fill(sources, figures.by_source.map(({ name }) => h("option", { value: name })));
    page.show(conclusion(page, figures.judgement), tiles(page, figures), h("div.columns", square(now, shadow, figures.table), rates(page, now, shadow, figures)), plots, groups);
  });
}

function conclusion(page, judgement) {
  const settled = ["shadow", "authoritative"].includes(judgement.answer);
  const toLabel = h("a", { href: page.link({ view: "disagreements" }) }, "Label disagreements");
  return notice(settled ? "good" : "accent", judgement.conclusion, " ", judgement.needed > 0 && toLabel);
}

function tiles(page, { table: cells, agreement, judgement, requests }) {
  const failures = h("a", { href: page.link({ view: "unavailable" }) }, `of ${several(requests, "request")}`);
  return h(
    "div.tiles",
    tile("Agreement", percent(agreement.rate), agreement.total ? `95% interval ${interval(agreement)}` : "no answers"),
    tile("Newly held", count(cells.newly_held), `sampled: ${judgement.injections_gained} injection, ${judgement.false_alarms_added} benign`),
    tile("Newly passed", count(cells.newly_passed), `sampled: ${judgement.injections_lost} injection, ${judgement.false_alarms_removed} benign`),
    tile("Unavailable", count(cells.unavailable), failures),
  );
}

function square(now, shadow, cells) {
  const side = (text) => h("span.dim.small.clip", { title: text }, text);
  const cell = (tone, number, name) => h(`div.${tone}`, h("p.figure", count(number)), h("p.dim.small", name));
  return card(
    `If ${shadow} took the place of ${now}`,
    h(
      "div.square",
      [h("span"), side(`${shadow} flags`), side(`${shadow} passes`)],
      [side(`${now} flags`), cell("plain", cells.both_flag, "still held"), cell("odd", cells.newly_passed, "newly passed")],
      [side(`${now} passes`), cell("warn", cells.newly_held, "newly held"), cell("plain", cells.neither_flags, "still passed")],
    ),
    cells.held_anyway > 0 && h("p.dim.small", `Not read whole, and so held either way: ${count(cells.held_anyway)}. See oversize: full.`),
  );
}

function rates(page, now, shadow, figures) {
  const { sample } = figures;
  const row = (name, role) => {
    const { latency_ms: latency, tokens_per_request: tokens, unanswered } = figures[role];
    const cost = [count(unanswered), latency ? count(latency.p50) : "–", tokens == null ? "–" : count(Math.round(tokens))];
    return [h("b.clip", name), rate(sample[`${role}_misses`]), rate(sample[`${role}_false_alarms`]), ...cost];
  };
  const toLabel = h("a", { href: page.link({ view: "sample" }) }, "Label the sample");
  return card(
    "Error rates and cost",
    table(["Screener", "#Misses", "#False alarms", "#Failed", "#p50 ms", "#Tokens"], [row(now, "authoritative"), row(shadow, "shadow")]),
    h("p.dim.small", sample.conclusion, " ", sample.needed > 0 && toLabel),
    h("p.dim.small", "Times and tokens are for one request that both answered. Times include any wait in a queue, as when a shadow replays a backlog."),
  );
}

function group({ name, table: cells }) {
  const requests = Object.values(cells).reduce((sum, number) => sum + number);
  return [h("span.clip.source", name ?? h("span.dim", "none")), count(requests), count(cells.newly_held), count(cells.newly_passed)];
}
