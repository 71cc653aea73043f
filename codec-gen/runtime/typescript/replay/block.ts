// Replays: what the writer and the reader of blocks share.

import { crcOf, littleEndian } from "./bits.js";
import { type AllLimits, type BlockMark, checkLimit } from "./limits.js";

export const HEAD_BLOCK = 1;
export const INPUTS_BLOCK = 2;
export const LAST_BLOCK = 3;
export const SNAPSHOT_BLOCK = 4;
export const START_BLOCK = 5;
/** From this kind on, a reader that does not know a block may play on without it. */
export const FIRST_SKIPPABLE = 0x80;
export const HASHES_BLOCK = 0x81;
export const SUMMARY_BLOCK = 0x82;

/** The magic bytes and the format version. */
export const FILE_START = [0x89, 0x42, 0x50, 0x52, 1];
export const FIRST_MARK: BlockMark = { bytes: 5, ticks: 0, blocks: 0, snapshots: 0, checksum: 0 };
export const MOST_HEADING_BYTES = 22;

/** The hash of the game's state after so many rows. */
export interface StateHash {
  readonly rows: number;
  readonly hash: bigint;
}

export function hasInputs(kind: number): boolean {
  return kind === INPUTS_BLOCK || kind === LAST_BLOCK;
}

export function checkBlockLength(limits: AllLimits, kind: number, length: number): void {
  // The tick in a start block takes at most 9 bytes.
  if (kind === START_BLOCK) checkLimit(limits, "snapshotBytes", length - 9);
  else checkLimit(limits, kind === SNAPSHOT_BLOCK ? "snapshotBytes" : "blockBytes", length);
}

/** The checksum of the block at `mark`, from its heading and payload. */
export function blockChecksum(mark: BlockMark, bytes: Uint8Array): number {
  return crcOf(bytes, crcOf([...littleEndian(mark.checksum, 4), ...littleEndian(mark.ticks, 8)]));
}

export function markAfter(mark: BlockMark, kind: number, ticks: number, bytes: number, checksum = 0): BlockMark {
  const snapshots = mark.snapshots + +(kind === SNAPSHOT_BLOCK);
  return { bytes: mark.bytes + bytes, ticks: mark.ticks + ticks, blocks: mark.blocks + 1, snapshots, checksum };
}
