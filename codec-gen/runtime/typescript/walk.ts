// Between choices and an interval.

import { Exhausted, newerVersion, unknownVariant } from "./errors.js";
import type { Channel } from "./interval.js";
import type { Slot } from "./model.js";
import { nth } from "./nth.js";
import { compareNumbers, countUpTo } from "./order.js";
import type { RankedKeys, Step } from "./plan.js";
import { Ranking } from "./ranking.js";

export const DEFAULT_LIMIT = 10_000;
const MAX_WEIGHTED = 16_384;
const KEYS_PER_DIGIT = 8;

export function codeVersion(channel: Channel, known: bigint): bigint {
  const short = channel.even(known < 8n ? known : 0n, 8n);
  if (short !== 0n) return short;
  const long = channel.even(known, 128n);
  if (long < 8n) throw new Exhausted();
  return long;
}

/** The keys of one ranked list, once a model has asked for some of them. */
export interface AskedKeys {
  /** The keys that the list was said to hold, once for each copy. */
  taken: bigint[];
  /** The keys that it was said to hold no further copy of. */
  denied: Set<bigint>;
  /** The keys that no answer has taken, rising. A decoder does not know them yet. */
  rest: bigint[];
}

/** Answers that are held back from the channel until `close`. */
export interface Answers {
  answer(chance: number, known: boolean): boolean;
  close(): void;
}

/** A learned model at work on one value. */
export interface Predictor {
  readonly block: Answers;
  /** Codes the choice, or returns nothing if the choice is to be dense. */
  choice(slot: Slot, known: bigint): bigint | undefined;
  /** `sorted` are the keys of the list, unless they are being decoded. */
  keys(ranked: RankedKeys, length: number, sorted: bigint[]): AskedKeys;
  /** Moves past one use of `slot` with no bits. */
  pass(slot: Slot): void;
}

export interface CoderSetup {
  channel: Channel;
  predictor: Predictor | undefined;
  /** Whether every slot is dense, whatever its line says. */
  isPlain: boolean;
  limit: number;
  /** All the choices, when encoding. */
  known: bigint[] | undefined;
}

/** A section that reuses the model of the version `from`. */
export interface Inheritance {
  readonly from: number;
  /** `plan` is the dense plan of its own version, and `oldPlan` the modelled one of the version `from`. */
  coder(setup: CoderSetup, plan: Step[], oldPlan: Step[]): Coder;
}

/** Follows a plan through one value, in either direction. */
export class Coder {
  /** The choices so far. */
  readonly choices: bigint[] = [];
  private readonly channel: Channel;
  protected readonly predictor: Predictor | undefined;
  /** All the choices, when encoding. */
  private readonly known: bigint[] | undefined;
  private readonly uses = new Map<Slot, number>();
  /** The running sums of the weights of "same" and "changed". */
  private readonly changes: [number, number] = [1, 2];
  private weightedLeft: number;
  private keysLeft: number;

  constructor({ channel, predictor, isPlain, limit, known }: CoderSetup) {
    this.weightedLeft = isPlain ? 0 : MAX_WEIGHTED;
    this.predictor = predictor;
    this.channel = channel;
    this.known = known;
    this.keysLeft = Math.max(limit, DEFAULT_LIMIT) * KEYS_PER_DIGIT;
  }

  /** `indices` are those of the list elements that the steps are in. */
  walk(steps: Step[], indices: number[] = []): void {
    for (const step of steps) {
      if (step.type === "leaf") {
        this.choice(step.slot, indices);
      } else if (step.type === "list") {
        const length = typeof step.length === "number" ? step.length : Number(this.choice(step.length, indices));
        if (Array.isArray(step.keys)) this.elements(step.keys, length, indices);
        else this.ranked(step.keys, length, indices);
        this.elements(step.values, length, indices);
      } else {
        const tag = this.choice(step.slot, indices, step.type === "version");
        const arm = step.type === "word" && tag > 0n ? [] : step.arms.get(tag);
        if (!arm) {
          const path = indices.reduce((outer, index) => outer.replace("[]", `[${index}]`), step.path);
          if (step.type === "version" && tag > 0n) throw newerVersion(path, Number(tag), step.arms.size);
          throw step.type === "variant" && step.arms.size > 0 ? unknownVariant(path, tag) : new Exhausted();
        }
        this.walk(arm, indices);
      }
    }
  }

  /** It must follow the last choice. */
  finish(): void {
    this.predictor?.block.close();
  }

  /** Codes one choice, within the list elements at `_indices`. */
  protected coded(slot: Slot, known: bigint, _indices: number[], isVersion: boolean): bigint {
    const predicted = this.predictor?.choice(slot, known);
    return predicted ?? (isVersion ? codeVersion(this.channel, known) : this.byOdds(slot, known));
  }

