// The ways in: the text box, a paste anywhere on the page, and a JSON file.

import type { Avatar } from "../avatar.generated.ts";
import type { EditHistory } from "../history.ts";
import { decodeText } from "../json/text.ts";
import { Refusal, readJson, readPasted } from "../pasted.ts";
import { byId, onClick } from "./dom.ts";
import { announce, showProblem } from "./notice.ts";

const MOST_FILE_BYTES = 4 * 1024 * 1024;

/** Loads what `read` gives, or else says why not and leaves the avatar alone. */
export function load(
  history: EditHistory,
  source: string,
  read: () => Avatar,
): Refusal | undefined {
  try {
    history.edit(read());
    showProblem("");
    return undefined;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    showProblem(`Could not load ${source}. ${error.message}`);
    return error;
  }
}

export function mountLoad(history: EditHistory): void {
  mountTextBox(history);
  mountFilePicker(history);
}

function mountTextBox(history: EditHistory): void {
  const box = byId("pasted", HTMLInputElement);

  function loadText(): void {
    const refusal = load(history, "that", () => readPasted(box.value));
    box.setAttribute("aria-invalid", String(refusal !== undefined));
    if (refusal) {
      box.focus();
      if (refusal.span) box.setSelectionRange(...refusal.span);
    } else {
      box.value = "";
      announce("Loaded. Undo brings your last avatar back.");
    }
  }

  byId("load", HTMLFormElement).addEventListener("submit", (event) => {
    event.preventDefault();
    loadText();
  });
  box.addEventListener("input", () => {
    box.removeAttribute("aria-invalid");
    showProblem("");
  });
  // A paste replaces what is in the box, which is at most a code that has just failed.
  document.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text/plain");
    if (!text) return;
    event.preventDefault();
    box.value = text.replace(/[\r\n]/g, " ");
    loadText();
  });
}

function mountFilePicker(history: EditHistory): void {
  const picker = byId("file", HTMLInputElement);
  onClick("import", () => picker.click());
  picker.addEventListener("change", async () => {
    const file = picker.files?.[0];
    // Otherwise the same file, once mended, could not be chosen again.
    picker.value = "";
    if (!file) return;
    const fits = file.size <= MOST_FILE_BYTES;
    const bytes = fits ? await file.arrayBuffer().catch(() => undefined) : undefined;
    const refusal = load(history, file.name, () => {
      if (!fits) throw new Refusal("it is over 4 MiB, far more than an avatar takes");
      if (!bytes) throw new Refusal("it could not be read; choose it again");
      return readJson(() => decodeText(new Uint8Array(bytes)));
    });
    if (!refusal) announce(`Loaded ${file.name}. Undo brings your last avatar back.`);
  });
}
