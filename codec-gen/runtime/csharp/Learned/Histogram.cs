// Learned models: which values came under the same context, in the stored samples or in this code.

namespace RootCodeRuntime
{
    using global::System;
    using global::System.Collections.Generic;
    using global::System.Runtime.CompilerServices;
    using global::System.Threading;

    /// <summary>The entries of one context, with equal ones counted together.</summary>
    internal sealed class Histogram
    {
        /// <summary>The mass of one entry.</summary>
        public const int EntryMass = 16;

        public static readonly Histogram Empty = new Histogram();

        /// <summary>For the entries of the stored samples: the sample of each, their context's low bits, and their bucket's next histogram.</summary>
        public int[] Owners;
        public int Context;
        public Histogram Next;
        /// <summary>Each value less the base, rising. Only the first Count are in use.</summary>
        public int[] Offsets;
        /// <summary>The mass before each offset, and then that of all.</summary>
        public int[] Sums;
        public int Count;
        /// <summary>The index of the offset with the most mass, and of two such the lower.</summary>
        public int Mode;

        public Histogram(int capacity = 1)
        {
            Offsets = new int[capacity];
            Sums = new int[capacity + 1];
        }

        /// <summary>The first index from start to end whose offset is above the limit.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public int FirstAbove(int limit, int start, int end)
        {
            var offsets = Offsets;
            while (start < end)
            {
                var middle = (start + end) >> 1;
                if (offsets[middle] <= limit) start = middle + 1;
                else end = middle;
            }
            return start;
        }

        /// <summary>Adds mass at an offset, or takes it away if it is negative.</summary>
        public void Change(int offset, int mass)
        {
            var at = FirstAbove(offset - 1, 0, Count);
            if (at == Count || Offsets[at] != offset)
            {
                if (Count == Offsets.Length)
                {
                    Array.Resize(ref Offsets, 2 * Count);
                    Array.Resize(ref Sums, 2 * Count + 1);
                }
                MoveRest(at, at + 1);
                Offsets[at] = offset;
            }
            for (var later = at + 1; later <= Count; later++) Sums[later] += mass;
            if (Sums[at] == Sums[at + 1]) MoveRest(at + 1, at);
            FindMode();
        }

        private void MoveRest(int from, int to)
        {
            if (from < Count) Array.Copy(Offsets, from, Offsets, to, Count - from);
            if (from < Count) Array.Copy(Sums, from, Sums, to, Count - from + 1);
            else Sums[to] = Sums[from];
            Count += to - from;
        }

        public void FindMode()
        {
            var sums = Sums;
            for (int at = 0, most = -1; at < Count; at++)
            {
                var mass = sums[at + 1] - sums[at];
                if (mass <= most) continue;
                Mode = at;
                most = mass;
            }
        }
    }

    /// <summary>
    /// The entries of the stored samples. A context is a hash, so its top bits name a bucket that few others share.
    /// A bucket is sorted when a code first needs it, which keeps loading quick.
    /// </summary>
    internal sealed class Counts
    {
        private const int SampleBits = 12;
        private const int OffsetBits = 27;
        /// <summary>This is added to an offset to make it positive.</summary>
        private const int Raise = 1 << (OffsetBits - 1);
        /// <summary>A key has no room for the top bits of its context, so at least these name its bucket.</summary>
        private const int MinBucketBits = 8;

        /// <summary>Each entry as one number, which sorts the entries of a bucket by context and then by offset.</summary>
        private long[] keys = new long[0];
        /// <summary>For each entry its context. After Finish, the number of the entry before it in its bucket, from 1, or else 0.</summary>
        private int[] links = new int[0];
        private int count, shift;
        /// <summary>For each bucket, the number of its last entry, and the first of its histograms once they are made.</summary>
        private int[] lasts;
        private Histogram[] buckets;

        public void Add(int context, int offset, int sample)
        {
            if (count == keys.Length)
            {
                Array.Resize(ref keys, 2 * count + 64);
                Array.Resize(ref links, keys.Length);
            }
            keys[count] = (long)LowBits(context) << (OffsetBits + SampleBits) | (long)(offset + Raise) << SampleBits | (uint)sample;
            links[count++] = context;
        }

