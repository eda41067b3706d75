// Signs in, draws the frame, and routes.
import { get, session } from "./api.js";
import { comparisonPage } from "./comparison.js";
import { fill, h, icon } from "./dom.js";
import { choice } from "./filters.js";
import { historyPage } from "./history.js";
import { listen, showHelp } from "./keyboard.js";
import { overviewPage } from "./overview.js";
import { Page } from "./page.js";
import { button, count, link, notice, refreshTimes, toast } from "./parts.js";
import { queuePage } from "./queue.js";
import { trialPage } from "./trial.js";

const FILTERS = ["source", "since", "from", "until"];

/** `takes` names the parameters of a page's links, beside the scope. */
const PAGES = [
  { name: "overview", title: "Overview", draw: overviewPage, takes: FILTERS, icon: "M4 16v-5M8 16V4M12 16V8M16 16v-3" },
  { name: "queue", title: "Review queue", draw: queuePage, role: "reviewer", takes: [...FILTERS, "view", "entry"], icon: "M3 11l2-7h10l2 7v5H3zM3 11h4l1 2h4l1-2h4" },
  {
    name: "comparison",
    title: "Comparison",
    draw: comparisonPage,
    role: "analyst",
    takes: [...FILTERS, "pair", "view", "entry", "authoritative_threshold", "shadow_threshold"],
    icon: "M3 7h13l-3-3M17 13H4l3 3",
  },
  { name: "history", title: "History", draw: historyPage, takes: [...FILTERS, "id", "after"], icon: "M10 3a7 7 0 100 14 7 7 0 000-14M10 6v4l3 2" },
  { name: "try", title: "Try it", draw: trialPage, takes: ["source"], icon: "M7 3h6M8 3v5l-4 8a.7.7 0 00.6 1h10.8a.7.7 0 00.6-1l-4-8V3M6 13h8" },
];
const THEME = "weir-theme";
const STOPPED_WORKING =
  "Weir no longer accepts this tab's token. Either it was changed, or Weir has restarted and printed a new one. Sign in again to go on where you were.";

const root = document.getElementById("app");
const main = h("main", { tabindex: -1 });
const side = h("aside.side");
const badge = h("span.tag.bad");
/** Where each page was left, so that its link leads back there. */
const places = new Map();
let me = null;
let page = null;

/** `given` says that the token has just been typed in. */
async function start(given) {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  if (token) {
    session.signIn(token);
    history.replaceState(null, "", location.pathname);
  }
  leave();
  if (!session.token) return door();
  try {
    me = await get("me");
  } catch (fault) {
    return door(fault.status !== 401 ? fault.message : token || given ? "That token is not valid." : STOPPED_WORKING);
  }
  fill(root, h("div.frame", side, main));
  route();
}

/** Takes away all that was shown to the last user. */
function leave() {
  page?.close();
  page = me = null;
  session.scope = "";
  places.clear();
  [root, main, side, badge].forEach((part) => fill(part));
  closeDialogs();
}

function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

function brand() {
  return h("div.brand", h("img", { src: "assets/icon.svg", alt: "" }), "Weir");
}

function door(fault) {
  const field = h("input", { type: "password", required: "", pattern: "[ -~]+", placeholder: "Token", "aria-label": "Token" });
  const submit = (event) => {
    event.preventDefault();
    session.signIn(field.value.trim());
    start(true);
  };
  const hint = h("p.dim", "Sign in with a reviewer's or an analyst's token, or open the link that ", h("code", "weir dev"), " printed.");
  fill(root, h("form.card.door.stack", { submit }, brand(), hint, fault && notice("bad", fault), field, h("button.solid.accent", "Sign in")));
  field.focus();
}

function signOut() {
  session.signOut();
  history.replaceState(null, "", location.pathname);
  start();
}

function refused() {
  if (!me) return;
  session.forgetToken();
  leave();
  door(STOPPED_WORKING);
}

