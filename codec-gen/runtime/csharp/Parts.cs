// The product of many parts, rounded or exact.

namespace RootCodeRuntime
{
    using global::System;
    using global::System.Collections.Generic;
    using global::System.Numerics;

    /// <summary>The interval from Low / Total to (Low + Width) / Total.</summary>
    internal sealed class Interval
    {
        /// <summary>Rounded numbers keep this many bits more than the code holds.</summary>
        public const int GuardBits = 192;
        /// <summary>Rounding adds up to far less than this many limbs of Low and Width.</summary>
        public const int SlackLimbs = 3;

        public readonly BigInteger Low, Width, Total;
        public readonly bool IsRounded;

        private static readonly BigInteger Slack = BigInteger.One << (32 * SlackLimbs);

        public Interval(BigInteger low, BigInteger width, BigInteger total, bool isRounded = false)
        {
            Low = low;
            Width = width;
            Total = total;
            IsRounded = isRounded;
        }

        /// <summary>
        /// The exact answer to a question, which must only rise, or only fall, as Low grows and Width shrinks. The exact
        /// numbers can be thousands of times longer than the code, so they are worked out only if rounding could matter.
        /// </summary>
        public T Settle<T>(Func<Interval> exact, Func<Interval, T> question) where T : IEquatable<T>
        {
            if (!IsRounded) return question(this);
            var answer = question(new Interval(Low - Slack, Width + Slack, Total));
            return answer.Equals(question(new Interval(Low + Slack, Width - Slack, Total))) ? answer : question(exact());
        }
    }

    /// <summary>Multiplies parts together in place, in batches. A short code is a single batch.</summary>
    internal sealed class Parts
    {
        /// <summary>A step in place takes time for each limb, so numbers longer than this are joined or rounded instead.</summary>
        public const int MaxLimbs = 64;

        /// <summary>How many batches it takes to fix the low end. Those after them only cut the interval short.</summary>
        public int LowBatches;

        private readonly List<Interval> batches = new List<Interval>();

        /// <summary>With Width and Total, the interval of the open batch.</summary>
        public Natural Low { get; private set; } = new Natural(0);

        public Natural Width { get; } = new Natural(1);

        public Natural Total { get; private set; } = new Natural(1);

        public bool IsOneBatch => batches.Count == 0;

        public void Add(long start, long size, long sum)
        {
            if (Total.Length > MaxLimbs) CloseBatch();
            Low.Multiply(sum);
            Low.Add(Width, start);
            Width.Multiply(size);
            Total.Multiply(sum);
        }

        public void AddLarge(BigInteger index, BigInteger count)
        {
            if (Total.Length > MaxLimbs) CloseBatch();
            var sum = Natural.Of(count);
            Low = Low.Times(sum);
            Low.Add(Width.Times(Natural.Of(index)), 1);
            Total = Total.Times(sum);
        }

        /// <summary>Ends the open batch, and returns how many there are.</summary>
        public int CloseBatch()
        {
            if (!Width.IsBelow(Total)) return batches.Count;
            batches.Add(new Interval(Low.ToBigInteger(), Width.ToBigInteger(), Total.ToBigInteger()));
            if (Low.Length > 0) LowBatches = batches.Count;
            Low.Multiply(0);
            Width.Multiply(0, 1);
            Total.Multiply(0, 1);
            return batches.Count;
        }

        /// <summary>The interval that a range of batches leaves, with a total of about precision bits at most.</summary>
        public Interval Product(int from, int to, double precision = double.PositiveInfinity)
        {
            if (to == from) return new Interval(0, 1, 1);
            if (to == from + 1) return batches[from];
            // Joining halves, and not one batch after another, keeps most of the multiplications small.
            var middle = (from + to) / 2;
            Interval outer = Product(from, middle, precision), inner = Product(middle, to, precision);
            var joinedLow = outer.Low * inner.Total + inner.Low * outer.Width;
            var joinedTotal = outer.Total * inner.Total;
            var excess = (int)Math.Max(BigInteger.Log(joinedTotal, 2) - precision, 0);
            var isRounded = excess > 0 || outer.IsRounded || inner.IsRounded;
            return new Interval(joinedLow >> excess, (outer.Width * inner.Width) >> excess, joinedTotal >> excess, isRounded);
        }
    }
}
