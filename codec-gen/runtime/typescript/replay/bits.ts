// Replays: fields of bits, least significant first, and their checksum.

const CRC_REMAINDERS = /* @__PURE__ */ Int32Array.from({ length: 256 }, (_, first) => {
  let remainder = first;
  for (let bit = 0; bit < 8; bit++) remainder = (remainder >>> 1) ^ (remainder & 1 ? 0xedb88320 : 0);
  return remainder;
});

/** The CRC-32 of zlib, for `bytes` that follow those whose CRC is `before`. */
export function crcOf(bytes: ArrayLike<number>, before = 0): number {
  let crc = ~before;
  for (let at = 0; at < bytes.length; at++)
    crc = (CRC_REMAINDERS[(crc ^ (bytes[at] as number)) & 255] as number) ^ (crc >>> 8);
  return ~crc >>> 0;
}

export function littleEndian(value: bigint | number, length: number): number[] {
  return Array.from({ length }, (_, at) => Number((BigInt(value) >> BigInt(8 * at)) & 255n));
}

export function joinedBytes(pieces: ArrayLike<number>[]): Uint8Array {
  const whole = new Uint8Array(pieces.reduce((sum, piece) => sum + piece.length, 0));
  let at = 0;
  for (const piece of pieces) {
    whole.set(piece, at);
    at += piece.length;
  }
  return whole;
}

export class BitWriter {
  readonly bytes: number[] = [];
  /** The bits that the last byte has room for. */
  private free = 0;

  /** Writes the low `count` bits of `value`. */
  bits(value: bigint | number, count: number): this {
    let rest = BigInt(value);
    for (let left = count; left > 0; left -= 8, rest >>= 8n) this.small(Number(rest & 255n), Math.min(left, 8));
    return this;
  }

  number(value: bigint | number): this {
    let rest = BigInt(value);
    for (; rest > 127n; rest >>= 7n) this.bits(rest | 128n, 8);
    return this.bits(rest, 8);
  }

  counted(bytes: ArrayLike<number>): this {
    this.number(bytes.length);
    for (let at = 0; at < bytes.length; at++) this.small(bytes[at] as number, 8);
    return this;
  }

  private small(value: number, count: number): void {
    const { bytes, free } = this;
    const own = value & ((1 << count) - 1);
    if (free > 0) (bytes[bytes.length - 1] as number) |= (own << (8 - free)) & 255;
    if (count > free) bytes.push(own >> free);
    this.free = (free - count) & 7;
  }
}

/** Reads zeros once the bits have ended or made no sense, so a caller checks `hasFailed` only at the end and in loops. */
export class BitReader {
  hasFailed = false;
  private readonly bytes: Uint8Array;
  private position = 0;

  constructor(bytes: Uint8Array) {
    this.bytes = bytes;
  }

  /** The bytes that have not been touched. */
  get rest(): Uint8Array {
    return this.bytes.subarray(Math.ceil(this.position / 8));
  }

  get bytesLeft(): number {
    return this.bytes.length - Math.ceil(this.position / 8);
  }

  /** Reads at most 8 bits. */
  small(count: number): number {
    const { bytes, position } = this;
    if (position + count > 8 * bytes.length) this.hasFailed = true;
    if (this.hasFailed) return 0;
    this.position += count;
    const at = Math.floor(position / 8);
    return (((bytes[at] ?? 0) | ((bytes[at + 1] ?? 0) << 8)) >> (position & 7)) & ((1 << count) - 1);
  }

  bits(count: number): bigint {
    let value = 0n;
    for (let done = 0; done < count; done += 8) value |= BigInt(this.small(Math.min(count - done, 8))) << BigInt(done);
    return value;
  }

  /** A number in its shortest form, of at most `width` bits. */
  number(width = 64): bigint {
    let value = 0n;
    for (let shift = 0; shift < width; shift += 7) {
      const group = this.small(8);
      value |= BigInt(group & 127) << BigInt(shift);
      if (group > 127) continue;
      if ((group > 0 || shift === 0) && value >> BigInt(width) === 0n) return value;
      break;
    }
    this.hasFailed = true;
    return 0n;
  }

  /** A number of things that each take a byte at least. */
  count(): number {
    const count = Number(this.number());
    if (count > this.bytesLeft) this.hasFailed = true;
    return this.hasFailed ? 0 : count;
  }

  counted(): Uint8Array {
    return new Uint8Array(this.count()).map(() => this.small(8));
  }

  /** Whether all was sound, and only zero padding is left. */
  endsHere(): boolean {
    return this.small(-this.position & 7) === 0 && !this.hasFailed && this.bytesLeft === 0;
  }
}
