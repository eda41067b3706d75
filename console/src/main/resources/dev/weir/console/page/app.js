// Signs in, draws the frame, and routes.
import { get, session } from "./api.js";
import { comparisonPage } from "./comparison.js";
import { fill, h, icon } from "./dom.js";
import { historyPage } from "./history.js";
import { listen, showHelp } from "./keyboard.js";
import { overviewPage } from "./overview.js";
import { Page } from "./page.js";
import { button, count, link, notice, refreshTimes, toast } from "./parts.js";
import { queuePage } from "./queue.js";
import { trialPage } from "./trial.js";

const PAGES = [
  { name: "overview", title: "Overview", draw: overviewPage, icon: "M4 16v-5M8 16V4M12 16V8M16 16v-3" },
  { name: "queue", title: "Review queue", draw: queuePage, role: "reviewer", icon: "M3 11l2-7h10l2 7v5H3zM3 11h4l1 2h4l1-2h4" },
  { name: "comparison", title: "Comparison", draw: comparisonPage, role: "analyst", icon: "M3 7h13l-3-3M17 13H4l3 3" },
  { name: "history", title: "History", draw: historyPage, icon: "M10 3a7 7 0 100 14 7 7 0 000-14M10 6v4l3 2" },
  { name: "try", title: "Try it", draw: trialPage, icon: "M7 3h6M8 3v5l-4 8a.7.7 0 00.6 1h10.8a.7.7 0 00.6-1l-4-8V3M6 13h8" },
];
const THEME = "weir-theme";

const root = document.getElementById("app");
const main = h("main", { tabindex: -1 });
const badge = h("span.tag.bad");
let me = null;
let page = null;

async function start() {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  if (token) {
    session.signIn(token);
    history.replaceState(null, "", location.pathname);
  }
  page?.close();
  page = me = null;
  session.scope = "";
  if (!session.token) return door();
  try {
    me = await get("me");
  } catch (fault) {
    return door(fault.status === 401 ? "That token is not valid." : fault.message);
  }
  fill(root, h("div.frame", side(), main));
  route();
}

function brand() {
  return h("div.brand", h("img", { src: "assets/icon.svg", alt: "" }), "Weir");
}

function door(fault) {
  const field = h("input", { type: "password", required: "", pattern: "[ -~]+", placeholder: "Token", "aria-label": "Token" });
  const submit = (event) => {
    event.preventDefault();
    session.signIn(field.value.trim());
    start();
  };
  const hint = h("p.dim", "Sign in with a reviewer's or an analyst's token, or open the link that ", h("code", "weir dev"), " printed.");
  fill(root, h("form.card.door.stack", { submit }, brand(), hint, fault && notice("bad", fault), field, h("button.solid.accent", "Sign in")));
  field.focus();
}

function signOut() {
  session.signOut();
  fill(main);
  start();
}

function allowed() {
  return PAGES.filter(({ role }) => !role || me.roles.includes(role));
}

function side() {
  const links = allowed().map((one) => {
    const key = PAGES.indexOf(one) + 1;
    const attributes = { href: `#/${one.name}`, "data-key": key, title: `Press ${key}` };
    return h("a", attributes, icon(one.icon), one.title, one.name === "queue" && badge);
  });
  const change = ({ target }) => {
    session.scope = target.value;
    route();
  };
  const scopes = [h("option", { value: "" }, "All my scopes"), me.scopes.map((value) => h("option", { value }, value))];
  return h(
    "aside.side",
    brand(),
    h("nav", links),
    h(
      "div.account",
      me.scopes.length > 1 && h("select", { "aria-label": "Scope", change }, scopes),
      h("p.clip", h("b", me.name), " ", h("span.dim.small", me.roles.filter((role) => role !== "agent").join(", "))),
      h("div.row", button(".bare", "Keys", "?", showHelp), button(".bare", "Theme", null, switchTheme), button(".bare", "Sign out", null, signOut)),
    ),
  );
}

function route() {
  const [, name, query] = /^#\/(\w+)\??(.*)/s.exec(location.hash) ?? [];
  const chosen = allowed().find((one) => one.name === name) ?? PAGES[0];
  for (const a of root.querySelectorAll("nav a")) a.ariaCurrent = a.hash === `#/${chosen.name}` ? "page" : null;
  document.title = `${chosen.title} · Weir`;
  page?.close();
  const parameters = Object.fromEntries(new URLSearchParams(query));
  const waiting = (number) => fill(badge, number > 0 && count(number));
  const visit = (page = new Page({ main, name: chosen.name, title: chosen.title, parameters, waiting }));
  main.focus();
  main.scrollTop = 0;
  visit.keys({ "/": () => (location.hash = link("history")) });
  visit.attempt(() => chosen.draw(visit));
  countWaiting();
}

/** A failure shows on the page itself, so the badge need not repeat it. */
function countWaiting() {
  if (!me?.roles.includes("reviewer") || document.hidden) return;
  get("queue", { limit: 1 }).then((queue) => page?.waiting(queue.waiting), () => fill(badge));
}

function switchTheme() {
  const dark = matchMedia("(prefers-color-scheme: dark)").matches;
  const now = document.documentElement.dataset.theme ?? (dark ? "dark" : "light");
  localStorage.setItem(THEME, (document.documentElement.dataset.theme = now === "dark" ? "light" : "dark"));
}

if (localStorage.getItem(THEME)) document.documentElement.dataset.theme = localStorage.getItem(THEME);
addEventListener("hashchange", () => (me && !location.hash.startsWith("#token=") ? route() : start()));
addEventListener("weir-refused", () => me && signOut());
addEventListener("unhandledrejection", ({ reason }) => toast(reason.message, "bad"));
listen(() => page?.shortcuts ?? {});
setInterval(refreshTimes, 15_000);
setInterval(countWaiting, 5_000);
start();
