// Keeps the avatar and its undo steps in the browser, so that closing the page loses nothing.

import { DEFAULT_CODE } from "../avatar/default.ts";
import { decodeAvatar } from "../avatar.generated.ts";
import { EditHistory } from "../history.ts";

const KEY = "bitpack-avatar-history";

export function storedHistory(): EditHistory {
  const codes = storedCodes();
  const history = new EditHistory(codes.pop() ?? DEFAULT_CODE, codes);
  history.watch(() => {
    try {
      localStorage.setItem(KEY, [...history.past, history.code].join(" "));
    } catch {
      // Storage is full or turned off. The address still holds the avatar.
    }
  });
  return history;
}

function storedCodes(): string[] {
  try {
    return (localStorage.getItem(KEY) ?? "").split(" ").filter(isCode);
  } catch {
    return [];
  }
}

function isCode(text: string): boolean {
  try {
    decodeAvatar(text);
    return true;
  } catch {
    return false;
  }
}
