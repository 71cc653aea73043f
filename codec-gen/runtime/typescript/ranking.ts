// Ranked keys.

import { Exhausted } from "./errors.js";
import { roughLog2 } from "./interval.js";

/** Numbers the sorted lists of keys below `size`. */
export class Ranking {
  private readonly size: bigint;
  private readonly repeats: boolean;

  constructor(size: bigint, repeats: boolean) {
    this.size = size;
    this.repeats = repeats;
  }

  /** How many lists of `length` keys there are. */
  lists(length: number, maxBits = Number.POSITIVE_INFINITY): bigint {
    const wanted = BigInt(length);
    const pool = this.repeats ? this.size + wanted - 1n : this.size;
    if (wanted > pool) return 0n;
    const steps = pool - wanted < wanted ? pool - wanted : wanted;
    let lists = 1n;
    let bits = 0;
    for (let step = 0n; step < steps; step++) {
      lists = (lists * (pool - step)) / (step + 1n);
      bits += roughLog2(pool - step) - roughLog2(step + 1n);
      if (bits > maxBits) throw new Exhausted();
    }
    return lists;
  }

  rank(keys: bigint[]): bigint {
    if (keys.length <= 1 || this.size === 1n) return keys[0] ?? 0n;
    const [lower, upper] = this.halves();
    const low = keys.filter((key) => key < lower.size);
    const high = keys.slice(low.length).map((key) => key - lower.size);
    const { before } = this.split(keys.length, (inUpper) => inUpper === high.length);
    return before + lower.rank(low) * upper.lists(high.length) + upper.rank(high);
  }

  unrank(rank: bigint, length: number): bigint[] {
    if (length <= 1 || this.size === 1n) return Array.from({ length }, () => rank);
    const [lower, upper] = this.halves();
    const { before, inUpper } = this.split(length, (_, end) => rank < end);
    const upperLists = upper.lists(inUpper);
    const high = upper.unrank((rank - before) % upperLists, inUpper).map((key) => key + lower.size);
    return lower.unrank((rank - before) / upperLists, length - inUpper).concat(high);
  }

  private halves(): [Ranking, Ranking] {
    return [new Ranking((this.size + 1n) / 2n, this.repeats), new Ranking(this.size / 2n, this.repeats)];
  }

  /** The factor by which one more key multiplies the lists, before dividing by their length. */
  private growth(length: number): bigint {
    return this.size + BigInt(this.repeats ? length : -length);
  }

  /** Moves keys to the upper half until `isFound`, and counts the lists that have fewer there. */
  private split(length: number, isFound: (inUpper: number, end: bigint) => boolean) {
    const [lower, upper] = this.halves();
    let inUpper = this.repeats ? 0 : Math.max(0, length - Number(lower.size));
    let lists = lower.lists(length - inUpper) * upper.lists(inUpper);
    let before = 0n;
    for (; !isFound(inUpper, before + lists); inUpper++) {
      before += lists;
      lists *= upper.growth(inUpper) * BigInt(length - inUpper);
      lists /= lower.growth(length - inUpper - 1) * BigInt(inUpper + 1);
    }
    return { before, inUpper };
  }
}
