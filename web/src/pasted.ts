// What a player pastes: a code, a link that carries one, or JSON.

import { type Avatar, CodeError, decodeAvatar } from "./avatar.generated.ts";
import { readAvatar } from "./json/avatar.ts";
import { JsonError } from "./json/error.ts";

const OTHER_ALPHABETS = { base62: "base 62", crockford: "Crockford" } as const;

/** Input that was refused, with the reason in words for the player. */
export class Refusal extends Error {
  /** Where in the pasted text the fault starts and ends, if that is known. */
  readonly span: readonly [number, number] | undefined;

  constructor(message: string, span?: readonly [number, number]) {
    super(`${message.charAt(0).toUpperCase()}${message.slice(1)}.`);
    this.span = span;
  }
}

export function readPasted(text: string): Avatar {
  const trimmed = text.trim();
  if (/^[{[]/.test(trimmed)) return readJson(() => trimmed);
  const link = /^(?:https?|file):\/\/[^#]*#?(.*)$/is.exec(trimmed);
  if (!link) return readCode(text, true);
  if (!link[1]) throw new Refusal("this link has no code after a #; copy the whole link");
  return readFragment(link[1]);
}

/** Reads the part of a link after its `#`. */
export function readFragment(fragment: string): Avatar {
  let code = fragment;
  try {
    code = decodeURIComponent(fragment);
  } catch {
    // The stray % is then refused as a character of the code.
  }
  return readCode(code, false);
}

export function readJson(text: () => string): Avatar {
  try {
    return readAvatar(text());
  } catch (error) {
    throw error instanceof JsonError ? new Refusal(error.message) : error;
  }
}

function readCode(text: string, isWholeInput: boolean): Avatar {
  try {
    return decodeAvatar(text);
  } catch (error) {
    if (!(error instanceof CodeError)) throw error;
    const span = isWholeInput ? spanOf(error, text) : undefined;
    throw new Refusal(error.message + alphabetHint(text), span);
  }
}

function spanOf({ position }: CodeError, text: string): [number, number] | undefined {
  if (position === undefined) return undefined;
  // Positions count code points, and a text box counts UTF-16 units.
  const offset = (count: number) => [...text].slice(0, count).join("").length;
  return [offset(position - 1), offset(position)];
}

/** Only a hint: a mistyped code can pass another alphabet's check by chance. */
function alphabetHint(text: string): string {
  for (const alphabet of ["base62", "crockford"] as const) {
    try {
      decodeAvatar(text, { alphabet });
      return `. It may be a ${OTHER_ALPHABETS[alphabet]} code, and this page reads base 36`;
    } catch {
      // Not in this alphabet either.
    }
  }
  return "";
}
