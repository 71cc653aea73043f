// What a player pastes: JSON, or any message that holds a code or a link.

import { type Avatar, CodeError, findCode } from "./avatar.generated.ts";
import { readCode } from "./avatar-code.ts";
import { readAvatar } from "./json/avatar.ts";
import { JsonError } from "./json/error.ts";
import { asRefusal, Refusal, type Span } from "./refusal.ts";

const OTHER_ALPHABETS = { base62: "base 62", crockford: "Crockford" } as const;

/** An object's first key, in any quotes or none. A link's `https:` is no key. */
const JSON_KEY = /\{\s*(["“'‘][^:{]*:|\w+\s*:(?!\/\/))/;

export function readPasted(text: string): Avatar {
  if (text.trim() === "") throw new Refusal("the box is empty; paste a code, a link or JSON");
  const json = withoutWrapping(text);
  // JSON is never searched for a code, since a name or a colour in it may pass for one.
  const hasKey = JSON_KEY.test(json);
  if (!hasKey && !/^\s*(\[\s*)?\{/.test(json)) return readMessage(text);
  try {
    return readAvatar(json);
  } catch (error) {
    if (!(error instanceof JsonError)) throw error;
    // Braces may only be what a message puts around a code.
    if (!hasKey && succeeds(() => readMessage(text))) return readMessage(text);
    throw new Refusal(error.message, error.span);
  }
}

export const holdsAvatar = (text: string): boolean => succeeds(() => readPasted(text));

function succeeds(read: () => Avatar): boolean {
  try {
    read();
    return true;
  } catch (error) {
    asRefusal(error);
    return false;
  }
}

/** Reads the part of a link after its `#`. */
export const readFragment = (fragment: string): Avatar => readMessage(unescaped(fragment));

/** Blanks a chat's code fence and unusual spaces around JSON. Lines and columns stay in place. */
function withoutWrapping(text: string): string {
  const blank = (part: string): string => part.replace(/[^\r\n]/g, " ");
  return text.trimEnd().replace(/^[\s\u200b]*(```\w*)?|```$/g, blank);
}

function readMessage(text: string): Avatar {
  const message = text.replace(/#\S+/g, unescaped);
  try {
    return readCode(codeIn(message));
  } catch (error) {
    if (!(error instanceof CodeError)) throw error;
    if (/^(?:https?|file):\/\/[^#\s]*#?$/i.test(text.trim())) {
      throw new Refusal("this link has no code after a #; copy the whole link");
    }
    const span = message === text ? spanOf(error, text) : undefined;
    throw new Refusal(error.message + alphabetHint(message), span);
  }
}

/** One word with a stray character inside is a typed code, and reading it names the character. */
function codeIn(message: string): string {
  try {
    return findCode(message);
  } catch (error) {
    const foundNone = error instanceof CodeError && error.kind === "EmptyCode";
    if (foundNone && /^\s*\w+[^\w\s-]\w+\s*$/u.test(message)) return message;
    throw error;
  }
}

/** A browser writes spaces and invisible characters in a link's fragment as `%` escapes. */
function unescaped(fragment: string): string {
  try {
    return decodeURIComponent(fragment);
  } catch {
    // A stray % is no escape, and stays.
    return fragment;
  }
}

function spanOf({ position }: CodeError, text: string): Span | undefined {
  if (position === undefined) return undefined;
  // Positions count code points, and a text box counts UTF-16 units.
  const offset = (count: number) => [...text].slice(0, count).join("").length;
  return [offset(position - 1), offset(position)];
}

/** Only a hint: a mistyped code can pass another alphabet's check by chance. */
function alphabetHint(text: string): string {
  for (const alphabet of ["base62", "crockford"] as const) {
    try {
      readCode(text, { alphabet });
      return `. It may be a ${OTHER_ALPHABETS[alphabet]} code, and this page reads base 36`;
    } catch {
      // Not in this alphabet either.
    }
  }
  return "";
}
