// Replays: finding the value that an axis changes to.

import type { ModelColumn } from "./column.js";
import {
  type Amount,
  amountLog,
  bitsIn,
  clamped,
  fade,
  limitedOdds,
  ModelHash,
  magnitude,
  Nearest,
  quotient,
  shiftOf,
  sided,
  signOf,
} from "./math.js";
import type { InputMixer } from "./mixer.js";

const MOST_VOTES = 64;
/** The 14 measures of a move, each raised by 128, fill 5 words of three lanes of 10 bits. A sixth word is their sum. */
const MEASURE_WORDS = 6;
/** The ninth bit of every lane. */
const LANE_GUARDS = 0x10040100;

/** What the columns before the present one have done in this tick, and what all axes share. */
export class TickContext {
  readonly byValues = new ModelHash();
  readonly bySigns = new ModelHash();
  nearby = 0;
  /** The neighbour on the left. */
  leftSize: Amount = 0;
  leftSpeed: Amount = 0;
  readonly distances = new Uint8Array(512);
  readonly nearest = new Nearest();
}

function scaledMeasure(x: Amount | bigint, weight: number): number {
  const size = x < 0 ? -x : x;
  const log = amountLog(typeof size === "number" ? 1 + 3 * size : 1n + 3n * size);
  return (signOf(x as Amount) * ((log * weight) >> 10)) | 0;
}

/** Keeps the lanes of a difference that have not borrowed their guard. */
function positiveLanes(differences: number): number {
  const guards = differences & LANE_GUARDS;
  return differences & (guards - (guards >> 8));
}

/** The values that past moves vote for. */
class AxisVotes {
  count = 0;
  inside = 0;
  outside = 0;
  private readonly values: Amount[] = [];
  private readonly weights = new Int32Array(MOST_VOTES);

  add(value: Amount, weight: number): void {
    this.values[this.count] = value;
    this.weights[this.count++] = weight;
  }

  weigh(low: Amount, high: Amount): void {
    const { values, weights, count } = this;
    let all = 0;
    let inside = 0;
    for (let at = 0; at < count; at++) {
      const value = values[at] as Amount;
      all += weights[at] as number;
      inside += (weights[at] as number) * (+(value >= low) & +(value <= high));
    }
    this.inside = inside;
    this.outside = all - inside;
  }

  keep(low: Amount, high: Amount, inside: boolean): void {
    const { values, weights, count } = this;
    let kept = 0;
    for (let at = 0; at < count; at++) {
      const value = values[at] as Amount;
      values[kept] = value;
      weights[kept] = weights[at] as number;
      kept += (+(value >= low) & +(value <= high)) ^ +!inside;
    }
    this.count = kept;
  }
}

/** Where an axis is heading, and how widely it may miss that, in 16ths of a step. */
class AxisGuess {
  error: Amount;
  private centre: Amount;
  private spread: Amount;
  private readonly one: Amount;
  private readonly three: Amount;
  private readonly eight: Amount;
  private readonly sixteen: Amount;

  constructor({ amount }: ModelColumn) {
    this.error = this.centre = this.spread = amount(0);
    this.one = amount(1);
    this.three = amount(3);
    this.eight = amount(8);
    this.sixteen = amount(16);
  }

  aim(centre: Amount, leeway: Amount): void {
    this.centre = centre;
    this.spread = this.eight + quotient(this.error * this.three, this.eight) + leeway;
  }

  learn(to: Amount): void {
    this.error += quotient((this.sixteen * magnitude(to - this.centre) - this.error) * this.three, this.eight);
  }

  mass(low: Amount, high: Amount): number {
    const width = this.sixteen * (high - low + this.one);
    const near = this.sixteen * magnitude(clamped(this.centre, low, high) - this.centre) + this.spread;
    return amountLog(width) - amountLog(near) - amountLog(near + width);
  }
}

/** One axis, with its past moves. All values here are multiplied by the axis's side. */
export class AxisSearch {
  private readonly axis: ModelColumn;
  private readonly number: number;
  private readonly mixer: InputMixer;
  private readonly tick: TickContext;
  /** The moves are a ring, in which the oldest is at `next` once the ring is full. */
  private readonly measures: Int32Array;
  private readonly froms: Amount[] = [];
  private readonly tos: Amount[] = [];
  private readonly room: number;
  private next = 0;
  private readonly now = new Int32Array(MEASURE_WORDS);
  private readonly valueVotes = new AxisVotes();
  private readonly stepVotes = new AxisVotes();
  private readonly bySpeed: AxisGuess;
  private readonly byTrend: AxisGuess;
  private readonly node = new ModelHash();
  private readonly hash = new ModelHash();
  /** The value to write, and the ends of the two spans of the present question. */
  private target: Amount;
  private yesLow: Amount;
  private yesHigh: Amount;
  private noLow: Amount;
  private noHigh: Amount;

  constructor(axis: ModelColumn, number: number, axes: number, mixer: InputMixer, tick: TickContext) {
    this.axis = axis;
    this.number = number;
    this.mixer = mixer;
    this.tick = tick;
    this.room = clamped(Math.floor(16384 / axes), 1, 512);
    this.measures = new Int32Array(this.room * MEASURE_WORDS);
    this.bySpeed = new AxisGuess(axis);
    this.byTrend = new AxisGuess(axis);
    this.target = this.yesLow = this.yesHigh = this.noLow = this.noHigh = axis.zero;
  }