  /** Codes `length` keys, which are `sorted` unless they are being decoded, and returns them in order. */
  protected codedKeys(ranked: RankedKeys, length: number, sorted: bigint[], _indices: number[]): bigint[] {
    const { slot, repeats } = ranked;
    const { taken, denied, rest } = this.predictor?.keys(ranked, length, sorted) ?? this.likely(slot, length, sorted);
    const ranking = new Ranking(slot.count, repeats);
    const lists = ranking.lists(length - taken.length, this.channel.maxBits);
    if (lists === 0n) throw new Exhausted();
    const rank = this.channel.even(ranking.rank(rest), lists);
    const others = this.known ? rest : ranking.unrank(rank, length - taken.length);
    if (others.some((key) => denied.has(key))) throw new Exhausted();
    return others.concat(taken).sort(compareNumbers);
  }

  /** Takes the model past one use of `slot`, with no bits. */
  protected pass(slot: Slot): void {
    if (this.predictor) this.predictor.pass(slot);
    else this.uses.set(slot, (this.uses.get(slot) ?? 0) + 1);
  }

  private elements(steps: Step[], length: number, indices: number[]): void {
    for (let index = 0; index < length && steps.length > 0; index++) this.walk(steps, [...indices, index]);
  }

  private choice(slot: Slot, indices: number[], isVersion = false): bigint {
    const index = this.coded(slot, this.known?.[this.choices.length] ?? 0n, indices, isVersion);
    this.choices.push(index);
    return index;
  }

  private byOdds(slot: Slot, known: bigint): bigint {
    if (this.weightedLeft > 0 && slot.count > 1n) {
      const use = this.uses.get(slot) ?? 0;
      const base = slot.base?.[use];
      if (base !== undefined) {
        this.uses.set(slot, use + 1);
        return this.changed(known !== base) ? this.unlisted(known, slot.count, [base]) : base;
      }
      if (slot.weights) {
        const { listed, ends } = slot.weights;
        const place = Math.max(countUpTo(listed, known) - 1, 0);
        const outcome = this.weighted(listed[place] === known ? place : listed.length, ends);
        return listed[outcome] ?? this.unlisted(known, slot.count, listed);
      }
    }
    return this.channel.even(known, slot.count);
  }

  /** An even choice among the indices that are not `listed`. */
  private unlisted(known: bigint, count: bigint, listed: bigint[]): bigint {
    const below = BigInt(countUpTo(listed, known));
    const rank = this.channel.even(known - below, count - BigInt(listed.length));
    return listed.reduce((index, skipped) => (skipped <= index ? index + 1n : index), rank);
  }

  private weighted(known: number, ends: number[]): number {
    this.weightedLeft--;
    return this.channel.weighted(known, ends);
  }

  private changed(known: boolean): boolean {
    const outcome = this.weighted(Number(known), this.changes);
    if (outcome === 0) this.changes[0]++;
    this.changes[1]++;
    return outcome === 1;
  }

  /** Asks for the keys that the slot's line lists. */
  private likely(slot: Slot, length: number, sorted: bigint[]): AskedKeys {
    let next = 0;
    const passed: bigint[] = [];
    const taken: bigint[] = [];
    const denied = new Set<bigint>();
    for (const { key, ends } of slot.keys ?? []) {
      if (taken.length === length || this.weightedLeft === 0) break;
      if (denied.has(key)) continue;
      // The known keys and the listed ones both rise, so one pass matches them.
      while (next < sorted.length && nth(sorted, next) < key) passed.push(nth(sorted, next++));
      const lacks = sorted[next] !== key;
      if (!lacks) next++;
      const isAbsent = ends.length > 0 ? this.weighted(Number(lacks), ends) === 1 : this.changed(lacks);
      if (isAbsent) denied.add(key);
      else taken.push(key);
    }
    return { taken, denied, rest: passed.concat(sorted.slice(next)) };
  }

  private ranked(ranked: RankedKeys, length: number, indices: number[]): void {
    const { slot, digits } = ranked;
    this.keysLeft -= length;
    if (this.keysLeft < 0) throw new Exhausted();
    const sorted = this.knownKeys(digits, length);
    for (const key of this.codedKeys(ranked, length, sorted, indices)) {
      let unit = slot.count;
      for (const count of digits) {
        unit /= count;
        this.choices.push((key / unit) % count);
      }
    }
  }

  private knownKeys(digits: bigint[], length: number): bigint[] {
    const { known } = this;
    if (!known) return [];
    let position = this.choices.length;
    return Array.from({ length }, () => digits.reduce((key, count) => key * count + nth(known, position++), 0n));
  }
}
