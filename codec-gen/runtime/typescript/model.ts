// Slots, with the odds that a model gives them.

import type { CodeError } from "./code-error.js";
import { Failure } from "./errors.js";
import { nth } from "./nth.js";

/** A place where a choice is made. */
export interface Slot {
  count: bigint;
  /** For a branch, the outcomes whose slots have lines in the model. */
  cases?: bigint[];
  base?: bigint[];
  /** The weights have one more entry than the listed indices, unless all are listed. */
  weights?: { listed: bigint[]; weights: bigint[] };
  keys?: { key: bigint; weights: bigint[] }[];
}

export function invalidModel(): CodeError {
  const message = "the model does not fit its version; export the schema file and generate this file again";
  return new Failure("InvalidModel", "", message);
}

export function parseLine(line: string): Slot {
  const [, last = "", cases = "", odds, rest = ""] =
    /^[^ ]+ 0\.\.=(\d+)(?: cases([ \d]*?))?(?: ([a-z]+)(.*))?$/.exec(line) ?? [];
  const words = (text: string) => text.split(" ").filter((word) => word !== "");
  const entries = words(rest).map((word) => word.split(/[:/]/));
  const firsts = entries.flatMap(([first = ""]) => (first === "other" ? [] : [BigInt(first)]));
  const weights = entries.map((entry) => entry.slice(1).map(BigInt));
  const slot: Slot = { count: BigInt(last) + 1n, cases: words(cases).map(BigInt) };
  if (odds === "base") slot.base = firsts;
  if (odds === "weights") slot.weights = { listed: firsts, weights: weights.flat() };
  if (odds === "keys") slot.keys = firsts.map((key, index) => ({ key, weights: nth(weights, index) }));
  return slot;
}
