// The review queue.
import { get, post } from "./api.js";
import { agedOut, contentView, partlyReadTag } from "./content.js";
import { decisions } from "./decisions.js";
import { h } from "./dom.js";
import { Drafts } from "./drafts.js";
import { filters } from "./filters.js";
import { endedGrants, grantsInForce } from "./grants.js";
import { ago, button, empty, link, notice, score, tabs, tag, toast } from "./parts.js";
import { Worklist } from "./worklist.js";

const VIEWS = { waiting: "Waiting", cuts: "Cuts", grants: "Grants", ended: "Ended grants" };

export function queuePage(page) {
  const view = page.oneOf("view", VIEWS);
  page.header(filters(page), tabs(page, "view", view, VIEWS));
  if (view === "grants") return grantsInForce(page);
  return view === "ended" ? endedGrants(page) : holds(page, view === "cuts");
}

/** What waits for a review, or else what was cut, which needs none. */
function holds(page, cuts) {
  const drafts = new Drafts(page.user);
  const sending = new Set();
  const note = h("input.grow", { placeholder: "Note (n)", "aria-label": "Note", maxlength: 1024, "data-key": "n" });
  note.addEventListener("keydown", (event) => event.key === "Enter" && note.blur());
  note.addEventListener("input", () => drafts.set(page.parameters.entry, note.value));

  async function load(around) {
    const queue = await get("queue", { ...page.filter, limit: 50, cuts, around });
    page.waiting(queue.waiting);
    const entries = queue.holds.map((hold) => (hold.key === around && !sending.has(around) ? { ...hold, review: queue.review } : hold));
    return { entries, before: queue.newer, after: queue.older };
  }

  async function settle(hold, answer) {
    const { id, key } = hold;
    sending.add(key);
    try {
      const { outcome, release } = await post("reviews", { id, key, ...answer, note: drafts.get(key) });
      const stuck = release && release.result !== "released";
      toast([outcome === "approved" ? "Approved " : "Denied ", id, answer.grant && ` (${answer.grant})`, release && `: ${release.message}`], stuck ? "bad" : "");
      drafts.set(key, "");
      work.drop(hold);
    } catch (fault) {
      toast(fault.answer?.review ? already(fault.answer.review) : fault.message, "bad");
    } finally {
      sending.delete(key);
    }
  }

  async function open({ id, key }) {
    const { hold, content, review, flagged_by: flaggedBy } = await get("hold", { id, key });
    const warning = flaggedBy && notice("bad", `${flaggedBy} flagged this when it was screened again after the outage.`);
    const late = (first) => [h("div.grow", notice("warn", already(first))), button("", "Next", "x", () => work.drop(hold))];
    return {
      title: [h("h2.clip", { title: id }, id), tag(hold.decision), partlyReadTag(content), h("a.small.grow", { href: link("history", { id }) }, "History")],
      body: h("div.stack", warning, content ? contentView(content) : agedOut()),
      actions: (entry) => (entry.review || review ? late(entry.review ?? review) : decisions(id, content, (answer) => settle(hold, answer))),
    };
  }

  const narrowed = Object.values(page.filter).some(Boolean) && " from this source and period";
  const work = new Worklist(page, {
    pauseMs: 750,
    ends: ["newer", "older"],
    field: note,
    choose: ({ key }) => (note.value = drafts.get(key)),
    state: (hold) => hold.review,
    load,
    row,
    open,
    empty: cuts
      ? empty(["Nothing has been cut", narrowed], "Under on_flagged: remove, content that went on without a passage appears here.")
      : empty(["Nothing waits for a review", narrowed], "Held content and actions that need approval appear here as they arrive."),
  });
  page.show(work.element);
}

function row(hold) {
  const about = [hold.source ?? hold.reason, hold.scope, score(hold.score)].filter(Boolean).join(" · ");
  const what = hold.kind === "action" ? tag(hold.action ?? "action", "odd") : tag(hold.reason, hold.decision === "strict" ? "bad" : "warn");
  return [
    h("span.row", h("b.clip.grow", hold.id), hold.review ? tag(hold.review.outcome) : what),
    h("span.row.dim.small", h("span.clip.grow", about), ago(hold.at)),
  ];
}

function already(review) {
  return `${review.reviewer} has already ${review.outcome} this, and the first review stands.`;
}
