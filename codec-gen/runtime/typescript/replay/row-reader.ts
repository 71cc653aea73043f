// Replays: rows out of blocks.

import { ReplayError, type ReplayResume } from "./api.js";
import { HASHES_BLOCK, hasInputs, LAST_BLOCK, SNAPSHOT_BLOCK, START_BLOCK, type StateHash } from "./block.js";
import { type BlockReader, hashesIn, summaryAfter } from "./block-reader.js";
import type { ReplayColumn } from "./column.js";
import { damagedAfter, faultOf, hashBits, invalidInput, ReplayFailure, requireTick } from "./faults.js";
import type { ClipStart } from "./head.js";
import type { BlockMark } from "./limits.js";
import type { Amount } from "./math.js";
import { InputModel } from "./model.js";
import { RangeDecoder } from "./range-coder.js";

export class RowReader {
  /** Whether the latest row may differ from the one that was read before it. */
  hasChanged = true;
  private readonly blocks: BlockReader;
  private readonly decoder = new RangeDecoder();
  private model: InputModel;
  private isFresh = true;
  /** The start state, once it has been read. */
  private clip: ClipStart | undefined;
  private origin = 0;
  private hasGivenState = false;
  /** The end of the present block, and what comes there. */
  private mark: BlockMark;
  private upcoming: "block" | "end" | "nothing" = "block";
  /** What ended the blocks. It is thrown only after the ticks before it. */
  private failure: unknown;
  /** The rows from the start of the replay, and those left in the present block. */
  private rowsPlayed = 0;
  private rowsLeft = 0;
  /** The hashes that have been read. Those before `nextHash` are behind. */
  private hashes: StateHash[] = [];
  private nextHash = 0;
  private lastGood: number | undefined;
  /** A replay has no table of snapshots. They are found by stepping over the blocks once, as far as is asked for. */
  private readonly snapshots: BlockMark[] = [];
  private frontier: BlockMark;
  private hasSteppedToEnd: boolean;

  constructor(blocks: BlockReader, columns: ReplayColumn[]) {
    blocks.setColumns(columns);
    this.blocks = blocks;
    this.model = new InputModel(columns, this.decoder);
    this.mark = this.frontier = blocks.afterHead;
    this.hasSteppedToEnd = blocks.bare !== undefined;
    if (blocks.bare) this.begin();
    this.playFrom(this.mark);
  }

  /** The tick of the next row. A clip counts as its original run did, once its start state has been read. */
  get tick(): number {
    return this.origin + this.rowsPlayed;
  }

  firstTick(): number {
    faultOf(() => this.begin());
    return this.origin;
  }

  /** The tick after the last block that can be found. Playback reports any fault. */
  endTick(): number {
    faultOf(() => {
      this.begin();
      this.stepOver(Infinity);
    });
    return this.origin + this.frontier.ticks;
  }

  start(): ReplayResume {
    this.begin();
    if (this.rowsPlayed > 0) throw invalidInput("playback is past the start; use `seek` to go back");
    return this.given(0, this.clip?.state);
  }

  /** The next row, which the caller must not change. There is none at the end of a whole replay. */
  next(): Amount[] | undefined {
    this.requireState();
    if (this.rowsLeft === 0) {
      if (this.failure) throw this.failure;
      return undefined;
    }
    while ((this.hashes[this.nextHash]?.rows ?? Infinity) <= this.rowsPlayed) this.nextHash++;
    this.hasChanged = this.model.code() || this.isFresh;
    this.isFresh = false;
    if (this.decoder.hasOverrun) {
      this.rowsLeft = 0;
      this.upcoming = "nothing";
      this.failure = damagedAfter(this.rowsPlayed, "a block claims more ticks than its bytes hold");
      throw this.failure;
    }
    this.rowsLeft--;
    this.rowsPlayed++;
    return this.model.row;
  }

  /**
   * If one block holds all the rows, goes to the end and returns its bytes. Otherwise it stays at the start.
   * `check` can refuse the replay by the size of its first block.
   */
  loneBlock(check: (bytes: number) => void): Uint8Array | undefined {
    this.advance();
    const { rowsLeft: ticks, decoder } = this;
    const { input } = decoder;
    if (ticks === 0) return undefined;
    check(input.length);
    this.rowsPlayed = ticks;
    this.rowsLeft = 0;
    this.advance();
    // A block with over 1,000 ticks for each byte may be forged, which only decoding shows.
    if (this.rowsLeft === 0 && Math.floor(ticks / 1000) <= input.length) {
      if (this.failure) throw this.failure;
      return input;
    }
    this.playFrom(this.blocks.afterHead);
    return undefined;
  }

  storedHash(): bigint | undefined {
    this.advance();
    const next = this.hashes[this.nextHash];
    return next?.rows === this.rowsPlayed ? next.hash : undefined;
  }

