// Learned models: the lines of a section that start with `@`.

namespace RootCodeRuntime
{
    using global::System;
    using global::System.Collections.Generic;

    /// <summary>The nets that one or more columns share.</summary>
    internal sealed class Mixer
    {
        public int Guesses, Inputs;
        public Net Guessing, Halving;
    }

    internal sealed class Table
    {
        /// <summary>How much its favourite value counts when the guesses are put in order.</summary>
        public int Say;
        /// <summary>The words of its formula. A "votes" table has none.</summary>
        public string[] Words = new string[0];
        /// <summary>Null unless it is "counts".</summary>
        public Counts Counts;
        /// <summary>For "recent": how many values it keeps, and its number among the section's tables of that kind.</summary>
        public int Keep, Recent;
        /// <summary>For "votes".</summary>
        public int Likeness, Gain, Reach;
    }

    internal sealed class Column
    {
        public readonly List<Table> Tables = new List<Table>();
        public int Mixer;
        public string[] Gauges;
        /// <summary>The formula of each table, and last that of the gauges.</summary>
        public Formulas Formulas;

        /// <summary>For loading: the "counts" tables, with their formulas alone and the registers of those.</summary>
        private Table[] counted;
        private Formulas countedFormulas;
        private int[] registers;

        /// <summary>It must follow the last table.</summary>
        public void JoinFormulas()
        {
            var all = Tables.ConvertAll(table => table.Words);
            all.Add(Gauges);
            Formulas = new Formulas(all);
            var tables = Tables.FindAll(table => table.Counts != null);
            counted = tables.ToArray();
            countedFormulas = new Formulas(tables.ConvertAll(table => table.Words));
            registers = countedFormulas.NewRegisters();
        }

        /// <summary>Enters a value of a stored sample in the "counts" tables.</summary>
        public void Enter(History history, int value, int sample)
        {
            countedFormulas.Run(history, registers);
            for (var at = 0; at < counted.Length; at++)
            {
                var results = countedFormulas.Results[at];
                counted[at].Counts.Add(Formulas.Context(results, registers), value - Formulas.Base(results, registers), sample);
            }
        }
    }

    /// <summary>The generator has checked the lines, so they are read without checks.</summary>
    internal sealed class Section
    {
        /// <summary>For each likeness, how slowly it forgets.</summary>
        public readonly List<int> Memories = new List<int>();
        public readonly List<Mixer> Mixers = new List<Mixer>();
        public readonly List<Column> Columns = new List<Column>();
        /// <summary>How many values of one code the model predicts. The rest are dense.</summary>
        public int Budget;
        public int Samples, RecentTables;

        private const string DataDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
        private const string Sample = "sample ";
        /// <summary>In a sample, this number is followed by the column of the next value.</summary>
        private const int Jump = 0;
        /// <summary>In a sample, this number is followed by a count of zeros. Any higher one is a value plus 2.</summary>
        private const int Zeros = 1;

        private readonly int[] digitValues = new int[128];

        /// <summary>The text is the lines with nothing between them.</summary>
        public Section(string text)
        {
            for (var value = 0; value < DataDigits.Length; value++) digitValues[DataDigits[value]] = value;
            var lines = text.Split('@');
            var line = 1;
            for (; line < lines.Length && !lines[line].StartsWith(Sample, StringComparison.Ordinal); line++) Add(lines[line].Split(' '));
            foreach (var column in Columns) column.JoinFormulas();
            var history = new History(Columns.Count);
            for (; line < lines.Length; line++) AddSample(Digits(lines[line].Substring(Sample.Length)), history);
            foreach (var column in Columns)
            {
                foreach (var table in column.Tables) table.Counts?.Finish();
            }
        }

        /// <summary>Each digit gives five bits, the highest first. One below 32 ends a number.</summary>
        private static int Take(int[] digits, ref int at)
        {
            var number = 0;
            for (var digit = 32; digit >= 32; number = number << 5 | digit & 31) digit = digits[at++];
            return number;
        }

        private void Add(string[] words)
        {
            Func<int, int> number = at => Formulas.Number(words[at]);
            Func<int, string[]> formula = from => new List<string>(words).GetRange(from, words.Length - from).ToArray();
            Func<int, Net> net = at => new Net(Digits(words[at]), number(2));
            Action<Table> add = table => Columns[Columns.Count - 1].Tables.Add(table);
            var kind = words[0];
            if (kind == "budget") Budget = number(1);
            else if (kind == "likeness") Memories.Add(number(1));
            else if (kind == "mixer") Mixers.Add(new Mixer { Guesses = number(1), Inputs = number(2), Guessing = net(3), Halving = net(4) });
            else if (kind == "column") Columns.Add(new Column { Mixer = number(1), Gauges = formula(2) });
            else if (kind == "counts") add(new Table { Say = number(1), Words = formula(2), Counts = new Counts() });
            else if (kind == "recent") add(new Table { Say = number(1), Keep = number(2), Words = formula(3), Recent = RecentTables++ });
            else add(new Table { Say = number(1), Likeness = number(2), Gain = number(3), Reach = number(4) });
        }

        private int[] Digits(string text)
        {
            var digits = new int[text.Length];
            for (var at = 0; at < text.Length; at++) digits[at] = digitValues[text[at]];
            return digits;
        }

        /// <summary>Enters each value of a sample in the "counts" tables of its column.</summary>
        private void AddSample(int[] digits, History history)
        {
            history.Clear();
            // The column that is expected first, and then the one after each column.
            var next = new int[Columns.Count + 1];
            for (var place = 0; place < next.Length; place++) next[place] = place;
            for (int at = 0, place = 0; at < digits.Length;)
            {
                int number = Take(digits, ref at), value = Math.Max(number - 2, 0);
                if (number == Jump) next[place] = Take(digits, ref at);
                for (var copies = number == Jump ? 0 : number == Zeros ? Take(digits, ref at) : 1; copies > 0; copies--)
                {
                    var column = next[place];
                    Columns[column].Enter(history, value, Samples);
                    history.Push(column, value);
                    place = column + 1;
                }
            }
            Samples++;
        }
    }
}
