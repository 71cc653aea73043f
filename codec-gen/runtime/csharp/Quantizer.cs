// Between a float and its level.

namespace RootCodeRuntime
{
    using global::System;

    /// <summary>The levels of a quantized float. All arithmetic is on doubles, and no method allocates.</summary>
    internal sealed class Quantizer
    {
        public const long NoLevel = -1;

        public readonly double Min, Max;
        public readonly long Levels;
        public readonly bool Wraps;

        private readonly double last, width, scale;
        private readonly bool clamp;

        public Quantizer(double min, double max, long levels, bool clamp, bool wrap)
        {
            Min = min;
            Max = max;
            Levels = levels;
            Wraps = wrap;
            this.clamp = clamp;
            // Where the levels wrap, the last step leads back to level 0.
            last = wrap ? levels : levels - 1;
            width = Rounded(max - min);
            scale = Rounded(last / width);
        }

        public long LevelNearestToZero => LevelOf(Wraps ? 0 : Math.Min(Math.Max(0, Min), Max));

        /// <summary>The nearest level, or NoLevel for NaN and for a value that is over half a step out of range.</summary>
        public long LevelOf(double value)
        {
            if (clamp) value = value < Min ? Min : value > Max ? Max : value;
            var position = Rounded((Wraps ? WrappedOffset(value) : Rounded(value - Min)) * scale);
            if (!(position >= -0.5 && position <= last + 0.5)) return NoLevel;
            var below = Math.Floor(position);
            var roundsUp = position - below > 0.5 || (position - below == 0.5 && (long)below % 2 != 0);
            var level = roundsUp && below < last ? below + 1 : below;
            return Wraps && level == last ? 0 : (long)level;
        }

        public double ValueOf(ulong index)
        {
            double level = (long)index;
            if (level == 0 || level == last) return level == 0 ? Min : Max;
            return Rounded(Rounded(Rounded(Min * (last - level)) + Rounded(Max * level)) / last);
        }

        /// <summary>Keeps a compiler from fusing the next operation with this one, or keeping extra precision.</summary>
        private static double Rounded(double value) => BitConverter.Int64BitsToDouble(BitConverter.DoubleToInt64Bits(value));

        private double WrappedOffset(double value)
        {
            var offset = Rounded(value % width - Min) % width;
            return offset < 0 ? Rounded(offset + width) : offset;
        }
    }
}