  verify(hash: () => bigint | number): boolean {
    this.requireState();
    const stored = this.storedHash();
    if (stored === undefined) return false;
    const { tick, lastGood } = this;
    if (hashBits(hash()) !== stored) {
      const since = lastGood === undefined ? "no earlier hash was compared" : `it last matched at tick ${lastGood}`;
      const message =
        `desync: the game's state differs from the recording at tick ${tick}, and ${since}; ` +
        "look for what is not deterministic, or has changed, before that tick";
      throw new ReplayFailure("Desync", message, { lastGood, firstBad: tick });
    }
    this.lastGood = tick;
    return true;
  }

  /** The stored summary, unless a fault comes before it. */
  summary(): Uint8Array | undefined {
    const { blocks } = this;
    if (blocks.bare) return blocks.bare.summary;
    let summary: Uint8Array | undefined;
    faultOf(() =>
      blocks.survey((block) => {
        summary = summaryAfter(block, summary);
      }),
    );
    return summary;
  }

  /** Goes to the last snapshot at or before `tick`, or to the start. After a failure, the reader stays where it was. */
  seek(tick: number): ReplayResume {
    requireTick(tick);
    const { blocks } = this;
    let first = blocks.afterHead;
    try {
      first = this.begin();
    } catch (error) {
      // A replay with no sound block can still be at tick 0, and playback reports the fault.
      if (tick > 0 || this.isAtStartState()) throw error;
    }
    const rows = Math.max(0, tick - this.origin);
    this.stepOver(rows);
    if (this.frontier.ticks < rows) {
      throw invalidInput(`tick ${tick} is past the end; seek to ${this.origin + this.frontier.ticks} at most`);
    }
    const mark = this.snapshots.filter((each) => each.ticks <= rows).pop();
    const snapshot = mark && blocks.blockAt(mark);
    this.playFrom(snapshot?.end ?? first);
    return this.given(this.rowsPlayed, snapshot?.payload ?? this.clip?.state);
  }

  private isAtStartState(): boolean {
    try {
      return this.blocks.headingAt(this.blocks.afterHead).kind === START_BLOCK;
    } catch {
      return false;
    }
  }

  /** Reads the start state, and returns the place after it. */
  private begin(): BlockMark {
    const { start, mark } = this.blocks.beginning();
    this.clip = start;
    this.origin = Number(start?.tick ?? 0);
    return mark;
  }

  private given(rows: number, state: Uint8Array | undefined): ReplayResume {
    if (state) this.hasGivenState = true;
    return { tick: this.origin + rows, snapshot: state && new Uint8Array(state) };
  }

  private requireState(): void {
    this.advance();
    if (this.hasGivenState || !this.clip) return;
    const message = `the replay is a clip that starts at tick ${this.origin}; call \`start\`, and restore its state first`;
    throw new ReplayFailure("StartStateNeeded", message);
  }

  /** Finds every snapshot in so many rows and just after them, or all that there are. */
  private stepOver(rows: number): void {
    while (!this.hasSteppedToEnd && this.frontier.ticks <= rows) {
      try {
        const { kind, end } = this.blocks.blockAt(this.frontier, false);
        if (kind === SNAPSHOT_BLOCK) this.snapshots.push(this.frontier);
        this.hasSteppedToEnd = kind === LAST_BLOCK;
        this.frontier = end;
      } catch (error) {
        // What lies past the tick is for playback to report.
        if (this.frontier.ticks === rows) return;
        throw error;
      }
    }
  }

  private restartModel(): void {
    this.model = this.model.restarted();
    this.isFresh = true;
  }

  private playFrom(mark: BlockMark): void {
    const { bare } = this.blocks;
    this.restartModel();
    this.mark = mark;
    this.hashes = [];
    this.nextHash = 0;
    this.failure = this.lastGood = undefined;
    this.rowsPlayed = bare ? 0 : mark.ticks;
    this.rowsLeft = bare?.ticks ?? 0;
    this.upcoming = bare ? "nothing" : "block";
    if (bare) this.decoder.restart(bare.inputs);
  }

  /** Reads blocks up to the next tick or the end. */
  private advance(): void {
    while (this.rowsLeft === 0 && this.upcoming !== "nothing") {
      try {
        this.readBlock();
      } catch (error) {
        if (!(error instanceof ReplayError)) throw error;
        this.upcoming = "nothing";
        this.failure = error;
      }
    }
  }

  private readBlock(): void {
    if (this.upcoming === "end") {
      this.upcoming = "nothing";
      this.blocks.requireEnd(this.mark);
      return;
    }
    const { kind, ticks, payload, end } = this.blocks.blockAt(this.mark.blocks === 1 ? this.begin() : this.mark);
    this.mark = end;
    if (kind === HASHES_BLOCK) {
      if (this.nextHash === this.hashes.length) this.hashes.length = this.nextHash = 0;
      for (const hash of hashesIn(payload, this.rowsPlayed)) this.hashes.push(hash);
    }
    if (kind === SNAPSHOT_BLOCK) this.restartModel();
    if (kind === LAST_BLOCK) this.upcoming = "end";
    if (!hasInputs(kind)) return;
    this.rowsLeft = ticks;
    this.decoder.restart(payload);
  }
}
