// Learned models: what one table holds for the value at hand, narrowed as the questions are answered.

import { ENTRY_MASS, type Histogram, NO_ENTRIES } from "./histogram.js";
import { signedLog, wholeLog } from "./logs.js";

/** The mass that every side of a question has besides its entries. */
const PRIOR = 4;

function massRatio(a: number, b: number): number {
  return wholeLog(a + PRIOR) - wholeLog(b + PRIOR);
}

/** The `weigh` methods write four inputs of a net from `at` on, unless the tally is empty. */
export class Tally {
  isEmpty = true;
  /** The value with the most mass, or -1 if the tally is empty. */
  favourite = -1;
  /** How strongly the table backs its favourite as a guess. */
  backing = 0;
  base = 0;
  /** How much the favourite counts when the guesses are put in order. */
  private readonly say: number;
  private histogram = NO_ENTRIES;
  /** The offsets that the range of values still holds. */
  private start = 0;
  private end = 0;
  /** Their mass without the guesses that were wrong. */
  private mass = 0;
  /** The mass of each guess so far. */
  private readonly guessed = [0, 0, 0, 0];
  /** Where the last halving split the offsets, and the mass of the lower part. */
  private split = 0;
  private lowerMass = 0;

  constructor(say: number) {
    this.say = say;
  }

  /** Starts on a value from 0 to `last`. */
  begin(base: number, histogram: Histogram, last: number): void {
    const { offsets, mode } = histogram;
    this.base = base;
    this.histogram = histogram;
    this.isEmpty = offsets.length === 0;
    this.favourite = -1;
    if (this.isEmpty) return;
    const all = histogram.massOf(0, offsets.length);
    this.favourite = (offsets[mode] ?? 0) + base;
    this.backing = this.say * ((histogram.massOf(mode, mode + 1) / ((all + ENTRY_MASS) / 256)) | 0);
    this.start = (offsets[0] ?? 0) + base >= 0 ? 0 : histogram.firstAbove(-1 - base);
    this.end = (offsets[offsets.length - 1] ?? 0) + base <= last ? offsets.length : histogram.firstAbove(last - base);
    this.mass = histogram.massOf(this.start, this.end);
  }

  /** For the question whether the value is the `guess` of this `round`. */
  weighGuess(guess: number, round: number, inputs: Int32Array, at: number): void {
    if (this.isEmpty) return;
    const { histogram } = this;
    const offset = guess - this.base;
    const start = guess === this.favourite ? histogram.mode : histogram.firstAbove(offset - 1, this.start, this.end);
    const end = start < this.end && histogram.offsets[start] === offset ? start + 1 : start;
    const yes = histogram.massOf(start, end);
    this.guessed[round] = yes;
    this.mass -= yes;
    inputs[at] = massRatio(yes, this.mass);
    inputs[at + 1] = massRatio(yes + this.mass, 0);
    inputs[at + 2] = Math.abs(this.side(start, end));
    inputs[at + 3] = Math.abs(signedLog(this.favourite - guess));
  }

  /** For the question whether the value is from `low` to `middle`, after the `wrong` guesses. */
  weighHalf(low: number, middle: number, wrong: number[], inputs: Int32Array, at: number): void {
    if (this.isEmpty) return;
    this.split = this.histogram.firstAbove(middle - this.base, this.start, this.end);
    this.lowerMass = this.histogram.massOf(this.start, this.split);
    for (let round = 0; round < wrong.length; round++) {
      const guess = wrong[round] ?? 0;
      if (low <= guess && guess <= middle) this.lowerMass -= this.guessed[round] ?? 0;
    }
    inputs[at] = massRatio(this.lowerMass, this.mass - this.lowerMass);
    inputs[at + 1] = massRatio(this.mass, 0);
    inputs[at + 2] = this.side(this.split, this.split);
    inputs[at + 3] = signedLog(this.favourite - middle);
  }

  /** Keeps the part of the range that the answer to `weighHalf` chose. */
  keepHalf(isLower: boolean): void {
    if (this.isEmpty) return;
    if (isLower) this.end = this.split;
    else this.start = this.split;
    this.mass = isLower ? this.lowerMass : this.mass - this.lowerMass;
  }

  /** The mass below `start` against that from `end` on. */
  private side(start: number, end: number): number {
    const { histogram } = this;
    return massRatio(histogram.massOf(0, start), histogram.massOf(end, histogram.offsets.length));
  }
}
