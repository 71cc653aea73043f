// Replays: the range coder.

import { TWO_TO_32 } from "./math.js";

const MIN_RANGE = 0x1000000;
/** A true decision is read at most this many bytes past the end. */
const MAX_OVERRUN = 16;

/** Either direction of the coder, so that the model is written once for both. */
export interface RangeCoder {
  /** Codes a decision that is true with probability `p` / 65536, and returns it. A decoder ignores `bit`. */
  code(bit: boolean, p: number): boolean;
}

export class RangeEncoder implements RangeCoder {
  output: number[] = [];
  private range = TWO_TO_32 - 1;
  /** The four bytes that follow the output, and above them a carry into it. */
  private low = 0;
  private lengthAtTrue = 0;

  code(bit: boolean, p: number): boolean {
    const part = Math.floor((this.range * p) / 65536);
    if (bit) {
      this.lengthAtTrue = this.output.length;
      this.low += this.range - part;
    }
    for (this.range = bit ? part : this.range - part; this.range < MIN_RANGE; this.range *= 256) this.emit();
    return bit;
  }

  /** Returns the fewest bytes that decode to the same decisions, and starts afresh. */
  finish(): Uint8Array {
    const { output, low } = this;
    const whole = Math.ceil(low / TWO_TO_32) * TWO_TO_32;
    this.low = whole < low + this.range ? whole : Math.ceil(low / MIN_RANGE) * MIN_RANGE;
    this.emit();
    while (output[output.length - 1] === 0 && output.length > this.lengthAtTrue + 4 - MAX_OVERRUN) output.pop();
    this.output = [];
    this.range = TWO_TO_32 - 1;
    this.low = this.lengthAtTrue = 0;
    return Uint8Array.from(output);
  }

  private emit(): void {
    const { output, low } = this;
    for (let at = output.length - 1, carries = low >= TWO_TO_32; carries && at >= 0; at--) {
      output[at] = ((output[at] as number) + 1) & 255;
      carries = output[at] === 0;
    }
    output.push(low >>> 24);
    this.low = (low & 0xffffff) * 256;
  }
}

export class RangeDecoder implements RangeCoder {
  /** Whether a true decision came from further past the end than an encoder would leave it. */
  hasOverrun = false;
  input: Uint8Array = new Uint8Array();
  private range = TWO_TO_32 - 1;
  private offset = 0;
  private read = 0;

  restart(input: Uint8Array): void {
    this.input = input;
    this.range = TWO_TO_32 - 1;
    this.hasOverrun = false;
    for (this.read = 0; this.read < 4; ) this.shift();
  }

  code(_bit: boolean, p: number): boolean {
    const split = this.range - Math.floor((this.range * p) / 65536);
    const bit = this.offset >= split;
    if (bit) {
      this.hasOverrun = this.read - this.input.length > MAX_OVERRUN;
      this.offset -= split;
    }
    for (this.range = bit ? this.range - split : split; this.range < MIN_RANGE; this.range *= 256) this.shift();
    return bit;
  }

  private shift(): void {
    this.offset = ((this.offset << 8) | (this.input[this.read++] ?? 0)) >>> 0;
  }
}