  /** Codes the new value of the axis, and returns it. A decoder ignores `known`. */
  code(known: Amount): Amount {
    const { axis, bySpeed, byTrend } = this;
    const { side, size: from, outward: speed, zero, rest, last } = axis;
    const low = side < 0 ? rest - last : zero - rest;
    const high = low + last;
    this.target = sided(known, side);
    this.measure();
    this.vote(from, low, high);
    const gain = speed ? speed - sided(axis.stepBefore, side) : zero;
    bySpeed.aim(clamped(from + speed, low, high), clamped(magnitude(speed), zero, bySpeed.error));
    byTrend.aim(clamped(from + speed + gain, low, high), zero);
    const to = this.search(from, low, high);
    bySpeed.learn(to);
    byTrend.learn(to);
    if (this.next === this.room) this.next = 0;
    this.measures.set(this.now, this.next * MEASURE_WORDS);
    this.froms[this.next] = from;
    this.tos[this.next++] = to;
    return sided(to, side);
  }

  private measure(): void {
    const { axis, tick } = this;
    const { side, size, right, peak } = axis;
    const bits = tick.bySigns.high >>> 28;
    const share = peak ? Number(quotient(size * axis.amount(32), peak)) : 0;
    this.now[5] = 0;
    this.put(0, scaledMeasure(size, 16), side * scaledMeasure(axis.step, 24), side * scaledMeasure(axis.stepBefore, 7));
    this.put(
      1,
      scaledMeasure(Math.min(axis.age, 16), 54),
      scaledMeasure(tick.leftSize, 9),
      scaledMeasure(tick.leftSpeed, 13),
    );
    this.put(2, scaledMeasure(right?.size ?? 0, 16), scaledMeasure(right?.outward ?? 0, 13), share);
    this.put(3, side < 0 ? 4 : 0, 3 * (bits & 1), 3 * ((bits >> 1) & 1));
    this.put(4, 3 * ((bits >> 2) & 1), 3 * (bits >> 3), 0);
  }

  private put(word: number, first: number, second: number, third: number): void {
    const a = clamped(first + 128, 0, 255);
    const b = clamped(second + 128, 0, 255);
    const c = clamped(third + 128, 0, 255);
    this.now[word] = a | (b << 10) | (c << 20);
    (this.now[5] as number) += a + b + c;
  }

  /** Writes the distance of each move, oldest first, and returns the least. */
  private compare(): number {
    const { measures, now } = this;
    const { distances } = this.tick;
    const a = (now[0] as number) | LANE_GUARDS;
    const b = (now[1] as number) | LANE_GUARDS;
    const c = (now[2] as number) | LANE_GUARDS;
    const d = (now[3] as number) | LANE_GUARDS;
    const e = (now[4] as number) | LANE_GUARDS;
    const sum = now[5] as number;
    const count = this.tos.length;
    let least = 255;
    for (let place = 0, at = this.next * MEASURE_WORDS; place < count; place++, at += MEASURE_WORDS) {
      if (at === count * MEASURE_WORDS) at = 0;
      // The last two words hold only small measures, so no lane overflows.
      const lanes =
        positiveLanes(a - (measures[at] as number)) +
        positiveLanes(b - (measures[at + 1] as number)) +
        positiveLanes(c - (measures[at + 2] as number)) +
        positiveLanes(d - (measures[at + 3] as number)) +
        positiveLanes(e - (measures[at + 4] as number));
      // A sum of absolute differences is twice the sum of the positive ones, less the plain sum.
      const whole = 2 * ((lanes & 1023) + ((lanes >> 10) & 1023) + (lanes >> 20)) - sum + (measures[at + 5] as number);
      const distance = (whole | ((255 - whole) >> 31)) & 255;
      distances[place] = distance;
      if (distance < least) least = distance;
    }
    return least;
  }

  private vote(from: Amount, low: Amount, high: Amount): void {
    const { valueVotes, stepVotes, tos } = this;
    const { distances, nearest } = this.tick;
    const least = this.compare();
    nearest.pick(distances, 0, tos.length, Math.min(255, least + 48), MOST_VOTES);
    valueVotes.count = stepVotes.count = 0;
    for (let at = 0; at < nearest.count; at++) {
      const place = nearest.places[at] as number;
      const move = place + this.next - (place + this.next < tos.length ? 0 : tos.length);
      const to = tos[move] as Amount;
      const distance = 32 * (distances[place] as number) - 22 * least;
      if (to !== from && to >= low && to <= high) valueVotes.add(to, fade(distance));
      const stepped = clamped(from + to - (this.froms[move] as Amount), low, high);
      if (stepped !== from) stepVotes.add(stepped, fade((distance * 3) >> 1));
    }
  }

