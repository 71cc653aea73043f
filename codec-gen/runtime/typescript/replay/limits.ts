// Replays: checking the limits.

import type { ReplayLimits } from "./api.js";
import type { ReplayColumn } from "./column.js";
import { invalidInput, ReplayFailure } from "./faults.js";
import { bitsIn } from "./math.js";

export type AllLimits = Record<keyof ReplayLimits, number>;

/** A place between two blocks, and what the replay holds before it. */
export interface BlockMark {
  readonly bytes: number;
  readonly ticks: number;
  readonly blocks: number;
  readonly snapshots: number;
  readonly checksum: number;
}

export function allLimits(given: ReplayLimits = {}): AllLimits {
  const { ticks = 1e8, columns = 4096, blockBytes = 16 << 20, snapshotBytes = 256 << 20, work = Infinity } = given;
  const limits = { ticks, columns, blockBytes, snapshotBytes, work };
  if (!Object.values(limits).every((most) => most >= 0)) throw invalidInput("every limit must be a number, 0 or more");
  return limits;
}

export function checkLimit(limits: AllLimits, limit: keyof ReplayLimits, amount: number): void {
  if (amount <= limits[limit]) return;
  const message = `the replay passes the limit \`${limit}\` of ${limits[limit]}; if that is intended, raise it`;
  throw new ReplayFailure("LimitExceeded", message, { limit });
}

/** The work of a tick in which every column changes. */
export function tickWorkOf(columns: ReplayColumn[]): number {
  return columns.reduce((sum, { last }) => sum + (last <= 1n ? 1 : 4 + 2 * bitsIn(last)), 8);
}

export function checkWork(limits: AllLimits, tickWork: number, end: BlockMark): void {
  const others = 10 * end.blocks + (200 + tickWork) * end.snapshots + Math.floor(end.bytes / 4);
  checkLimit(limits, "work", end.ticks * tickWork + others);
}
