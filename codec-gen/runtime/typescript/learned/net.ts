// Learned models: a small network, which turns what the tables say into one chance.

import { chanceOf } from "./logs.js";

const WEIGHT_SHIFT = 9;
const WEIGHT_OFFSET = 2048;
const MAX_UNIT = 8191;
/** Units are summed this many at a time, so their number is filled up with units that weigh nothing. */
const LANES = 4;

/** About half of the inputs are the same as in the question before, so a net keeps its sums and adds what changed. */
export class Net {
  /** For each input in turn, its weight in each unit. Last come the weights of the units in the result. */
  private readonly weights: Int32Array;
  /** The inputs of the last question, and each unit's sum of them. */
  private readonly seen: Int32Array;
  private readonly sums: Int32Array;
  /** Room for a pair of numbers for each input that has changed: where its weights start, and the change. */
  private readonly changes: Int32Array;

  constructor(digits: Uint8Array, inputs: number) {
    const rows = inputs + 1;
    const units = Math.ceil(digits.length / 2 / rows / LANES) * LANES;
    this.weights = new Int32Array(rows * units);
    for (let at = 0; at < digits.length / 2; at++) {
      const weight = 64 * (digits[2 * at] ?? 0) + (digits[2 * at + 1] ?? 0) - WEIGHT_OFFSET;
      this.weights[(at % rows) * units + Math.floor(at / rows)] = weight;
    }
    this.seen = new Int32Array(inputs);
    this.sums = new Int32Array(units);
    this.changes = new Int32Array(2 * inputs);
  }

  /** The chance of yes. */
  chance(inputs: Int32Array): number {
    const { weights, seen, sums, changes } = this;
    let end = 0;
    for (let input = 0; input < seen.length; input++) {
      const change = (inputs[input] ?? 0) - (seen[input] ?? 0);
      seen[input] = inputs[input] ?? 0;
      changes[end] = input * sums.length;
      changes[end + 1] = change;
      // This adds 2 unless the change is 0. A branch would often be mispredicted.
      end += ((change | (0 - change)) >> 31) & 2;
    }
    for (let unit = 0; unit < sums.length; unit += LANES) this.addChanges(unit, end);
    let lean = 0;
    // The first unit passes negative sums too.
    for (let unit = 0, lowest = -MAX_UNIT; unit < sums.length; unit++, lowest = 0) {
      const signal = Math.max(Math.min((sums[unit] ?? 0) >> WEIGHT_SHIFT, MAX_UNIT), lowest);
      lean += Math.imul(weights[seen.length * sums.length + unit] ?? 0, signal);
    }
    return chanceOf(lean >> WEIGHT_SHIFT);
  }

  /** Adds the changes before `end` to the sums of `LANES` units. */
  private addChanges(unit: number, end: number): void {
    const { weights, sums, changes } = this;
    let a = sums[unit] ?? 0;
    let b = sums[unit + 1] ?? 0;
    let c = sums[unit + 2] ?? 0;
    let d = sums[unit + 3] ?? 0;
    for (let at = 0; at < end; at += 2) {
      const first = ((changes[at] ?? 0) + unit) | 0;
      const change = changes[at + 1] ?? 0;
      a = (a + Math.imul(weights[first] ?? 0, change)) | 0;
      b = (b + Math.imul(weights[first + 1] ?? 0, change)) | 0;
      c = (c + Math.imul(weights[first + 2] ?? 0, change)) | 0;
      d = (d + Math.imul(weights[first + 3] ?? 0, change)) | 0;
    }
    sums[unit] = a;
    sums[unit + 1] = b;
    sums[unit + 2] = c;
    sums[unit + 3] = d;
  }
}
