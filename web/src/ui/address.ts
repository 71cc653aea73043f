// Keeps the code in the address's fragment, which a browser never sends to a server, and shows the
// avatar of a link that the player opens.

import { writeCode } from "../avatar-code.ts";
import type { EditHistory } from "../history.ts";
import { readFragment } from "../pasted.ts";
import { asRefusal } from "../refusal.ts";
import { onClick } from "./dom.ts";
import { loadAvatar } from "./load.ts";
import { showBrokenLink } from "./notice.ts";

/** Browsers refuse or drop changes of address that come much faster than this. */
const MOST_WRITES_A_SECOND = 3;

/**
 * The state of a history entry whose address only mirrors the stored avatar. Such an address can be
 * out of date, so the stored avatar wins over it. Any other address with a fragment is a link.
 */
const MIRROR = "mirror";

export const linkTo = (code: string): string => new URL(`#${code}`, location.href).href;

export function mountAddress(history: EditHistory): void {
  /** The code of the avatar that the present address leads to. */
  let addressed = writeCode(history.avatar);
  let recentWrites = 0;

  // Only a change is written, so a broken link stays in the address bar to be mended.
  function write(): void {
    if (history.isViewing || recentWrites >= MOST_WRITES_A_SECOND) return;
    const code = writeCode(history.avatar);
    if (code === addressed) return;
    addressed = code;
    window.history.replaceState(history.isSaved ? MIRROR : null, "", linkTo(code));
    recentWrites++;
    window.setTimeout(() => {
      recentWrites--;
      write();
    }, 1000);
  }

  function read(): void {
    const fragment = location.hash.slice(1);
    const isMirror = window.history.state === MIRROR;
    try {
      const linked = fragment && !isMirror ? readFragment(fragment) : undefined;
      addressed = isMirror ? fragment : writeCode(linked ?? history.ownAvatar);
      history.view(linked);
    } catch (error) {
      const { message } = asRefusal(error);
      addressed = writeCode(history.ownAvatar);
      history.view();
      showBrokenLink(`Could not load the link. ${message}`);
    }
  }

  onClick("keep", () => loadAvatar(history, history.avatar, "Kept"));
  onClick("leave", () => {
    addressed = "";
    history.view();
  });
  history.watch(write);
  window.addEventListener("popstate", read);
  read();
}
