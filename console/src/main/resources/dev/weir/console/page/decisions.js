// The buttons that approve, grant and deny, and the questions that they ask first.
import { partlyRead, plantedWarning, subjectView } from "./content.js";
import { h } from "./dom.js";
import { lifetimes } from "./grants.js";
import { ask, button } from "./parts.js";

/** `settle` sends an answer: an outcome, and the terms of any grant. */
export function decisions(id, content, settle) {
  const action = content?.action;
  const warnings = () => content.planted?.map(({ destination }) => plantedWarning(destination));
  const subject = () => h("div.stack.subject", action ? [warnings(), subjectView(content)] : [h("p.clip", id), content?.verdict && partlyRead(content.verdict)]);
  const send = async ({ target }, answer) => {
    const footer = target.closest("footer");
    footer.inert = true;
    await settle(answer);
    footer.inert = false;
  };
  // A key may be a letter of prose that missed its field, so it only asks. A pointer's click decides.
  const decide = (verb, outcome) => async (click) => {
    if (click.detail > 0 || (await ask(`${verb} this?`, subject(), verb))) await send(click, { outcome });
  };
  const grant = (reach, question, warning, verb) => async (click) => {
    const lifetime = lifetimes(reach === "session" ? "In 24 hours" : "Never");
    const inFolder = h("input", { type: "checkbox" });
    const terms = h("div.row.wrap.spread", h("label.row", "Expires", lifetime), action?.cwd && h("label.row", inFolder, "Only in this folder"));
    if (!(await ask(question, [subject(), h("p", warning), terms], verb))) return;
    await send(click, { outcome: "approved", grant: reach, expires_in_seconds: Number(lifetime.value) || null, in_folder: inFolder.checked });
  };
  const noun = action?.tool == null ? "command" : "call";
  const mayLast = action && action.host == null && !content.decision.once_only;
  const always = grant("always", `Always allow this ${noun}?`, `Any agent in this scope may then repeat exactly this ${noun}, until the grant ends.`, "Always allow");
  const session = grant("session", `Allow this ${noun} for its session?`, `That session may then repeat exactly this ${noun}.`, "Allow");
  const alwaysPass = grant(
    "always",
    "Always pass these passages?",
    "Each flagged passage then passes from this source in this scope, while the paragraphs around it stay the same, until the grant ends.",
    "Always pass",
  );
  return [
    mayLast && button("", "Always", "A", always),
    content?.items?.some((item) => item.flagged.length > 0) && button("", "Always", "A", alwaysPass),
    mayLast && action.session && button("", "For the session", "s", session),
    content && button(".solid.good", action ? "Approve once" : "Approve", "a", decide("Approve", "approved")),
    button(".solid.bad", "Deny", "d", decide("Deny", "denied")),
  ];
}
