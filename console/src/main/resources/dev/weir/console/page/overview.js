// Verdicts over time, their reasons, and health.
import { get } from "./api.js";
import { barChart, legend, meter } from "./charts.js";
import { h } from "./dom.js";
import { filters } from "./filters.js";
import { healthCard } from "./health.js";
import { Pager } from "./pager.js";
import { card, count, empty, percent, several, tag, tile, toneOf, words } from "./parts.js";

const SERIES = [
  { name: "auto", tone: "accent" },
  { name: "skipped", tone: "quiet" },
  { name: "unscreened", tone: "warn" },
  { name: "strict", tone: "bad" },
];
const USUAL = "1h";

export function overviewPage(page) {
  const { since, from, until } = page.filter;
  const filter = { ...page.filter, since: since ?? (from || until ? null : USUAL) };
  page.header(filters(page, { usual: USUAL }));
  const health = healthCard(page);
  const reasons = new Pager(["Decision", "Reason", "", "#Count"], 8, reasonRow);
  page.show(health);
  page.follow(3_000, () => get("overview", filter), (figures) => {
    const stopped = causes(figures.counts);
    const why = card("Reasons", stopped.length > 0 ? reasons.show(stopped) : h("p.dim", "Nothing was held or skipped."));
    page.show(health, tiles(figures), overTime(figures), h("div.columns", why, h("div.stack", actions(figures), screening(figures))));
  });
}

function total(counts, test) {
  return counts.filter(test).reduce((sum, cause) => sum + cause.count, 0);
}

function tiles({ counts, waiting }) {
  const verdicts = counts.filter((cause) => cause.kind === "content");
  const all = total(verdicts, () => true);
  const share = (name, decision) => {
    const some = total(verdicts, (cause) => cause.decision === decision);
    return tile(name, count(some), all ? `${percent(some / all)} of verdicts` : "none yet");
  };
  return h(
    "div.tiles",
    tile("Verdicts", count(all), `and ${several(total(counts, (cause) => cause.kind === "action"), "action")}`),
    share("Held as strict", "strict"),
    share("Unscreened", "unscreened"),
    tile("Waiting for a review", count(waiting), "of any source and age"),
  );
}

function overTime({ from, steps, step_minutes: minutes, counts }) {
  const verdicts = counts.filter((one) => one.kind === "content");
  if (verdicts.length === 0) {
    return h("section.card", empty("No verdicts in this period", "Choose a longer one, or send something.", "weir send page.html"));
  }
  const style = minutes >= 720 ? { month: "short", day: "numeric" } : { hour: "2-digit", minute: "2-digit", weekday: minutes >= 30 ? "short" : undefined };
  const time = (step) => new Date(Date.parse(from) + step * minutes * 60_000).toLocaleString([], style);
  const bars = Array.from({ length: steps }, (_, step) => ({
    name: time(step),
    values: SERIES.map(({ name }) => total(verdicts, (one) => one.step === step && one.decision === name)),
  }));
  const axis = [0, 0.5, 1].map((share) => time(share * steps));
  const each = minutes === 1 ? "minute" : minutes < 60 ? `${minutes} minutes` : `${minutes / 60} hours`;
  const title = `Verdicts every ${each}`;
  return h("section.card.stack", h("div.row.wrap", h("h2.grow", title), legend(SERIES)), barChart({ title, series: SERIES, bars, axis }));
}

/** Why things did not simply pass, the commonest first, each with its share of the commonest. */
function causes(counts) {
  const stopped = counts.filter(({ decision }) => decision !== "auto" && decision !== "allow");
  const summed = [...Map.groupBy(stopped, ({ decision, reason }) => `${decision} ${reason}`).values()]
    .map((same) => ({ ...same[0], count: total(same, () => true) }))
    .toSorted((one, other) => other.count - one.count);
  return summed.map((cause) => ({ ...cause, share: cause.count / summed[0].count }));
}

function reasonRow(cause) {
  return [
    tag(cause.decision),
    h("span.clip", words(cause.reason ?? "–"), cause.reason === "truncated" && h("span.dim.small", " (see oversize: full)")),
    meter(cause.share, toneOf(cause.decision)),
    count(cause.count),
  ];
}

function actions({ counts }) {
  const judged = (decision) => total(counts, (one) => one.kind === "action" && one.decision === decision);
  const each = ["allow", "require_approval", "deny"].map((word) => h("span.row", tag(word), h("b", count(judged(word)))));
  return card("Commands, hosts and tool calls", h("div.row.wrap.spread", each));
}

function screening({ latency }) {
  const text = latency && `Median ${count(latency.median_ms)} ms and p95 ${count(latency.p95_ms)} ms, of the last ${several(latency.verdicts, "verdict")}.`;
  return card("Screening time", h("p.dim", text ?? "Nothing was screened in this period."));
}
