// Intervals: between outcomes and digits.

import type { Radix } from "./alphabet.js";
import { Exhausted } from "./errors.js";
import { nth } from "./nth.js";

/** No digit holds more bits than this. */
const DIGIT_BITS = 6;

/** A little under the logarithm for huge numbers. It only bounds work, so no code depends on it. */
export function roughLog2(value: bigint): number {
  const near = Number(value);
  return Number.isFinite(near) ? Math.log2(near) : (value.toString(16).length - 1) * 4;
}

/** Makes choices. An encoder is told each outcome, and a decoder ignores what it is told. */
export interface Channel {
  /** More bits than the code can hold. */
  readonly maxBits: number;
  even(known: bigint, count: bigint): bigint;
  weighted(known: number, weights: bigint[]): number;
}

function sumOf(numbers: bigint[]): bigint {
  return numbers.reduce((sum, each) => sum + each, 0n);
}

export class IntervalEncoder implements Channel {
  readonly maxBits: number;
  private bits = 0;
  private low = 0n;
  private width = 1n;
  private total = 1n;

  constructor(limit: number) {
    this.maxBits = limit * DIGIT_BITS;
  }

  even(known: bigint, count: bigint): bigint {
    this.narrow(known, 1n, count);
    return known;
  }

  weighted(known: number, weights: bigint[]): number {
    this.narrow(sumOf(weights.slice(0, known)), nth(weights, known), sumOf(weights));
    return known;
  }

  private narrow(start: bigint, size: bigint, sum: bigint): void {
    this.bits += roughLog2(sum) - roughLog2(size);
    if (this.bits > this.maxBits) throw new Exhausted();
    this.low = this.low * sum + start * this.width;
    this.width *= size;
    this.total *= sum;
  }

  /** The digits of the shortest code in the interval. */
  digits({ base, prime }: Radix, kind: number): number[] {
    const needed = ((this.total + this.width - 1n) / this.width) * prime;
    let length = 0;
    let numbers = 1n;
    for (; numbers < needed; length++) numbers *= base;
    const point = (this.low * (numbers / prime) + this.total - 1n) / this.total;
    let number = point * prime + (BigInt(length + kind) % prime);
    const digits: number[] = [];
    for (; digits.length < length; number /= base) digits.push(Number(number % base));
    return digits.reverse();
  }
}

export class IntervalDecoder implements Channel {
  readonly maxBits: number;
  /** The points that a code of one digit fewer has. */
  private readonly shorter: bigint;
  /** The code's point lies `offset / span` of the way through the interval. */
  private offset: bigint;
  private span: bigint;
  private width = 1n;
  private total = 1n;

  constructor(digits: number[], { base, prime }: Radix, kind: number) {
    const number = digits.reduce((high, digit) => high * base + BigInt(digit), 0n);
    this.maxBits = digits.length * DIGIT_BITS;
    this.offset = number / prime;
    this.span = base ** BigInt(digits.length) / prime;
    this.shorter = this.span / base;
    if (number % prime !== BigInt(digits.length + kind) % prime || this.offset >= this.span) throw new Exhausted();
  }

  even(_: bigint, count: bigint): bigint {
    const outcome = (this.offset * count) / this.span;
    this.narrow(outcome, 1n, count);
    return outcome;
  }

  weighted(_: number, weights: bigint[]): number {
    const sum = sumOf(weights);
    const unit = (this.offset * sum) / this.span;
    let outcome = 0;
    let start = 0n;
    while (start + nth(weights, outcome) <= unit) start += nth(weights, outcome++);
    this.narrow(start, nth(weights, outcome), sum);
    return outcome;
  }

  private narrow(start: bigint, size: bigint, sum: bigint): void {
    this.offset = this.offset * sum - start * this.span;
    this.span *= size;
    this.width *= size;
    this.total *= sum;
    if (this.span < this.total) throw new Exhausted();
  }

  /** Refuses the code unless an encoder would have written it for the choices that were read. */
  finish(): void {
    if (this.offset >= this.total || this.shorter * this.width >= this.total) throw new Exhausted();
  }
}
