// Ranked keys.

namespace RootCodeRuntime
{
    using global::System;
    using global::System.Numerics;
    using Choices = global::System.Collections.Generic.List<global::System.Numerics.BigInteger>;

    /// <summary>Numbers the sorted lists of keys below a size.</summary>
    internal sealed class Ranking
    {
        private readonly BigInteger size;
        private readonly bool repeats;

        public Ranking(BigInteger size, bool repeats)
        {
            this.size = size;
            this.repeats = repeats;
        }

        private Ranking Lower => new Ranking((size + 1) / 2, repeats);

        private Ranking Upper => new Ranking(size / 2, repeats);

        /// <summary>How many lists of this length there are.</summary>
        public BigInteger Lists(int length, double maxBits = double.PositiveInfinity)
        {
            var pool = repeats ? size + length - 1 : size;
            if (length > pool) return 0;
            var steps = (int)BigInteger.Min(pool - length, length);
            var lists = BigInteger.One;
            for (var step = 0; step < steps; step++)
            {
                lists = lists * (pool - step) / (step + 1);
                if (BigInteger.Log(lists, 2) > maxBits) throw new Exhausted();
            }
            return lists;
        }

        public BigInteger Rank(Choices keys)
        {
            if (keys.Count <= 1 || size.IsOne) return keys.Count == 0 ? BigInteger.Zero : keys[0];
            var middle = Lower.size;
            var low = keys.FindAll(key => key < middle);
            var high = keys.GetRange(low.Count, keys.Count - low.Count).ConvertAll(key => key - middle);
            BigInteger before;
            Split(keys.Count, (inUpper, end) => inUpper == high.Count, out before);
            return before + Lower.Rank(low) * Upper.Lists(high.Count) + Upper.Rank(high);
        }

        /// <summary>Adds the keys of the list at a rank, each raised by first.</summary>
        public void Unrank(BigInteger rank, int length, BigInteger first, Choices keys)
        {
            if (length <= 1 || size.IsOne)
            {
                for (var index = 0; index < length; index++) keys.Add(first + rank);
                return;
            }
            BigInteger before;
            var high = Split(length, (inUpper, end) => rank < end, out before);
            var upperLists = Upper.Lists(high);
            Lower.Unrank((rank - before) / upperLists, length - high, first, keys);
            Upper.Unrank((rank - before) % upperLists, high, first + Lower.size, keys);
        }

        /// <summary>The factor by which one more key multiplies the lists, before dividing by their length.</summary>
        private BigInteger Growth(int length) => repeats ? size + length : size - length;

        /// <summary>Moves keys to the upper half until isFound, and counts the lists that have fewer there.</summary>
        private int Split(int length, Func<int, BigInteger, bool> isFound, out BigInteger before)
        {
            Ranking lower = Lower, upper = Upper;
            var inUpper = repeats ? 0 : (int)BigInteger.Max(0, length - lower.size);
            var lists = lower.Lists(length - inUpper) * upper.Lists(inUpper);
            for (before = 0; !isFound(inUpper, before + lists); inUpper++)
            {
                before += lists;
                lists *= upper.Growth(inUpper) * (length - inUpper);
                lists /= lower.Growth(length - inUpper - 1) * (inUpper + 1);
            }
            return inUpper;
        }
    }
}
