// Learned models: finding one value by questions with yes or no for an answer, first guesses and then halves.

import type { Block } from "./block.js";
import { BIT, signedLog, wholeLog } from "./logs.js";
import type { Net } from "./net.js";
import type { Column, Mixer } from "./section.js";
import type { Tally } from "./tally.js";

/** The inputs of a net before those of the gauges and the tables. */
const COMMON_INPUTS = 6;
const TABLE_INPUTS = 5;
const MAX_TABLES = 32;

/** The favourite in range that the tables back most, and of two such the lower, or else -1. */
function bestGuess(tallies: Tally[], last: number, wrong: number[]): number {
  let best = -1;
  let most = -1;
  for (const { favourite } of tallies) {
    if (favourite < 0 || favourite > last || favourite === best || unguessed(favourite, favourite, wrong) === 0)
      continue;
    let backing = 0;
    for (const other of tallies) if (other.favourite === favourite) backing += other.backing;
    if (backing > most || (backing === most && favourite < best)) {
      best = favourite;
      most = backing;
    }
  }
  return best;
}

/** How many values from `low` to `high` have not been guessed. */
function unguessed(low: number, high: number, wrong: number[]): number {
  let count = high - low + 1;
  for (const guess of wrong) if (low <= guess && guess <= high) count--;
  return count;
}

/** Asks the questions of one mixer, and remembers how well its tables have done in this code. */
export class Questioner {
  private readonly mixer: Mixer;
  private readonly block: Block;
  private wrongFirstGuesses = 0;
  private rightFirstGuesses = 0;
  /** For each table, a moving mean of 256 where its favourite came, and -256 where it did not. */
  private readonly hits = new Int16Array(MAX_TABLES);

  constructor(mixer: Mixer, block: Block) {
    this.mixer = mixer;
    this.block = block;
  }

  /** Finds a value from 0 to `last`, once the column's formulas have run and its tallies have begun. */
  value({ formulas, gauges, tallies }: Column, last: number, known: number): number {
    const { hits } = this;
    const { inputs } = this.mixer;
    inputs[0] = 4 * BIT;
    inputs[1] = wholeLog(this.wrongFirstGuesses + 1);
    inputs[2] = wholeLog(this.rightFirstGuesses + 1);
    let at = COMMON_INPUTS;
    for (const gauge of gauges) inputs[at++] = signedLog(formulas.registers[gauge] ?? 0);
    for (let table = 0, first = at; table < tallies.length; table++, first += TABLE_INPUTS) {
      inputs[first] = inputs[first + 1] = inputs[first + 2] = inputs[first + 3] = 0;
      inputs[first + 4] = hits[table] ?? 0;
    }
    const value = this.search(tallies, at, last, known);
    for (let table = 0; table < tallies.length; table++) {
      const tally = tallies[table];
      const mean = hits[table] ?? 0;
      if (tally && !tally.isEmpty) hits[table] = mean + (((tally.favourite === value ? 256 : -256) - mean) >> 2);
    }
    return value;
  }

  /** The inputs of the tables start at `first`. */
  private search(tallies: Tally[], first: number, last: number, known: number): number {
    const { mixer } = this;
    const { inputs } = mixer;
    const wrong: number[] = [];
    for (let round = 0; round < Math.min(mixer.guesses, last); round++) {
      const guess = bestGuess(tallies, last, wrong);
      if (guess < 0) break;
      for (let table = 0; table < tallies.length; table++) {
        tallies[table]?.weighGuess(guess, round, inputs, first + TABLE_INPUTS * table);
      }
      const isRight = this.ask(mixer.guessing, 1, last - round, 4 * BIT * round, known === guess);
      if (round === 0 && isRight) this.rightFirstGuesses++;
      if (round === 0 && !isRight) this.wrongFirstGuesses++;
      if (isRight) return guess;
      wrong.push(guess);
    }
    let low = 0;
    for (let high = last; low < high; ) {
      const middle = (low + high) >> 1;
      for (let table = 0; table < tallies.length; table++) {
        tallies[table]?.weighHalf(low, middle, wrong, inputs, first + TABLE_INPUTS * table);
      }
      const yes = unguessed(low, middle, wrong);
      const no = unguessed(middle + 1, high, wrong);
      const isLower = yes > 0 && (no === 0 || this.ask(mixer.halving, yes, no, wholeLog(last + 1), known <= middle));
      for (const tally of tallies) tally.keepHalf(isLower);
      if (isLower) high = middle;
      else low = middle + 1;
    }
    return low;
  }

  /** `yes` and `no` are how many values would get each answer. */
  private ask(net: Net, yes: number, no: number, stage: number, known: boolean): boolean {
    const { inputs } = this.mixer;
    inputs[3] = wholeLog(yes);
    inputs[4] = wholeLog(no);
    inputs[5] = stage;
    return this.block.answer(net.chance(inputs), known);
  }
}
