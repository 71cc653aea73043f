// Intervals: between outcomes and digits.

import type { Radix } from "./alphabet.js";
import { Exhausted } from "./errors.js";
import { countUpTo } from "./order.js";
import { agreed, GUARD_BITS, type Interval, Parts, ROUNDING_SLACK, roughLog2, settle } from "./parts.js";

/** No digit holds more bits than this. */
const DIGIT_BITS = 6;

/** This many digits of any base fit in a plain number. */
const DIGITS_PER_CHUNK = 8;

/** The highest sum of weights. An even choice among more outcomes is made in big numbers. */
const MAX_SUM = 4_294_967_296n;

/** More than all the rounding that one choice does to a position from 0 to 1. */
const ROUNDING_MARGIN = 2 ** -50;

/** A decoder works on this many top bits of its numbers, until no more than `NEAR_FLOOR` is left of their width. */
const NEAR_BITS = 768;
const NEAR_FLOOR = 2n ** 160n;

/** Makes choices. An encoder is told each outcome, and a decoder ignores what it is told. */
export interface Channel {
  /** More bits than the code can hold. */
  readonly maxBits: number;
  even(known: bigint, count: bigint): bigint;
  /** `ends` are the running sums of the weights. */
  weighted(known: number, ends: number[]): number;
  /** Which of `count` equal units holds a decoder's point. It narrows nothing, and an encoder has no point. */
  unit(count: number): number | undefined;
}

/** The units of weight that come before `outcome`. An even choice has no `ends`. */
function startOf(outcome: number, ends?: number[]): number {
  return outcome === 0 ? 0 : (ends?.[outcome - 1] ?? outcome);
}

function outcomeAt(unit: number, ends?: number[]): number {
  return ends ? countUpTo(ends, unit) : Math.floor(unit);
}

export class IntervalEncoder implements Channel {
  readonly maxBits: number;
  private bits = 0;
  private readonly parts = new Parts();

  constructor(limit: number) {
    this.maxBits = limit * DIGIT_BITS;
  }

  even(known: bigint, count: bigint): bigint {
    this.spend(roughLog2(count));
    if (count > MAX_SUM) this.parts.addLarge(known, count);
    else this.parts.add(Number(known), 1, Number(count));
    return known;
  }

  weighted(known: number, ends: number[]): number {
    const start = startOf(known, ends);
    const size = startOf(known + 1, ends) - start;
    const sum = startOf(ends.length, ends);
    this.spend(Math.log2(sum / size));
    this.parts.add(start, size, sum);
    return known;
  }

  unit(): undefined {
    return undefined;
  }

  private spend(bits: number): void {
    this.bits += bits;
    if (this.bits > this.maxBits) throw new Exhausted();
  }

  /** The digits of the shortest code in the interval. */
  digits({ base, prime }: Radix, kind: number): number[] {
    const { parts } = this;
    const batches = parts.closeBatch();
    // The hundredth makes up for what `roughLog2` leaves out.
    const rounded = parts.product(0, batches, this.bits * 1.01 + GUARD_BITS);
    const pointsNeeded = ({ width, total }: Interval) => (total + width - 1n) / width;
    const isTooFew = (points: bigint) =>
      settle(
        rounded,
        () => parts.product(0, batches),
        (interval) => points < pointsNeeded(interval),
      );
    let length = Math.floor(this.bits / roughLog2(base));
    let numbers = base ** BigInt(length);
    for (; isTooFew(numbers / prime); length++) numbers *= base;
    const firstPoint = ({ low, total }: Interval) => (low * (numbers / prime) + total - 1n) / total;
    const point = settle(rounded, () => parts.product(0, parts.lowBatches), firstPoint);
    return digitsOfNumber(point * prime + (BigInt(length + kind) % prime), Number(base), length);
  }
}

function digitsOfNumber(number: bigint, base: number, length: number): number[] {
  const unit = BigInt(base) ** BigInt(DIGITS_PER_CHUNK);
  const digits: number[] = [];
  for (let rest = number; digits.length < length; rest /= unit) {
    let chunk = Number(rest % unit);
    for (let place = 0; place < DIGITS_PER_CHUNK; place++, chunk = Math.floor(chunk / base)) digits.push(chunk % base);
  }
  return digits.slice(0, length).reverse();
}

function numberOfDigits(digits: number[], base: number): bigint {
  let number = 0n;
  for (let start = 0; start < digits.length; start += DIGITS_PER_CHUNK) {
    const chunk = digits.slice(start, start + DIGITS_PER_CHUNK);
    const unit = chunk.reduce((product) => product * base, 1);
    number = number * BigInt(unit) + BigInt(chunk.reduce((high, digit) => high * base + digit));
  }
  return number;
}

/** Where a decoder's point lies once its rounded interval has been narrowed to `part`. */
function pointInPart({ low, width, total, slack }: Interval, part: Interval): Interval {
  return { low: low - (width * part.low) / part.total, width: (width * part.width) / part.total, total, slack };
}

/**
 * Follows the code's point between two bounds in floating point, and turns to big numbers only when the bounds
 * lie in different outcomes. That happens about once for every 45 bits of the code, however many choices they hold.
 */
