// The text box, where a player types a code and mends refused text.

import type { Refusal } from "../refusal.ts";
import { byId, onClick } from "./dom.ts";
import { clearNotices, showProblem } from "./notice.ts";
import { shortcutOf } from "./shortcut.ts";

export class TextBox {
  readonly field = byId("pasted", HTMLTextAreaElement);
  /** The browser undoes only typing, so the box remembers the last text that the page put in it. */
  #lastPut = { text: "", replaced: "" };

  constructor() {
    this.field.addEventListener("input", clearNotices);
    this.field.addEventListener("keydown", (event) => this.#onKey(event));
    onClick("clear", () => this.#takeBack(""));
  }

  /** Replaces the box's text. Ctrl+Z brings the old text back. */
  put(text: string): void {
    const replaced = this.field.value;
    this.field.value = text;
    // The box changes line ends, so its own text is the one to compare.
    if (this.field.value !== replaced) this.#lastPut = { text: this.field.value, replaced };
  }

  /** Says why the box's text was refused, and selects the fault. */
  refuse({ message, span }: Refusal): void {
    const [start, end] = span ?? [this.field.selectionStart, this.field.selectionEnd];
    // A box scrolls to its caret on gaining the focus, but not to a selection.
    this.field.blur();
    this.field.setSelectionRange(start, start);
    this.field.focus();
    this.field.setSelectionRange(start, end);
    showProblem(`Could not load that. ${message}`);
    this.field.setAttribute("aria-invalid", "true");
  }

  #onKey(event: KeyboardEvent): void {
    if (this.field.value === "" || event.isComposing) return;
    if (event.key === "Escape") this.#takeBack("");
    const shortcut = shortcutOf(event);
    if (!shortcut) return;
    // While the box holds text, undo and redo are about the text and not the avatar.
    event.stopPropagation();
    if (shortcut === "undo" && this.field.value === this.#lastPut.text) {
      event.preventDefault();
      this.#takeBack(this.#lastPut.replaced);
    }
  }

  /** Leaves `text` in the box. One more Ctrl+Z empties the box. */
  #takeBack(text: string): void {
    this.field.value = text;
    this.#lastPut = { text, replaced: "" };
    clearNotices();
    this.field.focus();
  }
}
