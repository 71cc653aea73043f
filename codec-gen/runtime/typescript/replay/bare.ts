// Replays: the bare form, which is one checksummed piece with no description of the columns.

import { BitReader, BitWriter, crcOf, joinedBytes, littleEndian } from "./bits.js";
import { FIRST_SKIPPABLE, START_BLOCK, SUMMARY_BLOCK } from "./block.js";
import { damagedHead, ReplayFailure, tooNew } from "./faults.js";
import { type ClipStart, clipStartBytes, type ReplayHead, readClipStart, readHead, writeHead } from "./head.js";
import { type AllLimits, checkLimit } from "./limits.js";

/** The first byte is this plus the format version, from 1 to 15. */
const BARE_TAG = 0xb0;

export interface BareReplay {
  readonly head: ReplayHead;
  readonly ticks: number;
  readonly start: ClipStart | undefined;
  readonly summary: Uint8Array | undefined;
  readonly inputs: Uint8Array;
}

export function startsBare([first = 0]: Uint8Array): boolean {
  return first > BARE_TAG && first < BARE_TAG + 16;
}

/** Whether the bytes are a bare replay of any format version, with a checksum that holds. */
export function isSoundBare(bytes: Uint8Array): boolean {
  if (bytes.length < 5 || !startsBare(bytes)) return false;
  return Number(new BitReader(bytes.subarray(-4)).bits(32)) === crcOf(bytes.subarray(0, -4));
}

export function readBare(bytes: Uint8Array, limits: AllLimits): BareReplay {
  checkLimit(limits, "blockBytes", bytes.length);
  if (!isSoundBare(bytes)) throw new ReplayFailure("Damaged", "the replay is damaged or cut short; get another copy");
  const reader = new BitReader(bytes.subarray(0, -4));
  const version = reader.small(8) - BARE_TAG;
  if (version > 2) throw tooNew(`its format is version ${version}`);
  const ticks = Number(reader.number(128));
  checkLimit(limits, "ticks", ticks);
  const head = readHead(reader);
  let start: ClipStart | undefined;
  let summary: Uint8Array | undefined;
  for (
    let previous = 0, kind = version === 2 ? reader.small(8) : 0;
    kind > 0;
    previous = kind, kind = reader.small(8)
  ) {
    const payload = reader.counted();
    if (reader.hasFailed || kind <= previous) throw damagedHead();
    if (kind === START_BLOCK) start = readClipStart(new BitReader(payload), limits);
    else if (kind === SUMMARY_BLOCK) summary = payload;
    else if (kind < FIRST_SKIPPABLE) throw tooNew(`it has a part of kind ${kind}`);
  }
  if (reader.hasFailed) throw damagedHead();
  return { head, ticks, start, summary, inputs: reader.rest };
}

export function bareBytes({ head, ticks, start, summary, inputs }: BareReplay): Uint8Array {
  const writer = writeHead(new BitWriter().bits(BARE_TAG + (start || summary ? 2 : 1), 8).number(ticks), head);
  if (start) writer.bits(START_BLOCK, 8).counted(clipStartBytes(start));
  if (summary) writer.bits(SUMMARY_BLOCK, 8).counted(summary);
  if (start || summary) writer.bits(0, 8);
  return joinedBytes([writer.bytes, inputs, littleEndian(crcOf(inputs, crcOf(writer.bytes)), 4)]);
}
