// Where a code may be in the path of a link, among the site's own words.

import type { Radix } from "./alphabet.js";
import { type MessageWord, piecesOfWord, SHORTEST_TYPO, signsOf, textOfWord } from "./words.js";

/** In lower case, a longer first piece is far more often a word than a group of a code. */
const LONGEST_GROUP = 5;
/** A word such as `page2`, which is no code. */
const NUMBERED_WORD = /^[^0-9]{4,}[0-9]*$/u;
const PROSE_PIECE = /^[^0-9][^0-9A-Z]*$/;

/** The last part of each path that could be a code. */
export function guessesInLinks(text: string[], words: MessageWord[], radix: Radix): MessageWord[] {
  const byPath = new Map<number, MessageWord>();
  for (const word of words) {
    if (word.path === undefined) continue;
    const guess: MessageWord = { ...(coreOfSlug(text, word, radix) ?? word), setting: "setOff" };
    const { length, hasLetter, isMixed, isExact, isTypical } = signsOf(text, guess, radix);
    const isNumbered = NUMBERED_WORD.test(textOfWord(text, guess));
    const isSpelledAsCode = (isExact && hasLetter) || (isMixed && !isNumbered);
    if (isTypical || (length >= SHORTEST_TYPO && isSpelledAsCode)) byPath.set(word.path, guess);
  }
  return [...byPath.values()];
}

/** Whether `word` has words of prose in it, as `deck-6U6X47` has, and is no code in groups. */
export function isSlug(text: string[], word: MessageWord, radix: Radix): boolean {
  return coreOfSlug(text, word, radix) !== undefined && !isInGroups(text, word, radix);
}

/** What is left of a word in a path without the prose that it starts or ends with. */
function coreOfSlug(text: string[], word: MessageWord, radix: Radix): MessageWord | undefined {
  const pieces = word.path === undefined ? [] : piecesOfWord(text, word);
  if (pieces.length < 2) return undefined;
  const areProse = pieces.map((piece) => PROSE_PIECE.test(textOfWord(text, piece)));
  if (!areProse[0]) return areProse.includes(false, 1) || isInGroups(text, word, radix) ? undefined : pieces[0];
  const afterProse = pieces[areProse.lastIndexOf(true, -2) + 1];
  return afterProse && { ...afterProse, end: word.end };
}

/** Whether the encoder could have put the hyphens in `word`, which may be in lower case now. */
function isInGroups(text: string[], word: MessageWord, radix: Radix): boolean {
  const lengths = piecesOfWord(text, word).map(({ start, end }) => end - start);
  const group = lengths[0] ?? 0;
  const hasCapital = /[A-Z]/.test(textOfWord(text, word));
  return (
    lengths.every((length, at) => length === group || (length < group && at === lengths.length - 1)) &&
    (signsOf(text, word, radix).isExact || (!hasCapital && group <= LONGEST_GROUP))
  );
}
