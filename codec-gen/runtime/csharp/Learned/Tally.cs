// Learned models: what one table holds for the value at hand, narrowed as the questions are answered.

namespace RootCodeRuntime
{
    using global::System;
    using global::System.Runtime.CompilerServices;

    /// <summary>The Weigh methods write four inputs of a net from a given place on.</summary>
    internal sealed class Tally
    {
        public const int MaxGuesses = 4;

        public bool IsEmpty;
        /// <summary>The value with the most mass, or -1 if the tally is empty.</summary>
        public int Favourite;
        /// <summary>How strongly the table backs its favourite as a guess.</summary>
        public int Backing;
        /// <summary>The base, from which the offsets count.</summary>
        public int Origin;

        /// <summary>The mass that every side of a question has besides its entries.</summary>
        private const int Prior = 4;

        /// <summary>The mass of each guess so far.</summary>
        private readonly int[] guessed = new int[MaxGuesses];
        private Histogram histogram;
        /// <summary>The offsets that the range of values still holds, and their mass without the guesses that were wrong.</summary>
        private int start, end, mass;
        /// <summary>Where the last halving split the offsets, and the mass of the lower part.</summary>
        private int split, lowerMass;

        /// <summary>Starts on a value from 0 to last.</summary>
        public void Start(int origin, Histogram found, int last, int say)
        {
            histogram = found;
            Origin = origin;
            IsEmpty = found.Count == 0;
            Favourite = -1;
            if (IsEmpty) return;
            var sums = found.Sums;
            Favourite = found.Offsets[found.Mode] + Origin;
            Backing = say * (int)(256L * (sums[found.Mode + 1] - sums[found.Mode]) / (sums[found.Count] + Histogram.EntryMass));
            start = found.Offsets[0] + origin >= 0 ? 0 : found.FirstAbove(-1 - Origin, 0, found.Count);
            end = found.Offsets[found.Count - 1] + origin <= last ? found.Count : found.FirstAbove(last - Origin, start, found.Count);
            mass = sums[end] - sums[start];
        }

        /// <summary>For the question whether the value is the guess of this round.</summary>
        public void WeighGuess(int guess, int round, int[] inputs, int at)
        {
            if (IsEmpty) return;
            var first = guess == Favourite ? histogram.Mode : histogram.FirstAbove(guess - 1 - Origin, start, end);
            var after = first < end && histogram.Offsets[first] == guess - Origin ? first + 1 : first;
            var yes = guessed[round] = histogram.Sums[after] - histogram.Sums[first];
            mass -= yes;
            inputs[at] = Ratio(yes, mass);
            inputs[at + 1] = Ratio(yes + mass, 0);
            inputs[at + 2] = Math.Abs(Side(first, after));
            inputs[at + 3] = Math.Abs(Logs.SignedLog(Favourite - guess));
        }

        /// <summary>For the question whether the value is from low to middle. A guess that was not made is -1.</summary>
        public void WeighHalf(int low, int middle, int[] wrong, int[] inputs, int at)
        {
            if (IsEmpty) return;
            split = histogram.FirstAbove(middle - Origin, start, end);
            lowerMass = histogram.Sums[split] - histogram.Sums[start];
            for (var round = 0; round < wrong.Length && wrong[round] >= 0; round++)
            {
                if (low <= wrong[round] && wrong[round] <= middle) lowerMass -= guessed[round];
            }
            inputs[at] = Ratio(lowerMass, mass - lowerMass);
            inputs[at + 1] = Ratio(mass, 0);
            inputs[at + 2] = Side(split, split);
            inputs[at + 3] = Logs.SignedLog(Favourite - middle);
        }

        /// <summary>Keeps the part of the range that the answer to WeighHalf chose.</summary>
        public void KeepHalf(bool isLower)
        {
            if (IsEmpty) return;
            if (isLower) end = split;
            else start = split;
            mass = isLower ? lowerMass : mass - lowerMass;
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private static int Ratio(int a, int b) => Logs.Log(a + Prior) - Logs.Log(b + Prior);

        /// <summary>The mass before the first offset, against that from the second on.</summary>
        private int Side(int first, int after) => Ratio(histogram.Sums[first], histogram.Sums[histogram.Count] - histogram.Sums[after]);
    }
}
