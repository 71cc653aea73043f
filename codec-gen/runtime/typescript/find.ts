// Finding the one code in a message.

import type { Radix } from "./alphabet.js";
import { CodeError } from "./code-error.js";
import { Failure, tooLong } from "./errors.js";
import { narrowed, readDigits } from "./input.js";
import { guessesInLinks, isSlug } from "./links.js";
import { DEFAULT_LIMIT } from "./walk.js";
import {
  type CodeSigns,
  LONG_WORD,
  type MessageWord,
  piecesOfWord,
  setsOff,
  signsOf,
  textOfWord,
  wordsOf,
} from "./words.js";

/** A message may be this many times as long as the longest code. */
const MESSAGE_FACTOR = 10;

export class CodeSearch {
  private readonly text: string[] = [];
  private readonly radix: Radix;
  private readonly read: (text: string) => unknown;
  private found: { code: string; start: number } | undefined;
  /** The failed candidate with the most signs, and then the most characters. */
  private suspect: { word: MessageWord; signs: CodeSigns } | undefined;

  constructor(message: string, radix: Radix, limit: number, read: (text: string) => unknown) {
    const most = Math.max(limit, DEFAULT_LIMIT) * MESSAGE_FACTOR;
    for (const character of message) {
      if (this.text.push(narrowed(character)) > most) {
        throw tooLong(most, `the text is longer than the ${most} characters allowed; paste only the code`);
      }
    }
    this.radix = radix;
    this.read = read;
  }

  run(): string {
    const words = wordsOf(this.text);
    const joined = this.join(words);
    if (joined !== undefined) return joined;
    for (const word of words) {
      if (isSlug(this.text, word, this.radix) || !this.takeWord(word)) this.takePieces(word);
    }
    if (!this.found) this.takeGuesses(guessesInLinks(this.text, words, this.radix));
    if (this.found) return this.found.code;
    this.suspectBroken(words);
    // With a space for each character before the word, the error's positions count in the message.
    if (this.suspect) this.read(" ".repeat(this.suspect.word.start) + textOfWord(this.text, this.suspect.word));
    throw new Failure("EmptyCode", "", "the text holds no code; paste one, or type it alone and exactly as given");
  }

  /** The code that all `words` make together, if it was spaced out or wrapped over lines. */
  private join(words: MessageWord[]): string | undefined {
    const [first, last] = [words[0], words[words.length - 1]];
    if (!first || !last || first === last) return undefined;
    const whole: MessageWord = { start: first.start, end: last.end, setting: "inProse" };
    const signs = this.signs(whole);
    if (!signs.isCandidate) return undefined;
    const code = this.codeAt(whole);
    if (typeof code === "string") return code;
    const isMostlyMixed = 2 * words.filter((word) => this.signs(word).isMixed).length > words.length;
    const isOneRun = code.kind !== "InvalidCharacter";
    if (isOneRun && (isMostlyMixed || signs.isTypical)) this.noteSuspect(whole, signs);
    return undefined;
  }

  /** Tries `word` if it is a candidate, and says whether it is a code. */
  private takeWord(word: MessageWord): boolean {
    const signs = this.signs(word);
    const isCode = signs.isCandidate && this.take(word);
    if (!isCode && signs.isWorthReporting) this.noteSuspect(word, signs);
    return isCode;
  }

  /** Tries the long pieces between a word's hyphens, since a dash can tie a code to prose. */
  private takePieces(word: MessageWord): void {
    for (const piece of piecesOfWord(this.text, word)) {
      const length = piece.end - piece.start;
      if (length >= LONG_WORD && length < word.end - word.start && this.signs(piece).isCandidate) this.take(piece);
    }
  }

  /** Beside what is plainly a bad code, a weaker guess could only load the wrong value. */
  private takeGuesses(guesses: MessageWord[]): void {
    const hasBadCode = this.suspect?.signs.isTypical;
    for (const guess of guesses) {
      if (!hasBadCode || this.signs(guess).isTypical) this.takeWord(guess);
    }
  }

  /** Suspects each code that stray characters have broken into words, so that its error names one. */
  private suspectBroken(words: MessageWord[]): void {
    let run: MessageWord[] = [];
    for (const [at, last] of words.entries()) {
      run.push(last);
      const [first, next] = [run[0], words[at + 1]];
      if (next && this.areTied(last, next)) continue;
      if (first && first !== last) {
        const setting = run.every((word) => word.setting === "inProse") ? "inProse" : "setOff";
        const whole: MessageWord = { start: first.start, end: last.end, setting };
        const signs = this.signs(whole);
        const parts = run.map((word) => this.signs(word));
        const isMeant =
          run.length === words.length || parts.every((it) => it.isMixed) || parts.some((it) => it.isWorthReporting);
        if (isMeant && signs.isWorthReporting) this.noteSuspect(whole, signs);
      }
      run = [];
    }
  }

  /** Whether both words could be parts of a code, with one stray character between them. */
  private areTied(left: MessageWord, right: MessageWord): boolean {
    const gap = this.text[left.end] ?? "";
    if (right.start !== left.end + 1 || /\p{White_Space}/u.test(gap)) return false;
    // These belong between a label or a link and the code that follows it.
    if ((setsOff(gap) || gap === "/") && (left.path !== undefined || !this.signs(left).isMixed)) return false;
    return [this.signs(left), this.signs(right)].every((it) => it.isMixed || it.isExact || it.length === 1);
  }

  /** Keeps the code that `word` is, and says whether it is one. */
  private take(word: MessageWord): boolean {
    const code = this.codeAt(word);
    if (typeof code !== "string") return false;
    this.found ??= { code, start: word.start };
    if (this.found.code === code) return true;
    const positions = `${this.found.start + 1} and ${word.start + 1}`;
    throw new Failure("SeveralCodes", "", `the text holds different codes, at positions ${positions}; paste only one`);
  }

  private codeAt(word: MessageWord): string | CodeError {
    const text = textOfWord(this.text, word);
    try {
      this.read(text);
    } catch (error) {
      if (!(error instanceof CodeError)) throw error;
      // Every language must find the same code, whichever upgrades it has.
      if (error.kind !== "NeedsMigration" && error.kind !== "Rejected") return error;
    }
    const digits = readDigits(text, this.radix, text.length);
    return digits.map((digit) => this.radix.characters.charAt(digit)).join("");
  }

  private noteSuspect(word: MessageWord, signs: CodeSigns): void {
    const best = this.suspect?.signs;
    if (!best || (signs.count - best.count || signs.length - best.length) > 0) this.suspect = { word, signs };
  }

  private signs(word: MessageWord): CodeSigns {
    return signsOf(this.text, word, this.radix);
  }
}
