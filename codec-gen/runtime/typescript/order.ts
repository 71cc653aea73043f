// The order of choices.

import { nth } from "./nth.js";

export function compareNumbers(a: bigint, b: bigint): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

/** The order of sorted collections: the first choice that differs decides. */
export function compareChoices(a: bigint[], b: bigint[]): number {
  const first = a.findIndex((choice, index) => index < b.length && choice !== b[index]);
  return first < 0 ? a.length - b.length : compareNumbers(nth(a, first), nth(b, first));
}
