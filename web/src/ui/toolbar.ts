// Randomize, reset, undo and redo.

import { defaultAvatar } from "../avatar/default.ts";
import { randomAvatar } from "../avatar/random.ts";
import type { EditHistory } from "../history.ts";
import { byId, onClick } from "./dom.ts";
import { loadAvatar } from "./load.ts";
import { shortcutOf } from "./shortcut.ts";

export function mountToolbar(history: EditHistory): void {
  onClick("randomize", () => history.edit(randomAvatar(Math.random)));
  onClick("reset", () => loadAvatar(history, defaultAvatar(), "Reset"));
  onClick("undo", () => history.undo());
  onClick("redo", () => history.redo());

  // A button that became `disabled` would drop the keyboard's focus.
  history.watch(() => {
    byId("undo", HTMLElement).setAttribute("aria-disabled", String(!history.canUndo));
    byId("redo", HTMLElement).setAttribute("aria-disabled", String(!history.canRedo));
  });

  document.addEventListener("keydown", (event) => {
    const shortcut = shortcutOf(event);
    if (!shortcut) return;
    event.preventDefault();
    history[shortcut]();
  });
}
