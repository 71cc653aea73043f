// Learned models: a small network, which turns what the tables say into one chance.

namespace RootCodeRuntime
{
    using global::System;

    /// <summary>A unit's sum fits 32 bits, so each long holds two units, and one multiplication serves both.</summary>
    internal sealed class Net
    {
        private const int WeightShift = 9;
        private const int WeightOffset = 2048;
        private const int MaxUnit = 8191;
        /// <summary>Units are summed this many at a time, so their number is filled up with units that weigh nothing.</summary>
        private const int Lanes = 4;

        /// <summary>For each group of units, the weights of each input in turn.</summary>
        private readonly Four[][] groups;
        /// <summary>The weight of each unit in the result.</summary>
        private readonly int[] outputs;

        public Net(int[] digits, int inputs)
        {
            var units = digits.Length / 2 / (inputs + 1);
            groups = new Four[(units + Lanes - 1) / Lanes][];
            outputs = new int[groups.Length * Lanes];
            for (int unit = 0, at = 0; unit < units; unit++)
            {
                var group = groups[unit / Lanes] ?? (groups[unit / Lanes] = new Four[inputs]);
                for (var input = 0; input <= inputs; input++, at += 2)
                {
                    long weight = 64 * digits[at] + digits[at + 1] - WeightOffset;
                    if (input == inputs) outputs[unit] = (int)weight;
                    else if (unit % Lanes < 2) group[input].First += weight << (unit % 2 * 32);
                    else group[input].Second += weight << (unit % 2 * 32);
                }
            }
        }

        /// <summary>The chance of yes.</summary>
        public int Chance(int[] inputs)
        {
            var lean = 0;
            for (var group = 0; group < groups.Length; group++)
            {
                var sums = Sums(groups[group], inputs);
                lean += Signals(sums.First, group * Lanes) + Signals(sums.Second, group * Lanes + 2);
            }
            return Logs.Chance(lean >> WeightShift);
        }

        private static Four Sums(Four[] weights, int[] inputs)
        {
            long first = 0, second = 0;
            for (var at = 0; at < inputs.Length; at++)
            {
                long input = inputs[at];
                first += weights[at].First * input;
                second += weights[at].Second * input;
            }
            return new Four { First = first, Second = second };
        }

        /// <summary>What a unit and the next one add to the result.</summary>
        private int Signals(long sums, int unit)
        {
            int low = unchecked((int)sums), high = (int)((sums - low) >> 32);
            // The first unit passes negative sums too.
            low = Math.Max(Math.Min(low >> WeightShift, MaxUnit), unit == 0 ? -MaxUnit : 0);
            high = Math.Max(Math.Min(high >> WeightShift, MaxUnit), 0);
            return outputs[unit] * low + outputs[unit + 1] * high;
        }

        /// <summary>One number for each of four units. Each field is that of one unit, plus 2^32 times that of the next.</summary>
        private struct Four
        {
            public long First, Second;
        }
    }
}