  private search(from: Amount, low: Amount, high: Amount): Amount {
    const { node, mixer } = this;
    const { zero, amount } = this.axis;
    const one = amount(1);
    const outs = high - from;
    const ins = from - low - (from ? one : zero);
    this.spans(zero, zero, low, high);
    if (from && (!(outs + ins) || this.ask(0, node.start(0)))) return zero;
    this.spans(from + one, high, low, from - one);
    const isOut = !ins || (outs > 0 && this.ask(1, node.start(1)));

    let few = one;
    let most = isOut ? outs : ins;
    while (few + few <= most) {
      this.split(isOut, few, few + few, most);
      if (this.ask(few === one ? 2 : 3, node.start(+isOut).mixAmount(few).mixAmount(few))) most = few + few - one;
      else few += few;
    }
    let isLower = false;
    for (let depth = 0, width = few; few < most; depth++) {
      while (width > most - few) width /= one + one;
      this.split(isOut, few, few + width, most);
      if (depth >= 4 && this.valueVotes.count + this.stepVotes.count === 0) {
        mixer.context(mixer.detail, node.start(this.number).mixAmount(width).mix(+isLower));
        isLower = mixer.decide(
          mixer.detail,
          this.number,
          0,
          limitedOdds(this.odds(this.bySpeed)),
          this.isYes(this.target),
        );
      } else {
        isLower = this.ask(width === one ? 6 : depth === 0 ? 4 : 5, node.start(+isOut).mixAmount(few).mixAmount(width));
      }
      if (isLower) most = few + width - one;
      else few += width;
    }
    return this.after(isOut, few);
  }

  /** The value after a number of steps. Steps inward pass over 0. */
  private after(isOut: boolean, steps: Amount): Amount {
    const { size: from, amount } = this.axis;
    return isOut ? from + steps : from && steps >= from ? from - steps - amount(1) : from - steps;
  }

  /** Makes the counts of steps below `middle` the span for yes, and the others the span for no. */
  private split(isOut: boolean, few: Amount, middle: Amount, most: Amount): void {
    const first = this.after(isOut, few);
    const second = this.after(isOut, middle - this.axis.amount(1));
    const third = this.after(isOut, middle);
    const fourth = this.after(isOut, most);
    if (isOut) this.spans(first, second, third, fourth);
    else this.spans(second, first, fourth, third);
  }

  private spans(yesLow: Amount, yesHigh: Amount, noLow: Amount, noHigh: Amount): void {
    this.yesLow = yesLow;
    this.yesHigh = yesHigh;
    this.noLow = noLow;
    this.noHigh = noHigh;
  }

  private isYes(value: Amount): boolean {
    return value >= this.yesLow && value <= this.yesHigh;
  }

  private odds(guess: AxisGuess): number {
    return guess.mass(this.yesLow, this.yesHigh) - guess.mass(this.noLow, this.noHigh);
  }

  private ask(question: number, node: ModelHash): boolean {
    const { mixer, tick, hash, number, valueVotes: values, stepVotes: steps, yesLow, yesHigh, noLow, noHigh } = this;
    const { side, size: from, peak, zero, step } = this.axis;
    const { leftSize, leftSpeed } = tick;
    values.weigh(yesLow, yesHigh);
    steps.weigh(yesLow, yesHigh);
    const smooth = limitedOdds(this.odds(this.bySpeed));
    const voted = shiftOf(smooth, values.outside + steps.outside, values.inside + steps.inside, 40000);
    const prior = limitedOdds(smooth + (((voted * 13) / 16) | 0));
    mixer.hint(0, shiftOf(prior, values.outside, values.inside, 2000));
    mixer.hint(1, shiftOf(prior, steps.outside, steps.inside, 4000));
    mixer.hint(2, this.odds(this.byTrend) - prior);

    const kind = mixer.value;
    const previous = from - sided(step, side);
    const wasInNo = previous >= noLow && previous <= noHigh;
    mixer.context(kind, hash.start(number).mixHash(node));
    mixer.context(kind, hash.start(number).mixHash(tick.byValues).mixHash(node));
    hash.start(number).mix(bitsIn(from)).mix(bitsIn(leftSize));
    mixer.context(kind, hash.mix(signOf(leftSpeed) * bitsIn(leftSpeed)).mixHash(node));
    mixer.context(kind, hash.start(number).mix(tick.nearby).mix(side).mix(+!from).mixHash(node));
    hash.start(number).mixAmount(yesLow).mixAmount(yesHigh);
    mixer.context(kind, hash.mixAmount(noLow).mixAmount(noHigh).mixAmount(leftSize));
    hash.start(number).mix(question).mix(+this.isYes(previous));
    mixer.context(kind, hash.mix(+wasInNo).mix(+(yesLow === yesHigh)));
    hash.start(0).mix(+(magnitude(clamped(zero, yesLow, yesHigh)) > peak));
    mixer.context(kind, hash.mix(+(magnitude(clamped(zero, noLow, noHigh)) > peak)));

    const situation = question + (from ? 0 : 8) + (leftSpeed ? 16 : 0);
    const bit = mixer.decide(kind, number, situation, prior, this.isYes(this.target));
    values.keep(yesLow, yesHigh, bit);
    steps.keep(yesLow, yesHigh, bit);
    return bit;
  }
}
