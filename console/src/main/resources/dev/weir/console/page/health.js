// Whether Weir does its job at this moment.
import { get } from "./api.js";
import { fill, h } from "./dom.js";
import { ago, card, link } from "./parts.js";

const TONES = { good: "good", warn: "warn", bad: "bad", unknown: "quiet" };

/** Without an answer nothing stays green, since the last state may no longer be true. */
export function healthCard(page) {
  const lines = h("div.health");
  const load = () => get("health", {}, 10_000).catch((fault) => ({ checks: [{ name: "Weir", state: "bad", text: fault.message }] }));
  page.follow(3_000, load, ({ checks }) => fill(lines, checks.map(line)));
  return card("Health", lines);
}

function line({ name, state, text, at, id }) {
  const request = id && [h("a", { href: link("history", { id, scope: "" }) }, id), " "];
  return h(`p.${TONES[state]}`, h("span.row", h("i.dot"), h("b", name)), h("span.dim", request, text, at && [" ", ago(at)]));
}
