// Learned models: which values came under the same context, in the stored samples or in this code.

/** The mass of one entry of a table. */
export const ENTRY_MASS = 16;
const MAX_SAMPLES = 4096;
const NO_OWNERS = /* @__PURE__ */ new Uint16Array(0);

/** The entries of one context, with equal ones counted together. */
export class Histogram {
  /** Each value less the base, rising. */
  offsets: number[] = [];
  /** The mass before each offset, and then that of all. Any further numbers are unused. */
  readonly sums = [0];
  /** The sample of each entry, if the entries come from the stored samples. */
  owners = NO_OWNERS;
  /** The index of the offset with the most mass, and of two such the lower. */
  mode = 0;

  massOf(start: number, end: number): number {
    return (this.sums[end] ?? 0) - (this.sums[start] ?? 0);
  }

  /** The first index from `start` to `end` whose offset is above `limit`. */
  firstAbove(limit: number, start = 0, end = this.offsets.length): number {
    const { offsets } = this;
    let first = start;
    for (let most = end; first < most; ) {
      const middle = (first + most) >> 1;
      if ((offsets[middle] ?? 0) <= limit) first = middle + 1;
      else most = middle;
    }
    return first;
  }

  /** Adds `mass` at `offset`, or takes it away if it is negative. */
  change(offset: number, mass: number): void {
    const { offsets, sums } = this;
    const at = this.firstAbove(offset - 1);
    if (at === offsets.length || offsets[at] !== offset) {
      for (let later = offsets.length; later >= at; later--) sums[later + 1] = sums[later] ?? 0;
      for (let later = offsets.length; later > at; later--) offsets[later] = offsets[later - 1] ?? 0;
      offsets[at] = offset;
    }
    for (let later = at + 1; later <= offsets.length; later++) sums[later] = (sums[later] ?? 0) + mass;
    if (this.massOf(at, at + 1) === 0) {
      offsets.splice(at, 1);
      sums.splice(at, 1);
    }
    this.findMode();
  }

  findMode(): void {
    const { offsets, sums } = this;
    for (let at = 0, most = -1; at < offsets.length; at++) {
      const mass = (sums[at + 1] ?? 0) - (sums[at] ?? 0);
      if (mass <= most) continue;
      this.mode = at;
      most = mass;
    }
  }
}

export const NO_ENTRIES = /* @__PURE__ */ new Histogram();

/** An entry is its context, its offset, its sample, and where the entry before it in its bucket ends. */
const ENTRY_NUMBERS = 4;

/**
 * The entries of the stored samples. A context is a hash, so its top bits name a bucket that few others share.
 * A bucket is sorted when a code first needs it, which keeps loading quick.
 */
export class Counts {
  private entries = new Int32Array(16 * ENTRY_NUMBERS);
  private end = 0;
  /** For each bucket, where its last entry ends, or 0 once it is sorted. */
  private buckets = new Int32Array(0);
  private shift = 0;
  private readonly contexts = new Map<number, Histogram>();

  add(context: number, offset: number, sample: number): void {
    const { end } = this;
    if (end === this.entries.length) {
      const more = new Int32Array(2 * end);
      more.set(this.entries);
      this.entries = more;
    }
    this.entries[end] = context;
    this.entries[end + 1] = offset;
    this.entries[end + 2] = sample;
    this.end += ENTRY_NUMBERS;
  }

  find(context: number): Histogram {
    if (this.buckets.length === 0) this.fillBuckets();
    const bucket = context >>> this.shift;
    if (this.buckets[bucket] !== 0) this.sort(bucket);
    return this.contexts.get(context) ?? NO_ENTRIES;
  }

  private fillBuckets(): void {
    const { entries } = this;
    this.shift = Math.clz32((this.end / ENTRY_NUMBERS / 4) | 1);
    this.buckets = new Int32Array(2 ** (32 - this.shift));
    for (let at = 0; at < this.end; at += ENTRY_NUMBERS) {
      const bucket = (entries[at] ?? 0) >>> this.shift;
      entries[at + 3] = this.buckets[bucket] ?? 0;
      this.buckets[bucket] = at + ENTRY_NUMBERS;
    }
  }

  private sort(bucket: number): void {
    const { entries } = this;
    const groups = new Map<number, number[]>();
    for (let end = this.buckets[bucket] ?? 0; end > 0; end = entries[end - 1] ?? 0) {
      const context = entries[end - ENTRY_NUMBERS] ?? 0;
      const group = groups.get(context);
      if (group) group.push(end);
      else groups.set(context, [end]);
    }
    groups.forEach(this.addHistogram, this);
    this.buckets[bucket] = 0;
  }

  /** `ends` are where the entries of `context` end. */
  private addHistogram(ends: number[], context: number): void {
    const { entries } = this;
    const sorted = new Float64Array(ends.length);
    for (let at = 0; at < ends.length; at++) {
      const end = ends[at] ?? 0;
      sorted[at] = (entries[end - 3] ?? 0) * MAX_SAMPLES + (entries[end - 2] ?? 0);
    }
    sorted.sort();
    const histogram = new Histogram();
    const { offsets, sums } = histogram;
    histogram.owners = new Uint16Array(sorted.length);
    for (let at = 0; at < sorted.length; at++) {
      const entry = sorted[at] ?? 0;
      const offset = Math.floor(entry / MAX_SAMPLES) | 0;
      if (at === 0 || offsets[offsets.length - 1] !== offset) offsets.push(offset);
      histogram.owners[at] = entry & (MAX_SAMPLES - 1);
      sums[offsets.length] = (at + 1) * ENTRY_MASS;
    }
    histogram.findMode();
    this.contexts.set(context, histogram);
  }
}

/** The entries of a column's last values in this code. */
export class Recent {
  private readonly contexts = new Map<number, Histogram>();
  private readonly keep: number;
  /** The histogram and the offset of each entry, in a ring whose oldest entry is at `next`. */
  private readonly histograms: Histogram[] = [];
  private readonly offsets: number[] = [];
  private next = 0;

  constructor(keep: number) {
    this.keep = keep;
  }

  /** Adds an entry to a histogram that `find` gave. */
  add(histogram: Histogram, offset: number): void {
    const { histograms, offsets, next } = this;
    histogram.change(offset, ENTRY_MASS);
    if (next < offsets.length) histograms[next]?.change(offsets[next] ?? 0, -ENTRY_MASS);
    histograms[next] = histogram;
    offsets[next] = offset;
    this.next = (next + 1) % this.keep;
  }

  find(context: number): Histogram {
    let histogram = this.contexts.get(context);
    if (!histogram) {
      histogram = new Histogram();
      this.contexts.set(context, histogram);
    }
    return histogram;
  }
}
