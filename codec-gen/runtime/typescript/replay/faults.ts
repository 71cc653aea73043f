// Replays: failures that several parts report.

import { CodeError } from "../code-error.js";
import { ReplayError, type ReplayErrorKind } from "./api.js";

/** Only the runtime makes a `ReplayError`, so its constructor is no part of the API. */
export class ReplayFailure extends ReplayError {
  readonly kind: ReplayErrorKind;

  constructor(kind: ReplayErrorKind, message: string, details?: object) {
    super(message);
    this.kind = kind;
    Object.assign(this, details);
  }
}

export function damagedAfter(ticks: number, problem: string): ReplayError {
  return new ReplayFailure("Damaged", `the replay is damaged after ${ticks} ticks: ${problem}; get another copy`);
}

export function damagedHead(): ReplayError {
  return damagedAfter(0, "its head makes no sense");
}

export function tooNew(what: string): ReplayError {
  return new ReplayFailure("TooNew", `the replay is too new: ${what}; update to play it`);
}

export function invalidInput(message: string): ReplayError {
  return new ReplayFailure("InvalidInput", message);
}

/** A `CodeError` as a `ReplayError` that starts with `place`. Any other error stays as it is. */
export function inReplay(place: string, cause: unknown): unknown {
  if (!(cause instanceof CodeError)) return cause;
  return new ReplayFailure("Codec", place === "" ? cause.message : `${place}: ${cause.message}`, { cause });
}

/** Runs `action`, and returns its failure if the replay is cut or damaged. */
export function faultOf(action: () => void): ReplayError | undefined {
  try {
    action();
    return undefined;
  } catch (error) {
    if (error instanceof ReplayError && (error.kind === "Unfinished" || error.kind === "Damaged")) return error;
    throw error;
  }
}

export function requireBytes(bytes: Uint8Array, what: string): Uint8Array {
  if (ArrayBuffer.isView(bytes) && bytes.BYTES_PER_ELEMENT === 1) return bytes;
  throw invalidInput(`${what} must be a Uint8Array; wrap an ArrayBuffer in one`);
}

export function requireTick(tick: number): void {
  if (!Number.isSafeInteger(tick) || tick < 0) throw invalidInput(`${tick} is no tick; give a whole number, 0 or more`);
}

/** A game's hash as 64 bits. A negative one counts in two's complement. */
export function hashBits(hash: bigint | number): bigint {
  if (typeof hash === "bigint" || Number.isInteger(hash)) return BigInt.asUintN(64, BigInt(hash));
  throw invalidInput(`${hash} is no hash; give a whole number or a bigint`);
}
