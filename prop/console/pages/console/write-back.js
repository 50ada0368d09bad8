// A copy of the game master's own file, with the dome's scores in it.

import { h } from "../dom.js";
import { act } from "./api.js";
import { andMore, button, drawer, field, select } from "./controls.js";
import { ENCODINGS, filePicker, saveFile } from "./files.js";
import { scoreName } from "./state.js";

const LINES_SHOWN = 50;

export function writeBack() {
  const encoding = select(ENCODINGS, "");
  const picker = filePicker(async ([file]) => {
    const values = { file, encoding: encoding.value || null, keep_changes: true };
    const copy = await act("party/write-back", values, { quietly: true, evenIfLate: true });
    if (copy && picker.closest("dialog[open]")) offer(copy, file.source);
  });
  drawer(
    "Update my file",
    h("p.faint", "You get a copy with the dome's scores in it. Nothing else changes, and the original stays as it is."),
    field("Your own CSV, xlsx or Foundry file", picker),
    field("The file's alphabet", encoding),
  );
}

function list(title, kind, lines) {
  const shown = lines.slice(0, LINES_SHOWN).map((line) => h(kind, line));
  return lines.length > 0 && [h("h3", title), h("ul.list", shown, andMore(lines.length - LINES_SHOWN, kind))];
}

function offer({ base64, text, changes, skipped, notes }, source) {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  const name = source.replace(/( \(dome\))?(\.\w+)?$/, " (dome)$2");
  drawer(
    "Your file, up to date",
    h("p", text),
    button("Save the copy", () => saveFile(name, "application/octet-stream", bytes), "main"),
    list("Not written", "li.loss", skipped),
    list("Check", "li", notes),
    list("Changed", "li", changes.map((c) => `${c.name}: ${scoreName(c.attribute)} ${c.before} → ${c.after}`)),
  );
}
