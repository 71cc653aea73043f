// Inherited models: sets of indices.

namespace RootCodeRuntime
{
    using global::System.Numerics;

    /// <summary>A set that a line writes as `0-3 5 7-9`.</summary>
    internal sealed class Runs
    {
        /// <summary>How many indices it holds.</summary>
        public readonly BigInteger Size;

        /// <summary>For each run, its first index and the index after its last.</summary>
        private readonly BigInteger[] starts, ends;

        public Runs(string text)
        {
            var words = text.Split(' ');
            starts = new BigInteger[words.Length];
            ends = new BigInteger[words.Length];
            for (var at = 0; at < words.Length; at++)
            {
                var limits = words[at].Split('-');
                starts[at] = Tables.Big(limits[0]);
                ends[at] = Tables.Big(limits[limits.Length - 1]) + 1;
                Size += ends[at] - starts[at];
            }
        }

        public bool Has(BigInteger index) => Below(index + 1) > Below(index);

        /// <summary>How many of its indices are below this one.</summary>
        public BigInteger Below(BigInteger index)
        {
            var count = BigInteger.Zero;
            for (var at = 0; at < starts.Length && starts[at] < index; at++) count += BigInteger.Min(index, ends[at]) - starts[at];
            return count;
        }

        /// <summary>The index in the set that has this rank.</summary>
        public BigInteger Inside(BigInteger rank)
        {
            var at = 0;
            for (; starts[at] + rank >= ends[at]; at++) rank -= ends[at] - starts[at];
            return starts[at] + rank;
        }

        /// <summary>The index outside the set that has this rank.</summary>
        public BigInteger Outside(BigInteger rank)
        {
            for (var at = 0; at < starts.Length && starts[at] <= rank; at++) rank += ends[at] - starts[at];
            return rank;
        }
    }
}
