// Intervals: between outcomes and digits.

namespace RootCodeRuntime
{
    using global::System.Collections.Generic;
    using global::System.Numerics;
    using Choices = global::System.Collections.Generic.List<global::System.Numerics.BigInteger>;

    /// <summary>Makes choices. An encoder is told each outcome, and a decoder ignores what it is told.</summary>
    internal abstract class Channel
    {
        /// <summary>More bits than the code can hold.</summary>
        public readonly double MaxBits;

        /// <summary>The interval's size is Width / Total.</summary>
        protected BigInteger Width = 1, Total = 1;

        /// <summary>No digit holds more bits than this.</summary>
        private const double DigitBits = 6;

        protected Channel(int digits)
        {
            MaxBits = digits * DigitBits;
        }

        public abstract BigInteger Even(BigInteger known, BigInteger count);

        public abstract int Weighted(int known, Choices weights);

        public int Version(int known)
        {
            var version = (int)Even(known < 8 ? known : 0, 8);
            if (version != 0) return version;
            version = (int)Even(known, 128);
            if (version < 8) throw new Exhausted();
            return version;
        }

        protected static BigInteger SumOfFirst(Choices weights, int count)
        {
            var sum = BigInteger.Zero;
            for (var index = 0; index < count; index++) sum += weights[index];
            return sum;
        }
    }

    internal sealed class IntervalEncoder : Channel
    {
        private BigInteger low;
        /// <summary>It only bounds work, so no code depends on its rounding.</summary>
        private double bits;

        public IntervalEncoder(int limit) : base(limit)
        {
        }

        public override BigInteger Even(BigInteger known, BigInteger count)
        {
            Narrow(known, 1, count);
            return known;
        }

        public override int Weighted(int known, Choices weights)
        {
            Narrow(SumOfFirst(weights, known), weights[known], SumOfFirst(weights, weights.Count));
            return known;
        }

        /// <summary>The digits of the shortest code in the interval.</summary>
        public int[] Digits(Radix radix, int kind)
        {
            var needed = (Total + Width - 1) / Width * radix.Prime;
            var numbers = BigInteger.One;
            var length = 0;
            for (; numbers < needed; length++) numbers *= radix.Base;
            var point = (low * (numbers / radix.Prime) + Total - 1) / Total;
            var number = point * radix.Prime + (length + kind) % radix.Prime;
            var digits = new int[length];
            for (; length > 0; number /= radix.Base) digits[--length] = (int)(number % radix.Base);
            return digits;
        }

        private void Narrow(BigInteger start, BigInteger size, BigInteger sum)
        {
            bits += BigInteger.Log(sum, 2) - BigInteger.Log(size, 2);
            if (bits > MaxBits) throw new Exhausted();
            low = low * sum + start * Width;
            Width *= size;
            Total *= sum;
        }
    }

    internal sealed class IntervalDecoder : Channel
    {
        /// <summary>The points that a code of one digit fewer has.</summary>
        private readonly BigInteger shorter;
        /// <summary>The code's point lies offset / span of the way through the interval.</summary>
        private BigInteger offset, span;

        public IntervalDecoder(List<int> digits, Radix radix, int kind) : base(digits.Count)
        {
            var number = BigInteger.Zero;
            foreach (var digit in digits) number = number * radix.Base + digit;
            offset = number / radix.Prime;
            span = BigInteger.Pow(radix.Base, digits.Count) / radix.Prime;
            shorter = span / radix.Base;
            if (number % radix.Prime != (digits.Count + kind) % radix.Prime || offset >= span) throw new Exhausted();
        }

        public override BigInteger Even(BigInteger known, BigInteger count)
        {
            var outcome = offset * count / span;
            Narrow(outcome, 1, count);
            return outcome;
        }

        public override int Weighted(int known, Choices weights)
        {
            var sum = SumOfFirst(weights, weights.Count);
            var unit = offset * sum / span;
            var start = BigInteger.Zero;
            var outcome = 0;
            while (start + weights[outcome] <= unit) start += weights[outcome++];
            Narrow(start, weights[outcome], sum);
            return outcome;
        }

        /// <summary>Refuses the code unless an encoder would have written it for the choices that were read.</summary>
        public void Finish()
        {
            if (offset >= Total || shorter * Width >= Total) throw new Exhausted();
        }

        private void Narrow(BigInteger start, BigInteger size, BigInteger sum)
        {
            offset = offset * sum - start * span;
            span *= size;
            Width *= size;
            Total *= sum;
            if (span < Total) throw new Exhausted();
        }
    }
}
