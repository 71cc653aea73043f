// Learned models: formulas, which read numbers from the values so far.

namespace RootCodeRuntime
{
    using global::System;
    using global::System.Collections.Generic;
    using global::System.Globalization;
    using global::System.Runtime.CompilerServices;

    /// <summary>The values of one code or sample so far, by column.</summary>
    internal sealed class History
    {
        /// <summary>What a formula reads where there is no value.</summary>
        private const int Missing = -1;

        private readonly int[][] columns;
        private readonly int[] counts, sums;

        public History(int count)
        {
            columns = new int[count][];
            counts = new int[count];
            sums = new int[count];
        }

        /// <summary>Empties every column, and keeps its memory.</summary>
        public void Clear()
        {
            Array.Clear(counts, 0, counts.Length);
            Array.Clear(sums, 0, sums.Length);
        }

        public void Push(int column, int value)
        {
            var count = counts[column]++;
            if (columns[column] == null || count == columns[column].Length) Array.Resize(ref columns[column], 2 * count + 16);
            columns[column][count] = value;
            sums[column] = unchecked(sums[column] + value);
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static int NumberAt(int[] numbers, int index) => unchecked((uint)index < (uint)numbers.Length) ? numbers[index] : Missing;

        public int Count(int column) => NumberAt(counts, column);

        public int Sum(int column) => NumberAt(sums, column);

        /// <summary>A negative index counts back from the end.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public int At(int column, int index)
        {
            var count = NumberAt(counts, column);
            if (count <= 0) return Missing;
            if (index < 0) index += count;
            return index >= 0 && index < count ? columns[column][index] : Missing;
        }
    }

    /// <summary>The formulas of one column, joined so that what they have in common is worked out once.</summary>
    internal sealed class Formulas
    {
        /// <summary>For each formula, the registers of its results.</summary>
        public readonly int[][] Results;

        private const int MaxBase = 1 << 25;

        /// <summary>In the order of Kind.</summary>
        private static readonly string[] Operations = { "count", "sum", "pick", "at", "+", "-", "*", "/", "%", "min", "max" };

        /// <summary>One register for each different number of the formulas, with the constants set.</summary>
        private readonly List<int> constants = new List<int>();
        private readonly Word[] steps;

        public Formulas(List<string[]> formulas)
        {
            var known = new Dictionary<string, int>();
            var words = new List<Word>();
            Results = new int[formulas.Count][];
            for (var formula = 0; formula < Results.Length; formula++)
            {
                var stack = new int[formulas[formula].Length];
                var top = 0;
                foreach (var text in formulas[formula])
                {
                    var parts = text.Split(':', ',');
                    var word = new Word { Kind = (Kind)Array.IndexOf(Operations, parts[0]), Picks = new int[parts.Length - 1] };
                    if (word.Kind > Kind.Number) word.B = stack[--top];
                    if (word.Kind > Kind.Pick) word.A = stack[--top];
                    var key = text + " " + word.A + " " + word.B;
                    if (!known.TryGetValue(key, out word.Result))
                    {
                        known.Add(key, word.Result = constants.Count);
                        constants.Add(word.Kind == Kind.Number ? Number(text) : 0);
                        for (var at = 1; at < parts.Length; at++) word.Picks[at - 1] = Number(parts[at]);
                        if (word.Kind != Kind.Number) words.Add(word);
                    }
                    stack[top++] = word.Result;
                }
                Array.Resize(ref stack, top);
                Results[formula] = stack;
            }
            steps = words.ToArray();
        }

        private enum Kind
        {
            Number = -1,
            Count,
            Sum,
            Pick,
            At,
            Add,
            Subtract,
            Multiply,
            Divide,
            Remainder,
            Min,
            Max,
        }

        public static int Number(string text) => int.Parse(text, CultureInfo.InvariantCulture);

        /// <summary>The first of a table's results.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static int Base(int[] results, int[] registers) => Math.Max(Math.Min(registers[results[0]], MaxBase), -MaxBase);

        /// <summary>A hash of the other results.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static int Context(int[] results, int[] registers)
        {
            var context = 1;
            for (var at = 1; at < results.Length; at++)
            {
                var product = unchecked((uint)(context ^ registers[results[at]]) * 0x9E3779B1);
                context = unchecked((int)(product << 15 | product >> 17));
            }
            return context;
        }

        /// <summary>Threads share the formulas, so each code runs them in registers of its own.</summary>
        public int[] NewRegisters() => constants.ToArray();

        public void Run(History history, int[] registers)
        {
            foreach (var word in steps)
            {
                int a = registers[word.A], b = registers[word.B], result;
                switch (word.Kind)
                {
                    case Kind.Count: result = history.Count(b); break;
                    case Kind.Sum: result = history.Sum(b); break;
                    case Kind.Pick: result = History.NumberAt(word.Picks, b); break;
                    case Kind.At: result = history.At(a, b); break;
                    case Kind.Add: result = unchecked(a + b); break;
                    case Kind.Subtract: result = unchecked(a - b); break;
                    case Kind.Multiply: result = unchecked(a * b); break;
                    case Kind.Min: result = a < b ? a : b; break;
                    case Kind.Max: result = a > b ? a : b; break;
                    default: result = Divided(word.Kind, a, Math.Max(b, 1)); break;
                }
                registers[word.Result] = result;
            }
        }

        private static int Divided(Kind kind, int a, int divisor)
        {
            var remainder = a % divisor;
            if (kind == Kind.Divide) return remainder < 0 ? a / divisor - 1 : a / divisor;
            return remainder < 0 ? remainder + divisor : remainder;
        }

        private sealed class Word
        {
            public Kind Kind;
            public int[] Picks;
            /// <summary>Registers. A word with one operand takes B.</summary>
            public int A, B, Result;
        }
    }
}
