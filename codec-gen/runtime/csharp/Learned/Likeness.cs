// Learned models: how like the code so far each stored sample is.

namespace RootCodeRuntime
{
    using global::System;

    internal sealed class Likeness
    {
        /// <summary>The weights of all samples sum to about 2 to this power, or to half of that.</summary>
        private const int TotalBits = 24;
        private const long MaxWeight = 1L << 36;
        private const int MassShift = 11;
        private const long MaxMass = 1 << 30;

        /// <summary>One for each stored sample.</summary>
        private readonly long[] sampleWeights;
        /// <summary>What each sample gets back after every value, so that the code can turn to another.</summary>
        private readonly long floor;
        private long total;
        /// <summary>Room for Vote. Summing all entries in one loop is faster than a short loop for each offset.</summary>
        private long[] runningWeights = new long[0];

        public Likeness(int samples, int memory)
        {
            long each = (1 << TotalBits) / Math.Max(samples, 1);
            sampleWeights = new long[samples];
            for (var sample = 0; sample < samples; sample++) sampleWeights[sample] = each;
            total = each * samples;
            floor = (each >> memory) + 1;
        }

        /// <summary>Makes votes the histogram in which each counted entry has the weight of its sample.</summary>
        public Histogram Vote(Histogram counted, Histogram votes)
        {
            if (counted.Count == 0) return counted;
            if (runningWeights.Length < counted.Owners.Length) runningWeights = new long[2 * counted.Owners.Length];
            if (votes.Sums.Length <= counted.Count) votes.Sums = new int[2 * counted.Count];
            SumWeights(sampleWeights, counted.Owners, runningWeights);
            int[] ends = counted.Sums, sums = votes.Sums;
            for (var at = 1; at < ends.Length; at++)
            {
                var mass = runningWeights[ends[at] / Histogram.EntryMass - 1] >> MassShift;
                sums[at] = (int)(mass < MaxMass ? mass : MaxMass);
            }
            votes.Offsets = counted.Offsets;
            votes.Count = counted.Count;
            votes.FindMode();
            return votes;
        }

        /// <summary>Raises the samples whose counted offsets are from low to high, the more the fewer they are.</summary>
        public void Reward(Histogram counted, int low, int high, int gain)
        {
            var weights = sampleWeights;
            var owners = counted.Owners;
            var start = counted.Sums[counted.FirstAbove(low - 1, 0, counted.Count)] / Histogram.EntryMass;
            var end = counted.Sums[counted.FirstAbove(high, 0, counted.Count)] / Histogram.EntryMass;
            if (start == end || end - start == owners.Length) return;
            long boost = Math.Min((long)gain * owners.Length / (end - start), 0xFFFF), sum = total;
            for (var entry = start; entry < end; entry++)
            {
                long weight = weights[owners[entry]], raised = Math.Min(weight + ((weight * boost) >> 4), MaxWeight);
                weights[owners[entry]] = raised;
                sum += raised - weight;
            }
            var excess = 0;
            while (sum >> (TotalBits + excess) > 0) excess++;
            total = Rescale(weights, excess, floor);
        }

        // The two hottest loops have methods of their own, in which Mono keeps their variables in registers.
        private static void SumWeights(long[] weights, int[] owners, long[] running)
        {
            long sum = 0;
            for (var entry = 0; entry < owners.Length; entry++) running[entry] = sum += weights[owners[entry]];
        }

        private static long Rescale(long[] weights, int excess, long floor)
        {
            long sum = 0;
            for (var sample = 0; sample < weights.Length; sample++) sum += weights[sample] = (weights[sample] >> excess) + floor;
            return sum;
        }
    }
}