function mayOpen({ role }) {
  return !role || me.roles.includes(role);
}

function drawSide(current) {
  const links = PAGES.filter(mayOpen).map((one) => {
    const key = PAGES.indexOf(one) + 1;
    const left = places.get(one.name);
    const href = one !== current && left && (left.scope ?? "") === session.scope ? link(one.name, left) : link(one.name);
    const attributes = { href, "data-key": key, title: `${one.title}: press ${key}`, "aria-current": one === current && "page" };
    return h("a", attributes, icon(one.icon), h("span.name", one.title), one.name === "queue" && badge);
  });
  const scopes = [["", "All my scopes"], ...me.scopes.map((scope) => [scope, scope])];
  const account = h(
    "div.account",
    (me.scopes.length > 1 || session.scope !== "") && choice("Scope", session.scope, scopes, (scope) => (location.hash = page.link({ scope }))),
    h("p.clip", h("b", me.name), " ", h("span.dim.small", me.roles.filter((role) => role !== "agent").join(", "))),
    h("div.row", button(".bare.keys", "Keys", "?", showHelp), button(".bare", "Theme", null, switchTheme), button(".bare", "Sign out", null, signOut)),
  );
  fill(side, brand(), h("nav", links), account);
}

function route() {
  const [, name, query] = /^#?\/?([^?]*)\??(.*)/s.exec(location.hash);
  const chosen = PAGES.find((one) => one.name === (name || "overview"));
  const parameters = Object.fromEntries([...new URLSearchParams(query)].filter(([, value]) => value));
  const shown = chosen && mayOpen(chosen) ? chosen : { name: "overview", title: chosen?.title ?? "Not found" };
  const obstacle = obstacleTo(chosen, parameters);
  page?.close();
  closeDialogs();
  if (session.scope !== (parameters.scope ?? "")) fill(badge);
  session.scope = parameters.scope ?? "";
  if (chosen?.role && !obstacle) places.set(chosen.name, parameters);
  drawSide(chosen);
  document.title = `${shown.title} · Weir`;
  const waiting = (number) => fill(badge, number > 0 && count(number));
  page = new Page({ main, name: shown.name, title: shown.title, user: me.name, parameters, waiting });
  main.focus();
  main.scrollTop = 0;
  page.keys({ "/": () => (location.hash = link("history")) });
  page.start(obstacle ? () => Promise.reject(new Error(obstacle)) : chosen.draw);
  countWaiting();
}

function obstacleTo(chosen, parameters) {
  if (!chosen) return "The console has no such page.";
  if (!mayOpen(chosen)) return `It needs the role ${chosen.role}, which this token lacks.`;
  const unknown = Object.keys(parameters).find((name) => name !== "scope" && !chosen.takes.includes(name));
  return unknown && `This page takes no “${unknown}”.`;
}

/** A failure shows on the page itself, so the badge need not repeat it. */
function countWaiting() {
  if (!me?.roles.includes("reviewer") || document.hidden) return;
  const asker = page;
  get("queue", { limit: 1 }).then((queue) => asker.waiting(queue.waiting), () => asker.waiting(0));
}

function switchTheme() {
  const dark = matchMedia("(prefers-color-scheme: dark)").matches;
  const now = document.documentElement.dataset.theme ?? (dark ? "dark" : "light");
  localStorage.setItem(THEME, (document.documentElement.dataset.theme = now === "dark" ? "light" : "dark"));
}

if (localStorage.getItem(THEME)) document.documentElement.dataset.theme = localStorage.getItem(THEME);
addEventListener("hashchange", () => (me && !location.hash.startsWith("#token=") ? route() : start()));
addEventListener("weir-refused", refused);
addEventListener("unhandledrejection", ({ reason }) => toast(reason.message, "bad"));
listen(() => page?.shortcuts ?? {});
setInterval(refreshTimes, 5_000);
setInterval(countWaiting, 5_000);
start();
