// Randomize, reset, undo and redo.

import { defaultAvatar } from "../avatar/default.ts";
import { randomAvatar } from "../avatar/random.ts";
import type { EditHistory } from "../history.ts";
import { byId, onClick } from "./dom.ts";
import { announce } from "./notice.ts";

export function mountToolbar(history: EditHistory): void {
  onClick("randomize", () => history.edit(randomAvatar(Math.random)));
  onClick("reset", () => {
    history.edit(defaultAvatar());
    announce("Reset. Undo brings your avatar back.");
  });
  onClick("undo", () => history.undo());
  onClick("redo", () => history.redo());

  // A button that became `disabled` would drop the keyboard's focus.
  history.watch(() => {
    byId("undo", HTMLElement).setAttribute("aria-disabled", String(history.past.length === 0));
    byId("redo", HTMLElement).setAttribute("aria-disabled", String(!history.canRedo));
  });

  document.addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || event.altKey || (key !== "z" && key !== "y")) return;
    // Text that is being typed has its own undo.
    const box = byId("pasted", HTMLInputElement);
    if (event.target === box && box.value !== "") return;
    event.preventDefault();
    if (key === "y" || event.shiftKey) history.redo();
    else history.undo();
  });
}
