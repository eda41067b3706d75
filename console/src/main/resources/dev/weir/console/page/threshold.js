// One screener's scores, with a slider that shows what another threshold would do.
import { barChart, legend, span } from "./charts.js";
import { textBox } from "./content.js";
import { fill, h } from "./dom.js";
import { Pager } from "./pager.js";
import { count, percent, rate, score, table } from "./parts.js";

const SERIES = [
  { name: "newly held", tone: "warn" },
  { name: "newly passed", tone: "odd" },
  { name: "agree", tone: "quiet" },
];
const EFFECTS = ["#Held", "#Injections missed", "#False alarms"];
const STEPS_A_BIN = 10;
const SETTLE_MS = 120;

export class ThresholdCard {
  #plot = h("div");
  #marker = h("b.marker");
  #slider = h("input", { type: "range", min: 1, "aria-label": "Threshold" });
  #number = h("input", { type: "number", min: 0, max: 1, step: "any", placeholder: "as it is", "aria-label": "Exact threshold" });
  #present = h("span.dim.small.grow");
  #results = h("div.columns.results");
  #bySource = new Pager(["Source", ...EFFECTS], 5, (effect) => [h("span.clip.source", effect.source), ...cells(effect)]);
  #element;
  #edges;
  #parameter;
  #page;

  /** `refresh` fetches the figures for the thresholds that the address names. */
  constructor(page, role, name, refresh) {
    this.#page = page;
    this.#parameter = `${role}_threshold`;
    let timer;
    const ask = (threshold) => {
      this.#results.ariaBusy = String(threshold) !== page.parameters[this.#parameter];
      clearTimeout(timer);
      timer = setTimeout(() => {
        page.remember({ [this.#parameter]: String(threshold) });
        refresh().finally(() => (this.#results.ariaBusy = false));
      }, SETTLE_MS);
    };
    this.#slider.addEventListener("input", () => ask((this.#number.value = this.#point(this.#scoreAt(this.#slider.value)))));
    this.#number.addEventListener("input", () => this.#number.value > 0 && this.#number.value <= 1 && ask(this.#point(Number(this.#number.value))));
    this.#element = h(
      "section.card.stack.threshold",
      h("div.row.wrap", h("h2.grow.clip", `Scores of ${name}`), legend([...SERIES, { name: "threshold now", tone: "accent" }])),
      h("div", this.#plot, this.#slider),
      h("div.row.wrap", h("label.row", "Threshold", this.#number), this.#present),
      this.#results,
    );
  }

  show({ edges, bins, present, outcomes }, sample) {
    const first = !this.#edges;
    this.#edges = edges;
    this.#slider.max = bins.length * STEPS_A_BIN;
    const ends = [present.highest_passed ?? 0, present.lowest_flagged ?? 1];
    const bars = bins.map((bin, i) => ({
      name: `${edges[i]} to ${edges[i + 1]}`,
      values: [bin.newly_held, bin.newly_passed, bin.both_flag + bin.neither_flags + bin.held_anyway],
    }));
    const band = span(h("b.band", { title: "The threshold now lies here" }), ...ends.map((end) => this.#shareOf(end)).toSorted((one, other) => one - other));
    fill(this.#plot, barChart({ title: "Scores", series: SERIES, bars, axis: edges.filter((_, i) => i % 4 === 0), roots: true, over: [band, this.#marker] }));
    fill(this.#present, whereItIs(present));
    const tried = outcomes[1];
    if (first) {
      this.#number.value = this.#page.parameters[this.#parameter] ?? "";
      this.#point(tried?.threshold ?? ends[1]);
    }
    const rows = outcomes.map(({ threshold, overall }) => [h("b", threshold ?? "As it is"), ...cells(overall)]);
    const basis = sample.size ? `from a random sample of ${count(sample.size)}, with 95% intervals` : "shown once the random sample is labelled";
    const lines = tried && textBox(h("b", "In the configuration, for a screener of type local"), tried.configuration);
    const overall = h("div.stack.tight", table(["Threshold", ...EFFECTS], rows), h("p.dim.small", `Held is counted. Misses and false alarms are ${basis}.`), lines);
    const which = h("p.dim.small", tried ? `By source, at ${tried.threshold}` : "By source, as it is");
    fill(this.#results, overall, h("div.stack.tight", which, this.#bySource.show(outcomes.at(-1).by_source)));
    return this.#element;
  }

  /** Moves the slider and its line to a threshold, and returns that. */
  #point(threshold) {
    const share = this.#shareOf(threshold);
    this.#slider.value = share * this.#slider.max;
    this.#slider.ariaValueText = threshold;
    span(this.#marker, share, share);
    return threshold;
  }

  /** The bins are equally wide on the screen, and far narrower in score near 0 and 1. */
  #shareOf(value) {
    const edges = this.#edges;
    const bin = Math.max(0, Math.min(edges.length - 2, edges.findLastIndex((edge) => edge <= value)));
    return (bin + (value - edges[bin]) / (edges[bin + 1] - edges[bin])) / (edges.length - 1);
  }

  #scoreAt(step) {
    const edges = this.#edges;
    const bin = Math.min(edges.length - 2, Math.floor(step / STEPS_A_BIN));
    return Number((edges[bin] + (step / STEPS_A_BIN - bin) * (edges[bin + 1] - edges[bin])).toFixed(6));
  }
}

function cells({ requests, held, misses, false_alarms: falseAlarms }) {
  return [[count(held), h("p.dim.small", `${percent(held / requests)} of ${count(requests)}`)], rate(misses), rate(falseAlarms)];
}

function whereItIs({ highest_passed: passed, lowest_flagged: flagged, single }) {
  if (passed == null || flagged == null) return passed == null ? `It now flags all of these, from ${score(flagged)} up.` : `It now flags none of these, up to ${score(passed)}.`;
  const [most, least] = [passed, flagged].map((value) => Number(value.toFixed(5)));
  return single
    ? `It is now above ${most}, the highest score that passed, and at most ${least}.`
    : `It now flags from ${least} but passes up to ${most}, so thresholds by source, cuts or a second screener decide too.`;
}
