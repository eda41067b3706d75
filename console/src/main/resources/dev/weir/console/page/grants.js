// The grants that reviews have made: those in force, and those that have ended.
import { get, post, remove } from "./api.js";
import { textBox } from "./content.js";
import { h } from "./dom.js";
import { Pager } from "./pager.js";
import { ago, ask, button, empty, facts, moment, tag, toast } from "./parts.js";

const LIFETIMES = { 3600: "In an hour", 28800: "In 8 hours", 604800: "In a week", 2592000: "In 30 days", 7776000: "In 90 days" };
const PAGE_SIZE = 25;

/** A choice of seconds. `usual` names the option that asks for none. */
export function lifetimes(usual) {
  const options = Object.entries(LIFETIMES).map(([value, text]) => h("option", { value }, text));
  return h("select", { "aria-label": "Expires" }, usual && h("option", { value: "" }, usual), options);
}

export function grantsInForce(page) {
  const change = (grant, question, terms, verb, call) => async () => {
    if (!(await ask(question, [h("div.subject", subject(grant)), terms], verb))) return;
    await call();
    toast("Done");
    await refresh();
  };
  const buttons = (grant) => {
    const lifetime = lifetimes();
    const expire = () => post("grants/expiry", { key: grant.key, expires_in_seconds: Number(lifetime.value) });
    return [
      button("", "Set expiry", null, change(grant, "When should this grant end?", h("label.row", "Expires", lifetime), "Set expiry", expire)),
      button(".revoke", "Revoke", null, change(grant, "Revoke this grant?", null, "Revoke", () => remove(`grants/${grant.key}`))),
    ];
  };
  const until = (grant) => (grant.expires_at ? moment(grant.expires_at) : "revoked");
  const pager = new Pager([""], PAGE_SIZE, (grant) => [entry(grant, { Until: until(grant) }, buttons(grant))]);
  const none = empty("No grants are in force", "Approving an action for a session, or an action or a passage for always, makes one.");
  const refresh = page.follow(3_000, () => get("grants", page.filter), ({ grants }) => show(page, pager, grants, none));
}

export function endedGrants(page) {
  const ending = ({ reviewer, at }) => (reviewer ? { Revoked: `by ${reviewer}, ${moment(at)}` } : { Expired: moment(at) });
  const pager = new Pager([""], PAGE_SIZE, (ended) => [entry(ended.grant, ending(ended))]);
  const none = empty("No grant has ended", "Those that are revoked or expire appear here, for as long as the audit topic keeps its records.");
  page.follow(3_000, () => get("grants/ended", page.filter), ({ revocations }) => show(page, pager, revocations, none));
}

function show(page, pager, items, none) {
  page.show(h("section.card.grants", items.length > 0 ? pager.show(items) : none));
}

function subject(grant) {
  return grant.passage == null ? textBox(h("b", "Command or call"), grant.command ?? "") : textBox(h("b.clip", `Passage from ${grant.source}`), grant.passage);
}

function entry(grant, end, buttons) {
  const about = facts({
    Reach: tag(grant.grant, "odd"),
    Session: grant.session,
    Folder: grant.cwd && h("code", grant.cwd),
    Scope: grant.scope,
    Granted: [`by ${grant.reviewer}, `, ago(grant.at)],
    ...end,
  });
  return h("div.stack.tight", subject(grant), h("div.row.wrap.spread", about, h("div.row", buttons)));
}
