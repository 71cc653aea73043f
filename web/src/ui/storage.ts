// Keeps the avatar and its undo and redo steps in the browser, so that closing the page loses
// nothing. The stored text is codes with spaces between them, oldest first and ending in the
// player's avatar. Any redo steps follow after a `>`.

import { type Avatar, CodeError, decodeAvatar } from "../avatar.generated.ts";
import { EditHistory, FIRST_STEP, type Steps, type Store } from "../history.ts";
import { byId } from "./dom.ts";

const KEY = "bitpack-avatar-history";
const REDO_MARK = " > ";

class BrowserStore implements Store {
  #lastText: string | undefined;
  /** Stored codes that this page cannot read. They are written back, for a page that can. */
  #unreadable: string[] = [];
  /** Spares decoding every step again each time that another tab stores one. */
  #readable = new Set<string>();
  /** Whether the stored avatar itself, and not only an older step, is unreadable. */
  hidesAvatar = false;

  readNews(): Steps | undefined {
    const text = storedText();
    if (!text || text === this.#lastText) return undefined;
    this.#lastText = text;
    const [before = [], ...rest] = text.split(REDO_MARK).map((part) => part.match(/\S+/g) ?? []);
    const after = rest.flat();
    const codes = [...before, ...after];
    this.#readable = new Set(codes.filter((code) => this.#readable.has(code) || isCode(code)));
    const canRead = (code: string): boolean => this.#readable.has(code);
    this.#unreadable = codes.filter((code) => !canRead(code));
    this.hidesAvatar = !before.slice(-1).every(canRead);
    const past = before.filter(canRead);
    const present = past.pop() ?? FIRST_STEP;
    return { past, present, future: after.filter(canRead) };
  }

  write({ past, present, future }: Steps): boolean {
    const redo = future.length > 0 ? REDO_MARK + future.join(" ") : "";
    const text = [...this.#unreadable, ...past, present].join(" ") + redo;
    try {
      localStorage.setItem(KEY, text);
    } catch {
      // Storage is full or turned off.
      return false;
    }
    this.#lastText = text;
    this.hidesAvatar = false;
    return true;
  }
}

export const storedAvatar = (): Avatar => new EditHistory(new BrowserStore()).ownAvatar;

export function storedHistory(): EditHistory {
  const store = new BrowserStore();
  const history = new EditHistory(store);
  // A page that comes back from the browser's back and forward cache has missed `storage` events.
  for (const event of ["storage", "pageshow"]) {
    window.addEventListener(event, () => history.catchUp());
  }
  history.watch(() => {
    byId("unsaved", HTMLElement).hidden = history.isSaved;
    byId("unreadable", HTMLElement).hidden = !store.hidesAvatar;
  });
  return history;
}

function storedText(): string | null {
  try {
    return localStorage.getItem(KEY);
  } catch {
    return null;
  }
}

function isCode(text: string): boolean {
  try {
    decodeAvatar(text);
    return true;
  } catch (error) {
    if (error instanceof CodeError) return false;
    throw error;
  }
}
