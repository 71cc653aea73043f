// Learned models: coding each slot by its columns, until the budget is spent.

import { Exhausted } from "../errors.js";
import type { Channel } from "../interval.js";
import type { Slot } from "../model.js";
import type { RankedKeys } from "../plan.js";
import type { AskedKeys, Predictor } from "../walk.js";
import { Block } from "./block.js";
import { Reading } from "./reading.js";
import { Section } from "./section.js";

const COLUMN_BITS = 24n;
/** The highest value in a column. A wider choice takes several columns. */
const MAX_VALUE = 0xffffff;
const COLUMN_COUNT = 0x1000000n;

/** How many columns a choice among `count` takes. */
function columnsFor(count: bigint): number {
  if (count <= COLUMN_COUNT) return 1;
  let columns = 1;
  for (let rest = (count - 1n) >> COLUMN_BITS; rest > 0n; rest >>= COLUMN_BITS) columns++;
  return columns;
}

/** `pieces` join to the `@` lines of a section, which are loaded when a code first needs them. */
export function learnedModel(pieces: string[]): (channel: Channel) => Predictor {
  let section: Section | undefined;
  return (channel) => {
    section = section ?? new Section(pieces.join(""));
    return new LearnedPredictor(section, channel);
  };
}

class LearnedPredictor implements Predictor {
  readonly block: Block;
  private readonly reading: Reading;
  /** How many more values may be predicted. */
  private budget: number;

  constructor(section: Section, channel: Channel) {
    this.block = new Block(channel);
    this.reading = new Reading(section, this.block);
    this.budget = section.budget;
  }

  choice({ learned, count }: Slot, known: bigint): bigint | undefined {
    if (learned && this.afford(columnsFor(count))) return this.digits(learned.column, count, known);
    this.block.close();
    return undefined;
  }

  pass({ learned, count }: Slot): void {
    this.block.isMuted = true;
    if (learned && this.afford(columnsFor(count))) this.digits(learned.column, count, 0n);
    this.block.isMuted = false;
  }

  keys(ranked: RankedKeys, length: number, sorted: bigint[]): AskedKeys {
    const { learned } = ranked.slot;
    const keyColumns = ranked.digits.reduce((sum, count) => sum + columnsFor(count), 0);
    const asked: AskedKeys = { taken: [], denied: new Set(learned?.keys), rest: [] };
    if (!learned || !this.afford(learned.keys?.length ?? length * keyColumns)) {
      asked.denied.clear();
      asked.rest = sorted;
    } else if (learned.keys) {
      asked.taken = this.copies(learned.column, learned.keys, ranked.repeats, length, sorted);
      asked.rest = sorted.filter((key) => !asked.denied.has(key));
    } else {
      asked.taken = this.keysInTurn(learned.column, ranked, length, sorted);
    }
    this.block.close();
    return asked;
  }

  /** Takes `values` from the budget, if it has them. */
  private afford(values: number): boolean {
    if (values > this.budget) return false;
    this.budget -= values;
    return true;
  }

  /** A choice among `count`, as digits in the columns from `first` on, the highest first. */
  private digits(first: number, count: bigint, known: bigint): bigint {
    const columns = columnsFor(count);
    if (columns === 1) return BigInt(this.reading.value(first, (Number(count) - 1) | 0, Number(known) | 0));
    let index = 0n;
    for (let place = 0; place < columns; place++) {
      const shift = COLUMN_BITS * BigInt(columns - 1 - place);
      index <<= COLUMN_BITS;
      const highest = Math.min(Number(((count - 1n) >> shift) - index), MAX_VALUE);
      index |= BigInt(this.reading.value(first + place, highest, Number((known >> shift) & BigInt(MAX_VALUE))));
    }
    return index;
  }

  /** Asks for each of the `listed` keys how many of `length` keys are copies of it, and returns the copies. */
  private copies(column: number, listed: bigint[], repeats: boolean, length: number, sorted: bigint[]): bigint[] {
    const known = new Map<bigint, number>();
    for (const key of sorted) known.set(key, (known.get(key) ?? 0) + 1);
    const taken: bigint[] = [];
    for (const key of listed) {
      const last = Math.min(length - taken.length, repeats ? MAX_VALUE : 1);
      const held = known.get(key) ?? 0;
      // No column holds so many copies, so the value has only a dense code.
      if (held > last) throw new Exhausted();
      for (let copies = this.reading.value(column, last, held); copies > 0; copies--) taken.push(key);
    }
    return taken;
  }

  /** `length` keys, each as the digits of its parts in the columns from `first` on. */
  private keysInTurn(first: number, { slot, digits, repeats }: RankedKeys, length: number, sorted: bigint[]): bigint[] {
    let before = -1n;
    return Array.from({ length }, (_, at) => {
      let [key, unit, column] = [0n, slot.count, first];
      for (const count of digits) {
        unit /= count;
        key = key * count + this.digits(column, count, ((sorted[at] ?? 0n) / unit) % count);
        column += columnsFor(count);
      }
      if (key < before || (key === before && !repeats)) throw new Exhausted();
      before = key;
      return key;
    });
  }
}
