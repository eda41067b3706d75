// "Try it": screens pasted text or a file with the pipeline's engine.
import { post, session } from "./api.js";
import { meter } from "./charts.js";
import { contentView, partlyReadTag, textBox } from "./content.js";
import { fill, h, hasUnseen } from "./dom.js";
import { Findings } from "./findings.js";
import { card, count, empty, notice, score, table, tag, toneOf } from "./parts.js";

/** What fits a request once it is base64. */
const LARGEST_FILE = 3_900_000;

const SOURCES = ["web", "email", "tool_result:fetch", "attachment:report.pdf", "sender"];

export function trialPage(page) {
  const text = h("textarea", { rows: 8, placeholder: "Paste a page, a mail or a tool's output (t)", "aria-label": "Text", spellcheck: "false", "data-key": "t" });
  const source = h("input", { value: page.parameters.source ?? SOURCES[0], list: "sources", required: "", maxlength: 256 });
  const file = h("input", { type: "file", "aria-label": "File" });
  text.addEventListener("input", () => (file.value = ""));
  source.addEventListener("change", () => page.remember({ source: source.value }));
  const send = h("button.solid.accent", "Screen", h("kbd", "Ctrl ↵"));
  const outdated = Object.assign(notice("warn", "The verdict below is not about what the form now holds."), { hidden: true });
  const result = h("div.stack", h("section.card", empty("The verdict appears here", "The text goes to the configured screener, and to no topic.")));
  const submit = async (event) => {
    event.preventDefault();
    const [chosen] = file.files;
    const content = chosen ? "" : text.value;
    send.disabled = true;
    outdated.hidden = true;
    fill(result, h("section.card", { "aria-busy": "true" }, empty("Screening…", "The verdict appears here.")));
    const item = chosen ? asBase64(chosen) : Promise.resolve({ content });
    const answer = item.then((given) => post("try", { source: source.value, ...given, scope: session.scope || null }));
    await answer.then((found) => show(result, content, found), (fault) => fill(result, notice("bad", fault.message)));
    send.disabled = false;
  };
  const input = () => (outdated.hidden = !send.disabled && !result.querySelector(".tag"));
  const keydown = (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && send.click();
  const sources = h("datalist", { id: "sources" }, SOURCES.map((value) => h("option", { value })));
  page.header();
  page.show(
    h("form.card.stack.tight", { submit, keydown, input }, text, h("div.row.spread.wrap", h("label.row.dim", "Source", source, sources), h("label.row.dim", "or a file", file), send)),
    outdated,
    result,
  );
}

function asBase64(file) {
  return new Promise((resolve, reject) => {
    if (file.size > LARGEST_FILE) throw new Error("The file is above the limit of 3.9 MB.");
    const reader = new FileReader();
    reader.onload = () => resolve({ content_base64: reader.result.split(";base64,")[1] ?? "" });
    reader.onerror = () => reject(new Error("The file cannot be read."));
    reader.readAsDataURL(file);
  });
}

function show(result, pasted, { content, chunks }) {
  const rows = chunks.map((chunk, i) => [
    i + 1,
    `${count(chunk.start)} to ${count(chunk.end)}`,
    tag(chunk.finding),
    h("span.clip.dim", chunk.detail ?? content.items[0].content.slice(chunk.start, chunk.start + 80)),
    chunk.score != null && meter(chunk.score, toneOf(chunk.finding)),
    score(chunk.score) ?? "–",
  ]);
  const { decision, findings } = content.verdict;
  const view = contentView(content);
  const marks = new Findings(view);
  const heading = h("header.row.wrap.pinned", { tabindex: -1 }, h("h2", "Verdict"), tag(decision), partlyReadTag(content), h("span.grow"), marks.element);
  fill(
    result,
    h("section.card.stack", heading, view, hasUnseen(pasted) && textBox(h("b", "As you pasted it"), pasted, findings)),
    rows.length > 0 && card("Chunks", table(["Chunk", "Units", "Answer", "Starts with", "", "#Score"], rows)),
  );
  // Out of the text field, so that f goes to the next finding.
  if (marks.element) heading.focus({ preventScroll: true });
  marks.reveal(innerHeight);
}
