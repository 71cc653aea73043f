// Inherited models: sets of indices.

/** A set that a line writes as `0-3 5 7-9`. */
export class Runs {
  /** How many indices it holds. */
  readonly size: bigint;
  private readonly runs: { first: bigint; size: bigint }[];

  constructor(text: string) {
    this.runs = text.split(" ").map((word) => {
      const [first = "", last = first] = word.split("-");
      return { first: BigInt(first), size: BigInt(last) - BigInt(first) + 1n };
    });
    this.size = this.runs.reduce((sum, run) => sum + run.size, 0n);
  }

  has(index: bigint): boolean {
    return this.runs.some(({ first, size }) => first <= index && index < first + size);
  }

  /** How many of its indices are below `index`. */
  below(index: bigint): bigint {
    let count = 0n;
    for (const { first, size } of this.runs) {
      if (first < index) count += index < first + size ? index - first : size;
    }
    return count;
  }

  /** The index in the set that has `rank`. */
  inside(rank: bigint): bigint {
    let rest = rank;
    for (const { first, size } of this.runs) {
      if (rest < size) return first + rest;
      rest -= size;
    }
    return rest;
  }

  /** The index outside the set that has `rank`. */
  outside(rank: bigint): bigint {
    return this.runs.reduce((index, { first, size }) => (first <= index ? index + size : index), rank);
  }
}
