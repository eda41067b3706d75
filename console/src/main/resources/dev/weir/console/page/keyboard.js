// Single keys press the button, or focus the field, that carries them as `data-key`.
import { h } from "./dom.js";
import { ask, table } from "./parts.js";

const HELP = [
  ["1 2 3 4 5", "Go to a page"],
  ["j k", "Next or previous entry"],
  ["f", "Next flagged span"],
  ["PgDn PgUp", "Scroll the content"],
  ["a d", "Approve or deny"],
  ["s A", "Approve a command for its session, or always"],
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
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog")) return;
    if (event.target.matches("input, textarea, select")) {
      if (event.key === "Escape") event.target.blur();
      return;
    }
    const control = [...document.querySelectorAll("[data-key]")].find((one) => one.dataset.key === event.key);
    const shortcut = shortcuts()[event.key];
    if (!control && !shortcut) return;
    event.preventDefault();
    if (!control) shortcut();
    // A key that is held down must not decide one entry after another.
    else if (event.repeat || control.closest("[inert]")) return;
    else if (control.matches("input, textarea")) control.focus();
    else control.click();
  });
}
