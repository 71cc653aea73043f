// Replays: options and the error.

import type { CodeError } from "../code-error.js";

/** The most that a replay may hold. The defaults suit a player's own files, and `UPLOAD_LIMITS` suits other people's. */
export interface ReplayLimits {
  /** Ticks in the replay. The default is over four days at 240 Hz. */
  readonly ticks?: number | undefined;
  /** Columns in a frame: one for each number, and for each element that a list can hold. */
  readonly columns?: number | undefined;
  /** Bytes in a block other than a snapshot, and in a whole bare replay. */
  readonly blockBytes?: number | undefined;
  /** Bytes in a snapshot or in a clip's start state. */
  readonly snapshotBytes?: number | undefined;
  /** The work of decoding the whole replay, counted as if every column changed in every tick. The default is no limit. */
  readonly work?: number | undefined;
}

/** Limits for replays from strangers. At 60 Hz they allow 78 minutes of six keys, or 11 minutes of a game pad. */
export const UPLOAD_LIMITS: ReplayLimits = { blockBytes: 1_048_576, snapshotBytes: 16_777_216, work: 4_000_000 };

/** So many ticks in every so many seconds, such as 60000 and 1001 for 59.94 Hz. */
export interface ReplayRate {
  readonly ticks: number;
  readonly seconds: number;
}

/** How a replay is recorded. */
export interface RecordOptions {
  /** The ticks per second. The default is 60. */
  readonly rate?: number | ReplayRate | undefined;
  /** What the replay must stay within. Its players need the same limits. */
  readonly limits?: ReplayLimits | undefined;
  /** The ticks between two blocks. The default is 10 seconds of game time, and `Infinity` gives the smallest file. */
  readonly flushInterval?: number | undefined;
  /** Is given each new piece of the file. The pieces so far always make a replay that plays. */
  readonly onFlush?: ((bytes: Uint8Array) => void) | undefined;
}

/** Where playback starts, or goes on after a seek. */
export interface ReplayResume {
  /** The tick of the next frame. */
  readonly tick: number;
  /** The game's state before that frame. If there is none, start a new game. */
  readonly snapshot: Uint8Array | undefined;
}

/** What went wrong with a replay. They are named as in Rust's `ErrorKind`. Later releases may add more. */
export type ReplayErrorKind =
  | "NotAReplay"
  | "TooNew"
  | "Unfinished"
  | "Damaged"
  | "WrongType"
  | "LimitExceeded"
  | "Desync"
  | "Codec"
  | "InvalidInput"
  | "Io"
  | "StartStateNeeded";

/** A failure to record or play back. The message says where it happened and what to do. */
export abstract class ReplayError extends Error {
  override readonly name = "ReplayError";
  /** What went wrong. */
  abstract readonly kind: ReplayErrorKind;
  /** With `LimitExceeded`: which limit. */
  declare readonly limit?: keyof ReplayLimits;
  /** With `Desync`: the last tick at which the hashes matched, if any has since the start or the last seek. */
  declare readonly lastGood?: number;
  /** With `Desync`: the tick at which the hashes differ. */
  declare readonly firstBad?: number;
  /** With `Codec`: what is wrong with the value or the code. */
  declare readonly cause?: CodeError;
}
