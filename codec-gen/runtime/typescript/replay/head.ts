// Replays: what a replay says before its first tick.

import { utf8Bytes } from "../leaves.js";
import type { ReplayRate } from "./api.js";
import { type BitReader, BitWriter, joinedBytes } from "./bits.js";
import type { ReplayColumn } from "./column.js";
import { damagedHead, invalidInput } from "./faults.js";
import { type AllLimits, checkLimit } from "./limits.js";
import { bitsIn, TWO_TO_32 } from "./math.js";

export interface ReplayHead {
  readonly rate: ReplayRate;
  readonly version: number;
  readonly pins: bigint[];
  readonly fingerprint: number;
  /** The game's header, as it is stored. */
  readonly header: Uint8Array;
  /** A bare replay has none. */
  columns?: ReplayColumn[];
}

/** The state that a clip starts from, and the tick of the original run at which it was taken. */
export interface ClipStart {
  readonly tick: bigint;
  readonly state: Uint8Array;
}

/** The rate bytes above 240 stand for these rates, times 1000/1001. */
const NTSC_RATES = [24, 30, 48, 60, 120, 240];
/** A name of only these takes 6 bits a character, each as its place here plus 1. */
const NAME_CHARACTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
const BUTTON_COLUMN: ReplayColumn = { name: "", lowest: 0n, last: 1n };

export function reducedRate(rate: number | ReplayRate): ReplayRate {
  const { ticks, seconds } = typeof rate === "number" ? { ticks: rate, seconds: 1 } : rate;
  if (![ticks, seconds].every((part) => Number.isInteger(part) && part > 0 && part < TWO_TO_32)) {
    throw invalidInput(`${ticks}/${seconds} is no tick rate; give \`{ ticks, seconds }\` as whole numbers above 0`);
  }
  const divisor = (a: number, b: number): number => (b === 0 ? a : divisor(b, a % b));
  return { ticks: ticks / divisor(ticks, seconds), seconds: seconds / divisor(ticks, seconds) };
}

/** Reads the part that both forms have. */
export function readHead(reader: BitReader): ReplayHead {
  const short = reader.small(8);
  const ticks = short > 240 ? 1000 * (NTSC_RATES[short - 241] ?? 0) : short || Number(reader.number(32));
  const seconds = short > 240 ? 1001 : short ? 1 : Number(reader.number(32));
  const version = reader.small(7);
  const pins = Array.from({ length: reader.small(1) && reader.count() }, () => reader.number());
  const fingerprint = Number(reader.bits(24));
  const header = reader.counted();
  if (reader.hasFailed || !ticks || !seconds || !version) throw damagedHead();
  return { rate: reducedRate({ ticks, seconds }), version, pins, fingerprint, header };
}

/** Writes the part that both forms have. */
export function writeHead(writer: BitWriter, { rate, version, pins, fingerprint, header }: ReplayHead): BitWriter {
  const ntsc = rate.seconds === 1001 ? NTSC_RATES.indexOf(rate.ticks / 1000) : -1;
  const short = ntsc >= 0 ? 241 + ntsc : rate.seconds === 1 && rate.ticks <= 240 ? rate.ticks : 0;
  writer.bits(short, 8);
  if (!short) writer.number(rate.ticks).number(rate.seconds);
  writer.bits(version, 7).bits(+(pins.length > 0), 1);
  if (pins.length > 0) writer.number(pins.length);
  for (const pin of pins) writer.number(pin);
  return writer.bits(fingerprint, 24).counted(header);
}

function wholeInteger(isSigned: boolean, width: number): ReplayColumn {
  const count = 1n << BigInt(width);
  return { name: "", lowest: isSigned ? -count / 2n : 0n, last: count - 1n };
}

export function writeColumns(writer: BitWriter, columns: ReplayColumn[]): BitWriter {
  writer.number(columns.length);
  let before = BUTTON_COLUMN;
  for (const column of columns) {
    const { name, lowest, last } = column;
    const codes = [...name].map((character) => NAME_CHARACTERS.indexOf(character) + 1);
    if (codes.includes(0)) writer.bits(0, 1).counted(utf8Bytes(name, "").map(Number));
    else for (const [at, code] of [1, ...codes, 0].entries()) writer.bits(code, at === 0 ? 1 : 6);
    const width = Math.max(bitsIn(last), 1);
    const ranges = [BUTTON_COLUMN, before, wholeInteger(lowest < 0n, width), column];
    const form = ranges.findIndex((range) => range.lowest === lowest && range.last === last);
    writer.bits(form, 2);
    if (form === 2) writer.bits(+(lowest < 0n), 1).bits(width - 1, 6);
    if (form === 3)
      for (const end of [lowest, lowest + last]) writer.bits(+(end < 0n), 1).number(end < 0n ? ~end : end);
    if (form > 0) before = column;
  }
  return writer;
}

function readName(reader: BitReader): string {
  let name = "";
  if (reader.small(1)) {
    for (let code = reader.small(6); code > 0; code = reader.small(6)) name += NAME_CHARACTERS.charAt(code - 1);
    return name;
  }
  for (const byte of reader.counted()) name += `%${byte.toString(16).padStart(2, "0")}`;
  try {
    return decodeURIComponent(name);
  } catch {
    throw damagedHead();
  }
}

export function readColumns(reader: BitReader, limits: AllLimits): ReplayColumn[] {
  const count = Number(reader.number(128));
  checkLimit(limits, "columns", count);
  const end = () => (reader.small(1) ? ~reader.number(127) : reader.number(127));
  const columns: ReplayColumn[] = [];
  for (let before = BUTTON_COLUMN; columns.length < count && !reader.hasFailed; ) {
    const name = readName(reader);
    const form = reader.small(2);
    if (form === 2) before = wholeInteger(reader.small(1) === 1, reader.small(6) + 1);
    if (form === 3) {
      const lowest = end();
      before = { name, lowest, last: end() - lowest };
      if (before.last >> 64n) throw damagedHead();
    }
    columns.push({ ...(form === 0 ? BUTTON_COLUMN : before), name });
  }
  if (!reader.endsHere()) throw damagedHead();
  return columns;
}

export function readClipStart(reader: BitReader, limits: AllLimits): ClipStart {
  const tick = reader.number(63);
  if (reader.hasFailed) throw damagedHead();
  checkLimit(limits, "snapshotBytes", reader.bytesLeft);
  return { tick, state: reader.rest };
}

export function clipStartBytes({ tick, state }: ClipStart): Uint8Array {
  return joinedBytes([new BitWriter().number(tick).bytes, state]);
}
