// Keeps the code in the address's fragment, which a browser never sends to a server.

import type { EditHistory } from "../history.ts";
import { readFragment } from "../pasted.ts";
import { load } from "./load.ts";

/** Browsers refuse or drop changes of address that come much faster than this. */
const PAUSE_MS = 350;

export const linkTo = (code: string) => new URL(`#${code}`, location.href).href;

export function mountAddress(history: EditHistory): void {
  let written = history.code;
  let pausing = false;

  // Only an edit is written, so a broken link stays in the address bar to be mended.
  function write(): void {
    if (pausing || written === history.code) return;
    written = history.code;
    window.history.replaceState(null, "", linkTo(written));
    pausing = true;
    window.setTimeout(() => {
      pausing = false;
      write();
    }, PAUSE_MS);
  }

  function read(): void {
    const fragment = location.hash.slice(1);
    if (fragment) load(history, "the link", () => readFragment(fragment));
  }

  history.watch(write);
  window.addEventListener("hashchange", read);
  read();
}
