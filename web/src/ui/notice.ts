// Messages for the player. Screen readers announce both kinds.

import { byId } from "./dom.ts";

const SHOWN_FOR_MS = 4000;
let timer: number | undefined;

/** Good news, which leaves by itself. */
export function announce(message: string): void {
  const toast = byId("toast", HTMLElement);
  toast.textContent = message;
  window.clearTimeout(timer);
  timer = window.setTimeout(() => toast.replaceChildren(), SHOWN_FOR_MS);
}

/** A problem, which stays until the next attempt. An empty message clears it. */
export function showProblem(message: string): void {
  const problem = byId("problem", HTMLElement);
  problem.textContent = message;
  if (message) problem.scrollIntoView({ block: "nearest" });
}
