// Single keys press the button, or focus the field, that carries them as `data-key`.
import { h } from "./dom.js";
import { ask, table, toast } from "./parts.js";

/** After a key that is no shortcut, someone is typing; keys do nothing until they pause this long. */
const TYPING_PAUSE_MS = 1_500;

const HELP = [
  ["1 2 3 4 5", "Go to a page"],
  ["j k", "Next or previous entry"],
  ["g", "First entry"],
  ["f F", "Next or previous finding"],
  ["PgDn PgUp", "Scroll the content"],
  ["a d", "Approve or deny"],
  ["s A", "Approve an action for its session, or always"],
  ["Ctrl+Enter", "Confirm a review; ⌘+Enter on a Mac"],
  ["n", "Write a note"],
  ["i b u", "Label as injection or benign, or remove the label"],
  ["/", "Look up an id"],
  ["Esc", "Leave a field"],
];

export function showHelp() {
  const rows = HELP.map(([keys, text]) => [h("span.row", keys.split(" ").map((key) => h("kbd", key))), text]);
  return ask("Keyboard", table(["Keys", "Action"], rows));
}

/** `shortcuts` gives the present page's other keys. */
export function listen(shortcuts) {
  let typingUntil = 0;
  addEventListener("keydown", (event) => {
    if (event.key === "Escape") typingUntil = 0;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.target.matches("input, textarea, select")) {
      if (event.key === "Escape") event.target.blur();
      return;
    }
    const control = [...document.querySelectorAll("[data-key]")].find((one) => one.dataset.key === event.key);
    const shortcut = shortcuts()[event.key];
    const inDialog = event.target.closest("dialog");
    const isBound = (control || shortcut) && !inDialog;
    // Outside a dialog a space presses a button, or scrolls.
    const isText = (inDialog ? /^.$/u : /^\S$/u).test(event.key);
    if (isText && (!isBound || event.timeStamp < typingUntil)) {
      if (control || shortcut) toast("That looks like typing, so it is ignored. Press Esc to go on.");
      typingUntil = event.timeStamp + TYPING_PAUSE_MS;
      return;
    }
    if (!isBound || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    if (!control) shortcut();
    // A key that is held down must not decide one entry after another.
    else if (event.repeat || control.closest("[inert]")) return;
    else if (control.matches("input, textarea")) control.focus();
    else control.click();
  });
}