export class IntervalDecoder implements Channel {
  readonly maxBits: number;
  private readonly points: bigint;
  /** The points that a code of one digit fewer has. */
  private readonly shorter: bigint;
  private readonly parts = new Parts();
  /**
   * The point lies `low / total` into an interval that is `width / total` wide, counted in spaces between points.
   * Each of the three is as of its own number of batches. `near` has only the top bits of `rounded`, so that the cost
   * of a choice hardly grows with the length of the code.
   */
  private near: Interval = { low: 0n, width: 0n, total: 0n, slack: 0n };
  private rounded: Interval;
  private exact: Interval;
  private nearBatches = 0;
  private roundedBatches = 0;
  private exactBatches = 0;
  /** Bounds on how far the point lies through the interval now. */
  private lowest = 0;
  private highest = 1;

  constructor(digits: number[], { base, prime }: Radix, kind: number) {
    const number = numberOfDigits(digits, Number(base));
    this.maxBits = digits.length * DIGIT_BITS;
    this.points = base ** BigInt(digits.length) / prime;
    this.shorter = this.points / base;
    const low = number / prime;
    if (number % prime !== BigInt(digits.length + kind) % prime || low >= this.points) throw new Exhausted();
    this.exact = { low, width: this.points, total: 1n, slack: 0n };
    const total = 1n << BigInt(GUARD_BITS);
    this.rounded = { low: low * total, width: this.points * total, total, slack: ROUNDING_SLACK };
  }

  even(_: bigint, count: bigint): bigint {
    if (count <= MAX_SUM) return BigInt(this.choose(Number(count)));
    const outcome = this.exactUnit(count);
    this.parts.addLarge(outcome, count);
    return outcome;
  }

  weighted(_: number, ends: number[]): number {
    return this.choose(startOf(ends.length, ends), ends);
  }

  unit(count: number): number {
    const unit = Number(this.exactUnit(BigInt(count)));
    this.lowest = this.highest = (unit + this.lowest) / count;
    return unit;
  }

  private choose(sum: number, ends?: number[]): number {
    let low = Math.max(this.lowest - ROUNDING_MARGIN, 0) * sum;
    let high = (this.highest + ROUNDING_MARGIN) * sum;
    let outcome = outcomeAt(low, ends);
    if (outcome !== outcomeAt(Math.min(high, sum - 1), ends)) {
      const unit = Number(this.exactUnit(BigInt(sum)));
      outcome = outcomeAt(unit, ends);
      low = unit + this.lowest - ROUNDING_MARGIN * sum;
      high = unit + this.highest + ROUNDING_MARGIN * sum;
    }
    const start = startOf(outcome, ends);
    const size = startOf(outcome + 1, ends) - start;
    this.lowest = (low - start) / size;
    this.highest = (high - start) / size;
    this.parts.add(start, size, sum);
    return outcome;
  }

  /** Which of `count` equal units holds the point. The bounds become its position in that unit. */
  private exactUnit(count: bigint): bigint {
    const batches = this.parts.closeBatch();
    this.near = pointInPart(this.near, this.parts.product(this.nearBatches, batches, NEAR_BITS + GUARD_BITS));
    this.nearBatches = batches;
    const question = ({ low, width }: Interval) => (low * (count << 53n)) / width;
    let fixedPoint = this.near.width > NEAR_FLOOR ? agreed(this.near, question) : undefined;
    if (fixedPoint === undefined) {
      this.flush();
      fixedPoint = this.ask(question);
      const { low, width, total, slack } = this.rounded;
      const shift = BigInt(Math.max(Math.floor(roughLog2(width)) - NEAR_BITS, 0));
      this.near = { low: low >> shift, width: width >> shift, total: total >> shift, slack };
    }
    this.lowest = this.highest = Number(BigInt.asUintN(53, fixedPoint)) / 2 ** 53;
    return fixedPoint >> 53n;
  }

  /** Brings the rounded numbers up to date, and refuses a code that is too short for its choices. */
  flush(): void {
    const batches = this.parts.closeBatch();
    const part = this.parts.product(this.roundedBatches, batches, this.maxBits + GUARD_BITS);
    this.rounded = pointInPart(this.rounded, part);
    this.roundedBatches = batches;
    if (this.ask((now) => now.width < now.total)) throw new Exhausted();
  }

  /** Refuses the code unless an encoder would have written it for the choices that were read. */
  finish(): void {
    this.flush();
    const isFirstPoint = this.ask(({ low, total }) => low < total);
    const isShortest = this.ask(({ width, total }) => this.shorter * width < total * this.points);
    if (!isFirstPoint || !isShortest) throw new Exhausted();
  }

  private ask<T>(question: (interval: Interval) => T): T {
    return settle(this.rounded, () => this.catchUp(), question);
  }

  /** Brings the exact numbers as far as the rounded ones. */
  private catchUp(): Interval {
    const part = this.parts.product(this.exactBatches, this.roundedBatches);
    const { low, width, total, slack } = this.exact;
    this.exactBatches = this.roundedBatches;
    this.exact = {
      low: low * part.total - part.low * width,
      width: width * part.width,
      total: total * part.total,
      slack,
    };
    return this.exact;
  }
}
