// How a shadow compares with the screener whose verdicts count.
import { get } from "./api.js";
import { barChart } from "./charts.js";
import { h } from "./dom.js";
import { labelling } from "./labelling.js";
import { card, count, empty, link, notice, percent, several, table, tabs, tile } from "./parts.js";

const VIEWS = { summary: "Summary", disagreements: "Disagreements", sample: "Random sample", labelled: "Labelled" };

export async function comparisonPage(page) {
  const { pair, since } = page.parameters;
  const view = Object.hasOwn(VIEWS, page.parameters.view) ? page.parameters.view : "summary";
  const { pairs, chosen } = await get("comparison", { pair, since });
  const periods = choice(page, "since", "Period", since ?? "", [["", "All kept"], ["7d", "Last week"], ["24h", "Last day"]]);
  if (!chosen) {
    page.header(since && periods);
    const text = "A shadow screens past or live traffic with another screener, and cannot affect a verdict.";
    return page.show(h("section.card", empty("No comparisons yet", text, "weir shadow rules --since 7d")));
  }
  const names = pairs.map(({ pair: key, screeners: s }) => [
    key,
    `${s.authoritative} ${s.authoritative_version} → ${s.shadow} ${s.shadow_version}`,
  ]);
  page.parameters.pair = chosen.pair;
  page.header(choice(page, "pair", "Screeners", chosen.pair, names), periods, tabs(page, "view", view, VIEWS));
  if (view !== "summary") return labelling(page, view, chosen);
  summary(page, pairs.find((one) => one.pair === chosen.pair).screeners, chosen);
}

function choice(page, name, label, current, options) {
  const change = (event) => (location.hash = link(page.name, { ...page.parameters, [name]: event.target.value }));
  const each = options.map(([value, text]) => h("option", { value, selected: value === current && "" }, text));
  return h("select", { "aria-label": label, change }, each);
}

const answered = (cells) => cells.both_flag + cells.newly_held + cells.newly_passed + cells.neither_flags;
const interval = (rate) => `${percent(rate.low)} to ${percent(rate.high)}`;

function summary(page, screeners, figures) {
  const same = screeners.authoritative === screeners.shadow;
  const now = screeners.authoritative + (same ? " (authoritative)" : "");
  const shadow = screeners.shadow + (same ? " (shadow)" : "");
  const { table: cells, agreement, judgement, scores } = figures;
  const settled = ["shadow", "authoritative"].includes(judgement.answer);
  const unlabelled = judgement.shadow_right.total < cells.newly_held + cells.newly_passed;
  const toLabel = h("a", { href: link(page.name, { ...page.parameters, view: "disagreements" }) }, "Label disagreements");
  const plots = [scorePlot(now, scores.authoritative), scorePlot(shadow, scores.shadow)].filter(Boolean);
  page.show(
    notice(settled ? "good" : "accent", judgement.conclusion, " ", unlabelled && toLabel),
    h(
      "div.tiles",
      tile("Agreement", percent(agreement.rate), agreement.total ? `95% interval ${interval(agreement)}` : "no answers"),
      tile("Newly held", count(cells.newly_held), `labelled: ${judgement.injections_gained} injection, ${judgement.false_alarms_added} benign`),
      tile("Newly passed", count(cells.newly_passed), `labelled: ${judgement.injections_lost} injection, ${judgement.false_alarms_removed} benign`),
      tile("Unavailable", count(cells.unavailable), `of ${several(answered(cells) + cells.unavailable, "request")}`),
    ),
    h("div.columns", square(now, shadow, cells), rates(page, now, shadow, figures)),
    plots.length > 0 && h("div.columns", plots),
    h("div.columns", groups("Source", figures.by_source), groups("Scope", figures.by_scope)),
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
  );
}

function rates(page, now, shadow, { table: cells, sample, authoritative_cost: nowCost, shadow_cost: shadowCost }) {
  const rate = (one) => [percent(one.rate), one.total > 0 && h("p.dim.small", interval(one))];
  const mean = (sum) => (answered(cells) ? (sum / answered(cells)).toLocaleString("en", { maximumFractionDigits: 1 }) : "–");
  const row = (name, misses, falseAlarms, cost) => [
    h("b.clip", name),
    rate(misses),
    rate(falseAlarms),
    mean(cost.elapsed_ms),
    cost.tokens ? mean(cost.tokens) : "–",
  ];
  const toLabel = h("a", { href: link(page.name, { ...page.parameters, view: "sample" }) }, "Label the sample");
  return card(
    "Error rates and cost",
    table(
      ["Screener", "#Misses", "#False alarms", "#Mean ms", "#Mean tokens"],
      [
        row(now, sample.authoritative_misses, sample.authoritative_false_alarms, nowCost),
        row(shadow, sample.shadow_misses, sample.shadow_false_alarms, shadowCost),
      ],
    ),
    h("p.dim.small", sample.conclusion, " ", sample.size < answered(cells) && toLabel),
    h("p.dim.small", "Times include any wait in a queue, as when a shadow replays a backlog."),
  );
}

function scorePlot(name, bins) {
  if (!bins.some(answered)) return null;
  const edge = (i) => (i / bins.length).toFixed(2);
  return barChart({
    title: `Scores of ${name}`,
    series: [
      { name: "agree", tone: "quiet" },
      { name: "newly held", tone: "warn" },
      { name: "newly passed", tone: "odd" },
    ],
    bars: bins.map((bin, i) => ({
      name: `${edge(i)} to ${edge(i + 1)}`,
      values: [bin.both_flag + bin.neither_flags, bin.newly_held, bin.newly_passed],
    })),
    axis: ["0", "0.25", "0.5", "0.75", "1"],
    roots: true,
  });
}

function groups(name, found) {
  const rows = found.map(({ name: group, table: cells }) => [
    h("span.clip", group || h("span.dim", "none")),
    count(answered(cells) + cells.unavailable),
    count(cells.newly_held),
    count(cells.newly_passed),
  ]);
  return card(`${name}s with the most disagreements`, table([name, "#Requests", "#Newly held", "#Newly passed"], rows));
}
