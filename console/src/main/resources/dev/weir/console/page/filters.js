// The controls that narrow a view. Each only changes the address, so every view is a link.
import { h } from "./dom.js";

const PERIODS = { "1h": "Last hour", "24h": "Last day", "7d": "Last week", "30d": "Last 30 days" };
const UNIT_MS = { m: 60_000, h: 3_600_000, d: 86_400_000 };
const DATES = "dates";

/** `usual` is the period of a link that names none; without it, that is all that is kept. */
export function filters(page, { usual = "", sources = null, first = null } = {}) {
  return h("div.row.filters", first, source(page, sources), period(page, usual));
}

/** A value that the address names is always among the options, so the control never shows another. */
export function choice(label, current, options, chosen) {
  const all = options.some(([value]) => value === current) ? options : [...options, [current, current]];
  const each = all.map(([value, text]) => h("option", { value, selected: value === current && "" }, text));
  return h("select", { "aria-label": label, change: (event) => chosen(event.target.value) }, each);
}

function source(page, suggestions) {
  const change = (event) => (location.hash = page.link({ source: event.target.value.trim() }));
  const title = "A source tag. End it with * for all that start so.";
  const attributes = { type: "search", value: page.parameters.source, placeholder: "Any source", "aria-label": "Source", title, size: 14, list: suggestions?.id, change };
  return [h("input", attributes), suggestions];
}

function period(page, usual) {
  const { since, from, until } = page.parameters;
  const current = from || until ? DATES : (since ?? usual);
  const options = [...(usual ? [] : [["", "All kept"]]), ...Object.entries(PERIODS), [DATES, "Fixed dates"]];
  const chosen = (value) => (location.hash = page.link(value === DATES ? fixed(current) : { since: value, from: null, until: null }));
  return [choice("Period", current, options, chosen), current === DATES && dates(page)];
}

/** The dates that a moving period covers at this moment. */
function fixed(since) {
  const end = Math.ceil(Date.now() / UNIT_MS.m) * UNIT_MS.m;
  const length = parseInt(since, 10) * UNIT_MS[since.at(-1)];
  return { since: null, from: length ? instant(end - length) : null, until: instant(end) };
}

function dates(page) {
  const field = (name, label) => h("input", { type: "datetime-local", name, "aria-label": label, value: local(page.parameters[name]) });
  const [from, until] = [field("from", "From"), field("until", "Until")];
  const submit = (event) => {
    event.preventDefault();
    location.hash = page.link({ from: from.value && instant(from.value), until: until.value && instant(until.value) });
  };
  return h("form.row", { submit }, from, h("span.dim", "to"), until, h("button", "Show"));
}

const instant = (time) => new Date(time).toISOString().replace(".000", "");

function local(time) {
  const date = new Date(time);
  return isNaN(date) ? null : new Date(date - date.getTimezoneOffset() * UNIT_MS.m).toISOString().slice(0, 16);
}
