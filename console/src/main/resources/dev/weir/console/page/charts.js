// Stacked bars and meters, made of plain elements.
import { h } from "./dom.js";
import { count } from "./parts.js";

/**
 * `series` is [{name, tone}], from the bottom up, and each of `bars` is {name, values}, with a value
 * for each series. With `roots`, the axis follows the square root, so that a few stay visible beside
 * very many. Either way each part ends where the axis shows the sum up to it. `over` lies on the plot.
 */
export function barChart({ title, series, bars, axis, roots = false, over = null }) {
  const sum = (values) => values.reduce((total, value) => total + value, 0);
  const top = roundedUp(Math.max(4, ...bars.map((bar) => sum(bar.values))));
  const level = (values) => (sum(values) / top) ** (roots ? 0.5 : 1);
  const columns = bars.map(({ name: bar, values }) => {
    const lines = series.map(({ name }, s) => `${name}: ${count(values[s])}`);
    const pieces = series.map(({ tone }, s) => values[s] > 0 && sized(h(`i.${tone}`), "height", level(values.slice(0, s + 1)) - level(values.slice(0, s))));
    return h("div", { title: [bar, ...lines].join("\n") }, pieces);
  });
  const ticks = axis.map((text, i) => sized(h("span", text), "left", i / (axis.length - 1)));
  return h(
    "figure.chart",
    { role: "img", "aria-label": title },
    h("div.scale", [top, top / (roots ? 4 : 2), 0].map((value) => h("span", count(value)))),
    h("div.plot", columns, over),
    h("div.axis", ticks),
  );
}

export function legend(series) {
  return h("div.row.wrap.legend", series.map(({ name, tone }) => h("span.row", h(`i.dot.${tone}`), name)));
}

/** Lays an element over a plot, between two shares of its width. */
export function span(element, from, to) {
  return sized(sized(element, "left", from), "width", to - from);
}

export function meter(share, tone) {
  return h(`span.meter.${tone}`, sized(h("i"), "width", share));
}

function sized(element, side, share) {
  element.style[side] = `${100 * share}%`;
  return element;
}

/** A round number whose half and quarter are whole. */
function roundedUp(most) {
  const unit = 10 ** Math.max(0, Math.floor(Math.log10(most)) - 1);
  const steps = [4, 8, 12, 16, 20, 24, 32, 40, 60, 80, 100];
  return unit * steps.find((step) => step * unit >= most);
}
