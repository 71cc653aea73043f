// Replays: what the input model knows of one column.

import { type Amount, bucketOf, clamped, magnitude, sided } from "./math.js";

/** A chance is out of 2^28. */
export const CERTAIN = 0x10000000;
/** Each level has a rate for every bucket of ages, and then this overall one. */
const OVERALL = 33;

/** The name and range of one number in every tick. */
export interface ReplayColumn {
  readonly name: string;
  readonly lowest: bigint;
  readonly last: bigint;
}

/** The index of the value nearest to 0. */
export function restOf({ lowest, last }: ReplayColumn): bigint {
  return lowest >= 0n ? 0n : -lowest < last ? -lowest : last;
}

/** What makes the amounts of a column. The model's products are 8 bits wider than the values, and must stay exact. */
export function amountsOf(column: ReplayColumn): (whole: number | bigint) => Amount {
  return column.last >> 44n ? (BigInt as never) : Number;
}

export class ModelColumn {
  /** The column's place in a row, where the columns with only one value count too. */
  readonly place: number;
  readonly isAxis: boolean;
  readonly amount: (whole: number | bigint) => Amount;
  readonly zero: Amount;
  readonly last: Amount;
  readonly rest: Amount;
  value: Amount;
  step: Amount;
  stepBefore: Amount;
  peak: Amount;
  age = 1;
  chance = 0;
  /** The chance that a later column changes in this tick. */
  later = 0;
  /** The next axis after this one. */
  right: ModelColumn | undefined = undefined;
  private level = 0;
  private ageBucket = 1;
  /** Each rate is its changes and then its ticks. */
  private readonly rates = new Int32Array(2 * 3 * (OVERALL + 1));

  constructor(column: ReplayColumn, place: number) {
    this.place = place;
    this.isAxis = column.last > 1n;
    this.amount = amountsOf(column);
    this.last = this.amount(column.last);
    this.rest = this.amount(restOf(column));
    this.zero = this.value = this.step = this.stepBefore = this.peak = this.amount(0);
    this.estimate();
  }

  get side(): number {
    return this.value < 0 || (!this.value && this.step > 0) ? -1 : 1;
  }

  get size(): Amount {
    return magnitude(this.value);
  }

  /** The speed times the side. */
  get outward(): Amount {
    return this.age === 1 ? sided(this.step, this.side) : this.zero;
  }

  hold(): void {
    this.count(OVERALL, 0);
    this.count(this.ageBucket, 0);
    if (this.age < 65535) this.age++;
    const bucket = bucketOf(this.age, 1);
    if (bucket === this.ageBucket) return;
    this.ageBucket = bucket;
    this.estimate();
  }

  change(to: Amount): void {
    this.count(OVERALL, 1);
    this.count(this.ageBucket, 1);
    this.stepBefore = this.age === 1 ? this.step : this.zero;
    this.step = to - this.value;
    this.value = to;
    if (this.size > this.peak) this.peak = this.size;
    this.level = 2 * (OVERALL + 1) * (!to ? 0 : this.size === this.peak ? 1 : 2);
    this.age = this.ageBucket = 1;
    this.estimate();
  }

  private count(bucket: number, changed: number): void {
    const { rates } = this;
    const at = this.level + 2 * bucket;
    const changes = (rates[at] as number) + changed;
    const ticks = (rates[at + 1] as number) + 1;
    const forgets = changes > 96 || ticks > 1 << 20;
    rates[at] = forgets ? changes - (changes >> 2) : changes;
    rates[at + 1] = forgets ? ticks - (ticks >> 2) : ticks;
  }

  private estimate(): void {
    const { rates, level } = this;
    const overallChanges = 16 * (rates[level + 2 * OVERALL] as number) + (level ? 26 : 5);
    const overallTicks = 112 * ((rates[level + 2 * OVERALL + 1] as number) + (level ? 7 : 20));
    const ticks = Math.floor(overallTicks / overallChanges) + this.aroundAge(1);
    this.chance = clamped(Math.floor(((7 + this.aroundAge(0)) * CERTAIN) / ticks), 1, CERTAIN - CERTAIN / 64) | 0;
  }

  /** The weighted sum of one of the two counts, over the buckets at and beside the present age. */
  private aroundAge(which: number): number {
    const { rates } = this;
    const at = this.level + 2 * this.ageBucket + which;
    return (
      (this.age > 2 ? 10 : 3) * ((rates[at - 2] as number) + (rates[at + 2] as number)) + 16 * (rates[at] as number)
    );
  }
}
