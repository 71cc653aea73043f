// The words of a message, and the signs that tell a code from prose.

import type { Radix } from "./alphabet.js";
import { IGNORED, WRAPPER } from "./input.js";

/** A word with this many letters and digits is long. */
export const LONG_WORD = 8;
/** Shorter words of letters and digits, such as 3D and MP3, are too common to call mistyped. */
export const SHORTEST_TYPO = 4;
/** Latin, Greek and Cyrillic letters belong to a word, so that a code with a look-alike stays whole. */
const IN_WORD = /[0-9A-Za-z\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u052f\u1e00-\u1fff]/;
/** The letters of other scripts end a word, because many of those scripts use no spaces. */
const OTHER_SCRIPT = /[\u0530-\u1dff\u3040-\ud7ff]/;

/** A part of a message, in code points, and how it stands in its line. */
export interface MessageWord {
  start: number;
  end: number;
  setting: "inProse" | "setOff" | "alone";
  /** For a word in a link's path or fragment, where that path starts. */
  path?: number | undefined;
}

/** Whether a word stands out after `character`. */
export function setsOff(character: string): boolean {
  return WRAPPER.test(character) || ":=#|".includes(character);
}

function isInWord(character: string): boolean {
  return IN_WORD.test(character) && !IGNORED.test(character);
}

/** Hyphens and invisible characters do not end a word. */
function endOfWord(text: string[], start: number): number {
  let end = start;
  for (let at = start; at < text.length; at++) {
    const character = text[at] ?? "";
    if (isInWord(character)) end = at + 1;
    else if (/\p{White_Space}/u.test(character) || !IGNORED.test(character)) break;
  }
  return end;
}

/** Each time that a link is put inside another, its `%` becomes `%25`, so `%2523` is one escape. */
function endOfEscape(text: string[], start: number): number | undefined {
  let end = start + 1;
  for (let isOpen = text[start] === "%"; isOpen; end += 2) {
    const pair = text.slice(end, end + 2).join("");
    if (!/^[0-9A-Fa-f]{2}/.test(pair)) break;
    isOpen = pair === "25";
  }
  return end > start + 1 ? end : undefined;
}

export function textOfWord(text: string[], { start, end }: MessageWord): string {
  return text.slice(start, end).join("");
}

/** The pieces between a word's hyphens and invisible characters. */
export function piecesOfWord(text: string[], word: MessageWord): MessageWord[] {
  const pieces: MessageWord[] = [];
  for (let start = word.start, end = start; end <= word.end; end++) {
    if (end < word.end && isInWord(text[end] ?? "")) continue;
    if (end > start) pieces.push({ start, end, setting: "inProse" });
    start = end + 1;
  }
  return pieces;
}

export function wordsOf(text: string[]): MessageWord[] {
  const words: MessageWord[] = [];
  for (let at = 0; at < text.length; at++) {
    const firstOfLine = words.length;
    let setting: MessageWord["setting"] = "inProse";
    let hasOtherScript = false;
    let path: number | undefined;
    let isInQuery = false;
    while (at < text.length && text[at] !== "\n" && text[at] !== "\r") {
      const character = text[at] ?? "";
      const escapeEnd = endOfEscape(text, at);
      let end = escapeEnd ?? at + 1;
      if (isInWord(character)) {
        end = endOfWord(text, at);
        words.push({ start: at, end, setting, path: isInQuery ? undefined : path });
        setting = "inProse";
      } else if (escapeEnd !== undefined || setsOff(character)) {
        setting = "setOff";
      } else if (!IGNORED.test(character)) {
        setting = "inProse";
        if (OTHER_SCRIPT.test(character)) hasOtherScript = true;
      }
      // A host comes after two slashes.
      if (character === "/") path = text[at - 1] === "/" ? undefined : (path ?? at);
      else if (character === "?" || character === "#") isInQuery = character === "?";
      else if (/\p{White_Space}/u.test(character)) [path, isInQuery] = [undefined, false];
      at = end;
    }
    const first = words[firstOfLine];
    if (first && words.length === firstOfLine + 1 && !hasOtherScript) first.setting = "alone";
  }
  return words;
}

/** What speaks for a word being a code, before its check is tried. */
export interface CodeSigns {
  /** The number of letters and digits. */
  length: number;
  hasLetter: boolean;
  /** It has both a letter and a digit. */
  isMixed: boolean;
  /** It has only characters that the encoder writes, and is not spelled like a word of prose. */
  isExact: boolean;
  /** It is spelled as nearly every code is, and hardly any word. */
  isTypical: boolean;
  count: number;
  isCandidate: boolean;
  /** It is a candidate that was probably meant as a code, and is no number or acronym. */
  isWorthReporting: boolean;
}

export function signsOf(text: string[], { start, end, setting }: MessageWord, radix: Radix): CodeSigns {
  const characters = text.slice(start, end).filter(isInWord);
  const word = characters.join("");
  const length = characters.length;
  const [hasLetter, hasDigit, isAlone] = [/[A-Za-z]/.test(word), /[0-9]/.test(word), setting === "alone"];
  const isMixed = hasLetter && hasDigit;
  const isExact =
    characters.every((each) => radix.characters.includes(each)) && (hasDigit || /.[A-Z]/.test(word) || isAlone);
  const count = [isMixed, isExact, length >= LONG_WORD, setting !== "inProse"].filter(Boolean).length;
  const isCandidate = (isMixed || isExact) && count >= 2;
  const isMeant =
    isAlone || (hasLetter && length >= LONG_WORD) || (isMixed && (length >= SHORTEST_TYPO || setting === "setOff"));
  const [isTypical, isWorthReporting] = [isMixed && isExact, isCandidate && isMeant];
  return { length, hasLetter, isMixed, isExact, isTypical, count, isCandidate, isWorthReporting };
}
