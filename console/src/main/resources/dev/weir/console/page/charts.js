// Stacked bars and meters, made of plain elements.
import { h } from "./dom.js";
import { count } from "./parts.js";

/**
 * `series` is [{name, tone}], and each of `bars` is {name, values}, with a value for each series.
 * With `roots`, heights follow the square root, so that a few stay visible beside very many.
 */
export function barChart({ title, series, bars, axis, roots = false }) {
  const totals = bars.map((bar) => bar.values.reduce((sum, value) => sum + value, 0));
  const top = roundedUp(Math.max(4, ...totals));
  const columns = bars.map((bar, b) => {
    const height = roots ? Math.sqrt(totals[b] / top) : totals[b] / top;
    const lines = series.map(({ name }, s) => `${name}: ${count(bar.values[s])}`);
    const pieces = series.map(
      ({ tone }, s) => bar.values[s] > 0 && sized(h(`i.${tone}`), "height", (height * bar.values[s]) / totals[b]),
    );
    return h("div", { title: [bar.name, ...lines].join("\n") }, pieces);
  });
  const legend = series.map(({ name, tone }) => h("span.row", h(`i.dot.${tone}`), name));
  return h(
    "section.card.stack",
    h("div.row.wrap", h("h2.grow.clip", title), h("div.row.wrap.legend", legend)),
    h(
      "figure.chart",
      { role: "img", "aria-label": title },
      h("div.scale", [top, top / (roots ? 4 : 2), 0].map((value) => h("span", count(value)))),
      h("div.plot", columns),
      h("div.axis", axis.map((text) => h("span", text))),
    ),
  );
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
