// Runs the commands of `Driver.cs` that TypeScript has, on the compiled runtime.

import { readFileSync } from "node:fs";
import { ReplayError, UPLOAD_LIMITS } from "./replay/api.js";
import { crcOf, littleEndian } from "./replay/bits.js";
import { SNAPSHOT_BLOCK, SUMMARY_BLOCK } from "./replay/block.js";
import { BlockReader } from "./replay/block-reader.js";
import { amountsOf } from "./replay/column.js";
import { reducedRate } from "./replay/head.js";
import { AxisCarry, KeyState, PressLatch } from "./replay/keys.js";
import { RowReader } from "./replay/row-reader.js";
import { RowWriter } from "./replay/row-writer.js";
import { findReplayCode, replayFromCode, replayToBare, replayToCode } from "./replay/sharing.js";

const NAMED_ALPHABETS = {
  "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ": "base36",
  "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz": "base62",
  "0123456789ABCDEFGHJKMNPQRSTVWXYZ": "crockford",
};
const [key, latch, carry] = [new KeyState(), new PressLatch(), new AxisCarry()];
let limits;
let pieces = [];
let writer;
let amounts;
let reader;

const file = () => Buffer.concat(pieces);
const bytesOf = (digits) => Buffer.from(digits, "hex");
const hex = (bytes) => (bytes ? Buffer.from(bytes).toString("hex").toUpperCase() : "none");
const shown = ({ tick, snapshot }) => `${tick} ${hex(snapshot)}`;
const optionsOf = (custom, groups, limit) => ({
  alphabet: NAMED_ALPHABETS[custom] ?? { custom },
  groups: +groups,
  limit: +limit,
});

function kindOf(error) {
  if (!(error instanceof ReplayError)) throw error;
  if (error.kind === "Desync") return `Desync(${error.lastGood ?? "none"} ${error.firstBad})`;
  const detail = error.limit?.replace(/./, (first) => first.toUpperCase()) ?? error.cause?.kind;
  return detail ? `${error.kind}(${detail})` : error.kind;
}

function columnsOf(words) {
  const parts = words.filter((word) => word.includes(":")).map((word) => word.split(":"));
  return parts.map(([name, lowest, last]) => ({
    name: `${bytesOf(name)}`,
    lowest: BigInt(lowest),
    last: BigInt(last),
  }));
}

/** Starts a table without types. */
function write(ticks, seconds, ...words) {
  const columns = columnsOf(words);
  const shapes = columns.flatMap(({ lowest, last }) => [0x76, ...littleEndian(last, 16), ...littleEndian(lowest, 16)]);
  const fingerprint = crcOf([0, 0, ...shapes, 0x68]) & 0xffffff;
  const rate = reducedRate({ ticks: +ticks, seconds: +seconds });
  pieces = [];
  amounts = columns.map(amountsOf);
  const onFlush = (bytes) => pieces.push(bytes);
  writer = new RowWriter({ rate, version: 1, pins: [], fingerprint, header: [] }, columns, { limits, onFlush });
}

/** The given columns stand in for a frame type, which only a bare replay needs. */
function open(...words) {
  const blocks = new BlockReader(file(), limits);
  reader = new RowReader(blocks, blocks.head.columns ?? columnsOf(words));
}

/** How many rows play, their CRC, and the error that ends them. */
function drain() {
  let [ticks, crc, problem] = [0, 0, "none"];
  try {
    open();
    reader.start();
    for (let row = reader.next(); row; row = reader.next()) {
      ticks++;
      crc = crcOf(new Uint8Array(BigUint64Array.from(row, BigInt).buffer), crc);
    }
  } catch (error) {
    problem = kindOf(error);
  }
  return `${ticks} ${crc} ${problem}`;
}

function moveCarry(method, digits) {
  carry[method](bytesOf(digits).readFloatLE());
  return hex(new Uint8Array(Float32Array.of(carry.pending).buffer));
}

const commands = {
  limits(...most) {
    const [ticks, columns, blockBytes, snapshotBytes, work] = most.map(Number);
    limits = most[0] === "uploads" ? UPLOAD_LIMITS : { ticks, columns, blockBytes, snapshotBytes, work };
  },
  load(digits) {
    pieces = [bytesOf(digits)];
  },
  bytes: () => hex(file()),

  write,
  interval(ticks) {
    writer.interval = ticks === "none" ? Infinity : +ticks;
  },
  "start-from": (tick, state) => writer.startFrom(+tick, bytesOf(state)),
  row: (...cells) => writer.row(amounts.map((amount, at) => amount(cells[at]))),
  hash: (hash) => writer.checkpoint(BigInt(hash)),
  snapshot: (state) => writer.extra(SNAPSHOT_BLOCK, bytesOf(state)),
  summary: (payload) => writer.extra(SUMMARY_BLOCK, bytesOf(payload)),
  flush: () => writer.flush(),
  finish: () => (Buffer.from(writer.finish()).equals(file()) ? "ok" : "another file"),
  // A game flushes where Rust and C# drop the recorder, and a recorder that has stopped writes nothing.
  dispose: () => (writer.stopped ? "ok" : writer.flush()),

  open,
  drain,
  next: () => reader.next()?.join(" ") ?? "end",
  start: () => shown(reader.start()),
  seek: (tick) => shown(reader.seek(+tick)),
  range: () => `${reader.firstTick()}..${reader.endTick()}`,
  tick: () => reader.tick,
  verify: (hash) => reader.verify(() => BigInt(hash)),
  "stored-hash": () => reader.storedHash() ?? "none",
  // Rust has the summary only after the last row.
  "stored-summary"() {
    reader.advance();
    return hex(reader.rowsLeft === 0 && reader.summary());
  },

  bare: () => hex(replayToBare(file(), limits)),
  "to-code": (...given) => replayToCode(file(), optionsOf(...given), limits),
  "from-code": (...given) => hex(replayFromCode(`${bytesOf(given[3])}`, optionsOf(...given))),
  "find-code": (...given) => findReplayCode(`${bytesOf(given[3])}`, optionsOf(...given)),

  key(isDown) {
    key.update(isDown === "true");
    const states = {
      AtRest: key.isAtRest,
      JustPressed: key.justPressed,
      [`Held(${key.ticksDown})`]: key.isHeld,
      JustReleased: key.justReleased,
    };
    return Object.keys(states)
      .filter((name) => states[name])
      .join("");
  },
  "latch-set": (isDown) => latch.set(isDown === "true"),
  "latch-press": () => latch.press(),
  "latch-tick": () => latch.tick(),
  "carry-add": (digits) => moveCarry("add", digits),
  "carry-spend": (digits) => moveCarry("spend", digits),
};

function answer(line) {
  const [command, ...given] = line.split(" ");
  try {
    return commands[command](...given) ?? "ok";
  } catch (error) {
    return kindOf(error);
  }
}

console.log(readFileSync(0, "utf8").split("\n").map(answer).join("\n"));
