// Verdicts over time, their reasons, and health.
import { get } from "./api.js";
import { barChart, meter } from "./charts.js";
import { h } from "./dom.js";
import { card, count, empty, percent, several, table, tabs, tag, tile, toneOf, words } from "./parts.js";

const SERIES = [
  { name: "auto", tone: "accent" },
  { name: "skipped", tone: "quiet" },
  { name: "unscreened", tone: "warn" },
  { name: "strict", tone: "bad" },
];

export function overviewPage(page) {
  const since = page.parameters.since ?? "1h";
  page.header(tabs(page, "since", since, { "1h": "Hour", "24h": "Day", "7d": "Week" }));
  let drawn;
  page.every(3_000, async () => {
    const figures = await get("overview", { since });
    if (JSON.stringify(figures) === drawn) return;
    drawn = JSON.stringify(figures);
    page.show(tiles(figures), overTime(figures), h("div.columns", reasons(figures), h("div.stack", health(figures), actions(figures))));
  });
}

function total(causes, test) {
  return causes.filter(test).reduce((sum, cause) => sum + cause.count, 0);
}

function tiles({ causes, waiting }) {
  const verdicts = causes.filter((cause) => cause.kind === "content");
  const all = total(verdicts, () => true);
  const share = (name, decision) => {
    const some = total(verdicts, (cause) => cause.decision === decision);
    return tile(name, count(some), all ? `${percent(some / all)} of verdicts` : "none yet");
  };
  return h(
    "div.tiles",
    tile("Verdicts", count(all), `and ${several(total(causes, (cause) => cause.kind === "action"), "action")}`),
    share("Held as strict", "strict"),
    share("Unscreened", "unscreened"),
    tile("Waiting for a review", count(waiting), "of any age"),
  );
}

function overTime({ from, steps, step_minutes: minutes, verdicts }) {
  if (verdicts.length === 0) {
    return h("section.card", empty("No verdicts in this period", "Choose a longer one, or send something.", "weir send page.html"));
  }
  const style = { hour: "2-digit", minute: "2-digit", weekday: minutes >= 30 ? "short" : undefined };
  const time = (step) => new Date(Date.parse(from) + step * minutes * 60_000).toLocaleString([], style);
  const bars = Array.from({ length: steps }, (_, step) => ({
    name: time(step),
    values: SERIES.map(({ name }) => total(verdicts, (one) => one.step === step && one.decision === name)),
  }));
  const axis = [0, 0.25, 0.5, 0.75, 1].map((share) => time(share * steps));
  const each = minutes === 1 ? "minute" : minutes < 60 ? `${minutes} minutes` : `${minutes / 60} hours`;
  return barChart({ title: `Verdicts every ${each}`, series: SERIES, bars, axis });
}

function causeTable(causes, none) {
  if (causes.length === 0) return h("p.dim", none);
  const rows = causes.slice(0, 8).map((cause) => [
    tag(cause.decision),
    h("span.clip", words(cause.reason ?? "–"), cause.reason === "truncated" && h("span.dim.small", " (see oversize: full)")),
    meter(cause.count / causes[0].count, toneOf(cause.decision)),
    count(cause.count),
  ]);
  return table(["Decision", "Reason", "", "#Count"], rows);
}

function reasons({ causes }) {
  const held = causes.filter((cause) => cause.kind === "content" && cause.decision !== "auto");
  const stopped = causes.filter((cause) => cause.kind === "action" && cause.decision !== "allow");
  return card("Reasons", causeTable([...held, ...stopped].sort((a, b) => b.count - a.count), "Nothing was held or skipped."));
}

function actions({ causes }) {
  const judged = (decision) => total(causes, (cause) => cause.kind === "action" && cause.decision === decision);
  const counts = ["allow", "require_approval", "deny"].map((word) => h("span.row", tag(word), h("b", count(judged(word)))));
  return card("Commands and hosts", h("div.row.wrap.spread", counts));
}

function health({ pipeline, index, latency }) {
  const line = (tone, name, text) => h("p.row", h(`i.dot.${tone}`), name, h("span.dim.end.clip", { title: text }, text));
  const behind = index.behind > 1_000;
  return card(
    "Health",
    pipeline == null
      ? line("quiet", "Pipeline", "Kafka has not said")
      : line(pipeline ? "good" : "bad", "Pipeline", pipeline ? "running" : "no instance is running"),
    index.fault
      ? line("bad", "Index", index.fault)
      : line(behind ? "warn" : "good", "Index", behind ? `${count(index.behind)} records behind` : "up to date"),
    latency
      ? line("good", "Screening", `median ${count(latency.median_ms)} ms, p95 ${count(latency.p95_ms)} ms, of the last ${count(latency.verdicts)}`)
      : line("quiet", "Screening", "nothing in this period"),
  );
}