        /// <summary>It must follow the last entry.</summary>
        public void Finish()
        {
            var bits = MinBucketBits;
            while (count >> bits > 4) bits++;
            shift = 32 - bits;
            lasts = new int[1 << bits];
            buckets = new Histogram[1 << bits];
            for (var at = 0; at < count; at++)
            {
                var bucket = BucketOf(links[at]);
                links[at] = lasts[bucket];
                lasts[bucket] = at + 1;
            }
        }

        public Histogram Find(int context)
        {
            var bucket = BucketOf(context);
            if (lasts[bucket] == 0) return Histogram.Empty;
            // Threads that race here make equal histograms, so either may win.
            var histogram = Volatile.Read(ref buckets[bucket]);
            if (histogram == null) Volatile.Write(ref buckets[bucket], histogram = Sorted(bucket));
            while (histogram != null && histogram.Context != LowBits(context)) histogram = histogram.Next;
            return histogram ?? Histogram.Empty;
        }

        private static int LowBits(int context) => context & ((1 << (32 - MinBucketBits)) - 1);

        /// <summary>The histogram of a range of sorted keys with one context.</summary>
        private static Histogram HistogramOf(long[] sorted, int start, int end)
        {
            var offsets = 1;
            for (var at = start + 1; at < end; at++)
            {
                if (sorted[at] >> SampleBits != sorted[at - 1] >> SampleBits) offsets++;
            }
            var histogram = new Histogram(offsets) { Owners = new int[end - start] };
            for (var at = start; at < end; at++)
            {
                var offset = (int)(sorted[at] >> SampleBits & ((1 << OffsetBits) - 1)) - Raise;
                if (at == start || offset != histogram.Offsets[histogram.Count - 1]) histogram.Offsets[histogram.Count++] = offset;
                histogram.Owners[at - start] = (int)(sorted[at] & ((1 << SampleBits) - 1));
                histogram.Sums[histogram.Count] = (at - start + 1) * Histogram.EntryMass;
            }
            histogram.FindMode();
            return histogram;
        }

        private int BucketOf(int context) => unchecked((int)((uint)context >> shift));

        private Histogram Sorted(int bucket)
        {
            var size = 0;
            for (var entry = lasts[bucket]; entry > 0; entry = links[entry - 1]) size++;
            var sorted = new long[size];
            for (var entry = lasts[bucket]; entry > 0; entry = links[entry - 1]) sorted[--size] = keys[entry - 1];
            Array.Sort(sorted);
            Histogram first = null;
            for (int start = 0, end = 0; start < sorted.Length; start = end)
            {
                var context = sorted[start] >> (OffsetBits + SampleBits);
                while (end < sorted.Length && sorted[end] >> (OffsetBits + SampleBits) == context) end++;
                var histogram = HistogramOf(sorted, start, end);
                histogram.Context = (int)context;
                histogram.Next = first;
                first = histogram;
            }
            return first;
        }
    }

    /// <summary>The entries of a column's last values in this code.</summary>
    internal sealed class Recent
    {
        private readonly Dictionary<int, Histogram> contexts = new Dictionary<int, Histogram>();
        /// <summary>The histogram and the offset of each entry, oldest first.</summary>
        private readonly Queue<Histogram> histograms = new Queue<Histogram>();
        private readonly Queue<int> offsets = new Queue<int>();

        /// <summary>Adds an entry to a histogram that Find gave.</summary>
        public void Add(Histogram histogram, int offset, int keep)
        {
            histogram.Change(offset, Histogram.EntryMass);
            histograms.Enqueue(histogram);
            offsets.Enqueue(offset);
            if (offsets.Count > keep) histograms.Dequeue().Change(offsets.Dequeue(), -Histogram.EntryMass);
        }

        public Histogram Find(int context)
        {
            Histogram histogram;
            if (!contexts.TryGetValue(context, out histogram)) contexts.Add(context, histogram = new Histogram());
            return histogram;
        }
    }
}
