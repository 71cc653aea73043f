// What a replay knows about a choice.

namespace RootCodeRuntime
{
    using global::System;
    using global::System.Collections.Generic;
    using global::System.Numerics;

    /// <summary>What the indices of a choice stand for, as a column shows it and a fingerprint holds it.</summary>
    internal sealed class Scale
    {
        /// <summary>'v' for whole numbers, 'f' for the bits of a float, 'q' for levels, and 'w' for levels that wrap.</summary>
        public readonly char Letter;
        /// <summary>The highest index.</summary>
        public readonly BigInteger Last;
        /// <summary>The lowest whole number, or the bits of both ends of the levels.</summary>
        public readonly BigInteger Ends;

        public Scale(char letter, BigInteger last, BigInteger ends)
        {
            Letter = letter;
            Last = last;
            Ends = ends;
        }

        public static Scale Of(Step step)
        {
            var last = step.Slot.Count - 1;
            var leaf = step as LeafStep;
            if (leaf == null) return new Scale('v', last, 0);
            if (leaf.Levels == null) return new Scale(leaf.IsFloat ? 'f' : 'v', last, LowestOf(leaf));
            return new Scale(leaf.Levels.Wraps ? 'w' : 'q', last, BitsOfEnd(leaf.Levels.Min) | (BitsOfEnd(leaf.Levels.Max) << 32));
        }

        /// <summary>The value that a column shows for index 0. The format holds it as a signed number of 128 bits.</summary>
        public static BigInteger LowestOf(Step step)
        {
            var leaf = step as LeafStep;
            if (leaf == null) return 0;
            if (leaf.Levels != null) return -leaf.Levels.LevelNearestToZero;
            return leaf.Min < BigInteger.One << 127 ? leaf.Min : leaf.Min - (BigInteger.One << 128);
        }

        public static void AddLittleEndian(List<byte> bytes, BigInteger number, int count)
        {
            var own = number.ToByteArray();
            var sign = number.Sign < 0 ? byte.MaxValue : byte.MinValue;
            for (var index = 0; index < count; index++) bytes.Add(index < own.Length ? own[index] : sign);
        }

        public void AddToShape(List<byte> shape)
        {
            shape.Add((byte)Letter);
            AddLittleEndian(shape, Last, 16);
            AddLittleEndian(shape, Ends, 16);
        }

        public bool IsLike(Scale other) => Letter == other.Letter && Last == other.Last && Ends == other.Ends;

        private static ulong BitsOfEnd(double end)
        {
            var bits = BitConverter.ToUInt32(BitConverter.GetBytes((float)end), 0);
            const uint NegativeZero = 0x80000000;
            return bits == NegativeZero ? 0 : bits;
        }
    }
}
