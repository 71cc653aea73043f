// Replays: reading blocks in turn, within the limits.

import type { ReplayError, ReplayLimits } from "./api.js";
import { type BareReplay, readBare, startsBare } from "./bare.js";
import { BitReader, crcOf } from "./bits.js";
import {
  blockChecksum,
  checkBlockLength,
  FILE_START,
  FIRST_MARK,
  FIRST_SKIPPABLE,
  HEAD_BLOCK,
  hasInputs,
  LAST_BLOCK,
  MOST_HEADING_BYTES,
  markAfter,
  SNAPSHOT_BLOCK,
  START_BLOCK,
  type StateHash,
  SUMMARY_BLOCK,
} from "./block.js";
import type { ReplayColumn } from "./column.js";
import { damagedAfter, ReplayFailure, requireBytes, tooNew } from "./faults.js";
import { type ClipStart, type ReplayHead, readClipStart, readColumns, readHead } from "./head.js";
import { type AllLimits, allLimits, type BlockMark, checkLimit, checkWork, tickWorkOf } from "./limits.js";

export interface ReplayBlock {
  readonly kind: number;
  readonly ticks: number;
  readonly payload: Uint8Array;
  readonly end: BlockMark;
}

/** The hashes in a block that follows so many rows. */
export function hashesIn(payload: Uint8Array, rowsBefore: number): StateHash[] {
  const hashes: StateHash[] = [];
  const reader = new BitReader(payload);
  for (let rows = BigInt(rowsBefore); reader.bytesLeft > 0; ) {
    rows += reader.number();
    hashes.push({ rows: Number(rows), hash: reader.bits(64) });
    if (reader.hasFailed || rows >> 64n) throw damagedAfter(rowsBefore, "its hashes make no sense");
  }
  return hashes;
}

/** A replay in either form. It has no position, so playback and seeking cannot disturb each other. */
export class BlockReader {
  readonly limits: AllLimits;
  readonly head: ReplayHead;
  readonly bare: BareReplay | undefined;
  /** In a bare replay, this is its end. */
  readonly afterHead: BlockMark;
  private readonly bytes: Uint8Array;
  private tickWork = tickWorkOf([]);
  private opened: { start: ClipStart | undefined; mark: BlockMark } | undefined;

  constructor(bytes: Uint8Array, limits?: ReplayLimits) {
    this.bytes = requireBytes(bytes, "a replay");
    this.limits = allLimits(limits);
    if (startsBare(bytes)) {
      this.bare = readBare(bytes, this.limits);
      this.head = this.bare.head;
      this.afterHead = { ...FIRST_MARK, bytes: bytes.length, ticks: this.bare.ticks };
      this.opened = { start: this.bare.start, mark: this.afterHead };
    } else {
      if (bytes.length === 0 || bytes.subarray(0, 4).some((byte, at) => byte !== FILE_START[at])) {
        throw new ReplayFailure("NotAReplay", "this is not a replay; check that it is the right file");
      }
      const version = bytes[4] ?? 1;
      if (version !== 1)
        throw version ? tooNew(`its format is version ${version}`) : damagedAfter(0, "it has no version");
      const { payload, end } = this.blockAt(FIRST_MARK);
      const reader = new BitReader(payload);
      this.head = { ...readHead(reader), columns: readColumns(reader, this.limits) };
      this.afterHead = end;
    }
    this.setColumns(this.head.columns ?? []);
  }

  /** Counts work by these columns from now on. A bare replay has no blocks to come, so all its work is checked here. */
  setColumns(columns: ReplayColumn[]): void {
    this.tickWork = tickWorkOf(columns);
    checkWork(this.limits, this.tickWork, this.afterHead);
  }

  /** The start state, and the place after it. A faulty one is never passed, so no clip plays without it. */
  beginning(): { start: ClipStart | undefined; mark: BlockMark } {
    if (!this.opened) {
      const block = this.headingAt(this.afterHead).kind === START_BLOCK ? this.blockAt(this.afterHead) : undefined;
      const start = block && readClipStart(new BitReader(block.payload), this.limits);
      this.opened = { start, mark: block?.end ?? this.afterHead };
    }
    return this.opened;
  }

