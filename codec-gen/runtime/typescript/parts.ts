// The product of many parts, rounded or exact.

import { nth } from "./nth.js";

/** Rounded numbers keep this many bits more than the code holds. */
export const GUARD_BITS = 128;

/** Far more than rounding can add up to, in the last place of a rounded number. */
export const ROUNDING_SLACK = 2n ** 48n;

/** The interval from `low / total` to `(low + width) / total`. Rounding has moved `low` and `width` by under `slack`. */
export interface Interval {
  readonly low: bigint;
  readonly width: bigint;
  readonly total: bigint;
  readonly slack: bigint;
}

/** A little under the logarithm for huge numbers. It only bounds work, so no code depends on it. */
export function roughLog2(value: bigint): number {
  const near = Number(value);
  return Number.isFinite(near) ? Math.log2(near) : (value.toString(16).length - 1) * 4;
}

/**
 * The exact answer to a question, which must only rise, or only fall, as `low` grows and `width` shrinks. The exact
 * numbers can be thousands of times longer than the code, so they are worked out only if rounding could matter.
 */
export function settle<T>(rounded: Interval, exact: () => Interval, question: (interval: Interval) => T): T {
  return agreed(rounded, question) ?? question(exact());
}

/** The answer to such a question, unless rounding could matter. */
export function agreed<T>(rounded: Interval, question: (interval: Interval) => T): T | undefined {
  const { low, width, total, slack } = rounded;
  if (slack === 0n) return question(rounded);
  const answer = question({ low: low - slack, width: width + slack, total, slack });
  return answer === question({ low: low + slack, width: width - slack, total, slack }) ? answer : undefined;
}

/** Gathers parts into batches that plain numbers can hold. */
export class Parts {
  /** How many batches it takes to fix the low end. Those after them only cut the interval short. */
  lowBatches = 0;
  private readonly batches: Interval[] = [];
  private low = 0;
  private width = 1;
  private total = 1;

  add(start: number, size: number, sum: number): void {
    if (this.total * sum > Number.MAX_SAFE_INTEGER) this.closeBatch();
    this.low = this.low * sum + start * this.width;
    this.width *= size;
    this.total *= sum;
  }

  addLarge(index: bigint, count: bigint): void {
    this.closeBatch();
    this.push(index, 1n, count);
  }

  /** Ends the open batch, and returns how many there are. */
  closeBatch(): number {
    if (this.total > 1) this.push(BigInt(this.low), BigInt(this.width), BigInt(this.total));
    this.low = 0;
    this.width = this.total = 1;
    return this.batches.length;
  }

  /** The interval that a range of batches leaves, with a total of about `precision` bits at most. */
  product(from: number, to: number, precision = Number.POSITIVE_INFINITY): Interval {
    if (to === from) return { low: 0n, width: 1n, total: 1n, slack: 0n };
    if (to === from + 1) return nth(this.batches, from);
    // Joining halves, and not one batch after another, keeps most of the multiplications small.
    const middle = (from + to) >> 1;
    const outer = this.product(from, middle, precision);
    const inner = this.product(middle, to, precision);
    const low = outer.low * inner.total + inner.low * outer.width;
    const width = outer.width * inner.width;
    const total = outer.total * inner.total;
    const excess = Math.floor(roughLog2(total) - precision);
    if (excess <= 0) return { low, width, total, slack: outer.slack | inner.slack };
    const shift = BigInt(excess);
    return { low: low >> shift, width: width >> shift, total: total >> shift, slack: ROUNDING_SLACK };
  }

  private push(low: bigint, width: bigint, total: bigint): void {
    this.batches.push({ low, width, total, slack: 0n });
    if (low > 0n) this.lowBatches = this.batches.length;
  }
}
