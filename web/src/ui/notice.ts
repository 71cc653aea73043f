// Messages for the player. Screen readers announce both kinds. A message is about the avatar on
// show, so any change takes it away.

import type { EditHistory } from "../history.ts";
import { byId } from "./dom.ts";

const SHOWN_FOR_MS = 4000;
let timer: number | undefined;
const linkListeners: ((isBroken: boolean) => void)[] = [];

export function mountNotices(history: EditHistory): void {
  history.watch(clearNotices);
}

/** What the stage shows: the player's avatar, a link's, or a blank for a link that did not load. */
export type Shown = "own" | "link" | "broken link";

/** Calls `listener` now, and whenever the avatar or a notice changes. */
export function watchShown(history: EditHistory, listener: (shown: Shown) => void): void {
  const tell = (isBroken: boolean): void => {
    if (isBroken) listener("broken link");
    else listener(history.isViewing ? "link" : "own");
  };
  linkListeners.push(tell);
  tell(false);
}

export function clearNotices(): void {
  byId("toast", HTMLElement).replaceChildren();
  const problem = byId("problem", HTMLElement);
  problem.replaceChildren();
  // The stage's bar is hidden when it has nothing to say, and would hide the alert from screen readers.
  byId("share-notices", HTMLElement).append(problem);
  byId("pasted", HTMLElement).removeAttribute("aria-invalid");
  for (const tell of linkListeners) tell(false);
}

/** Good news, which leaves by itself. */
export function announce(message: string): void {
  const toast = byId("toast", HTMLElement);
  toast.textContent = message;
  window.clearTimeout(timer);
  timer = window.setTimeout(() => toast.replaceChildren(), SHOWN_FOR_MS);
}

/** Shows a problem under the text box. */
export function showProblem(message: string): void {
  clearNotices();
  const problem = byId("problem", HTMLElement);
  problem.textContent = message;
  problem.scrollIntoView({ block: "nearest" });
}

/** Shows a link's problem above the figure. No avatar is on show until the problem leaves. */
export function showBrokenLink(message: string): void {
  clearNotices();
  const problem = byId("problem", HTMLElement);
  byId("stage-notices", HTMLElement).prepend(problem);
  problem.textContent = message;
  for (const tell of linkListeners) tell(true);
  problem.scrollIntoView({ block: "nearest" });
}