  headingAt(mark: BlockMark): { kind: number; ticks: number; from: number; to: number } {
    const { bytes, limits } = this;
    let check = mark.bytes + 1;
    for (let numbers = 0; numbers < 2 && check < mark.bytes + MOST_HEADING_BYTES - 1; check++) {
      if ((bytes[check] ?? 0) < 128) numbers++;
    }
    if (check >= bytes.length) throw this.unfinished(mark);
    const fields = bytes.subarray(mark.bytes, check);
    const reader = new BitReader(fields);
    const [kind, ticks, length] = [reader.small(8), Number(reader.number()), Number(reader.number())];
    if (reader.hasFailed || bytes[check] !== (crcOf(fields) & 255)) {
      throw damagedAfter(mark.ticks, "the start of a block fails its check");
    }
    checkLimit(limits, "ticks", mark.ticks + ticks);
    checkBlockLength(limits, kind, length);
    const to = check + 1 + length;
    checkWork(limits, this.tickWork, markAfter(mark, kind, ticks, to + 4 - mark.bytes));
    return { kind, ticks, from: check + 1, to };
  }

  /** The block at `mark`. To step over it without its checksum, as seeking does, `verifies` is false. */
  blockAt(mark: BlockMark, verifies = true): ReplayBlock {
    const { bytes } = this;
    const { kind, ticks, from, to } = this.headingAt(mark);
    const isFirst = mark.blocks === 0;
    if (isFirst && (kind !== HEAD_BLOCK || ticks > 0)) throw damagedAfter(0, "its first block is no head");
    if (to + 4 > bytes.length) throw this.unfinished(mark);
    const checksum = Number(new BitReader(bytes.subarray(to)).bits(32));
    const objection = isFirst ? undefined : this.objection(mark, kind, ticks);
    // Only a sound block shows that the replay is too new, and not damaged.
    if ((verifies || objection) && checksum !== blockChecksum(mark, bytes.subarray(mark.bytes, to))) {
      throw damagedAfter(mark.ticks, "a block is altered, missing or repeated");
    }
    if (objection) throw objection;
    const end = markAfter(mark, kind, ticks, to + 4 - mark.bytes, checksum);
    return { kind, ticks, payload: bytes.subarray(from, to), end };
  }

  /** Checks that nothing follows the last block. */
  requireEnd(mark: BlockMark): void {
    if (mark.bytes < this.bytes.length) throw damagedAfter(mark.ticks, "more data follows its end");
  }

  /** Verifies each block of a file in turn, and decodes none. */
  survey(visit: (block: ReplayBlock) => void): void {
    let { mark } = this.beginning();
    for (let hasEnded = false; !hasEnded; ) {
      const block = this.blockAt(mark);
      visit(block);
      mark = block.end;
      hasEnded = block.kind === LAST_BLOCK;
    }
    this.requireEnd(mark);
  }

  /** Why playback can neither use nor skip a block after the head. */
  private objection(mark: BlockMark, kind: number, ticks: number): ReplayError | undefined {
    if (hasInputs(kind)) return undefined;
    const isMisplaced = kind === HEAD_BLOCK || (kind === START_BLOCK && mark.blocks > 1);
    if (!isMisplaced && kind !== SNAPSHOT_BLOCK && kind !== START_BLOCK && kind < FIRST_SKIPPABLE) {
      return tooNew(`after ${mark.ticks} ticks it has a block of kind ${kind}`);
    }
    return isMisplaced || ticks > 0 ? damagedAfter(mark.ticks, "a block is out of place") : undefined;
  }

  private unfinished({ ticks }: BlockMark): ReplayError {
    return new ReplayFailure("Unfinished", `the replay was cut short after ${ticks} ticks; only those can be played`);
  }
}

/** The summary that stands after `block`. One that ticks follow does not count. */
export function summaryAfter(block: ReplayBlock, before: Uint8Array | undefined): Uint8Array | undefined {
  return block.kind === SUMMARY_BLOCK ? block.payload : block.ticks > 0 ? undefined : before;
}
