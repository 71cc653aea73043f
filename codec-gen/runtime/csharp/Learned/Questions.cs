// Learned models: finding one value by questions with yes or no for an answer, first guesses and then halves.

namespace RootCodeRuntime
{
    using global::System;

    /// <summary>Asks the questions of one mixer, and remembers how well its tables have done in this code.</summary>
    internal sealed class Questioner
    {
        public const int MaxTables = 32;

        /// <summary>The inputs of a net before those of the gauges and the tables.</summary>
        private const int CommonInputs = 6;
        private const int TableInputs = 5;

        private readonly Mixer mixer;
        private readonly Block block;
        private readonly Tally[] tallies;
        private readonly int[] inputs;
        /// <summary>For each table, a moving mean of 256 where its favourite came, and -256 where it did not.</summary>
        private readonly int[] hits = new int[MaxTables];
        /// <summary>The wrong guesses at the value at hand, and then -1.</summary>
        private readonly int[] wrong = new int[Tally.MaxGuesses];
        private int wrongFirstGuesses, rightFirstGuesses;

        public Questioner(Mixer mixer, Block block, Tally[] tallies)
        {
            this.mixer = mixer;
            this.block = block;
            this.tallies = tallies;
            inputs = new int[mixer.Inputs];
        }

        /// <summary>Finds a value from 0 to last, once a tally has been started for each of the column's tables.</summary>
        public int Value(Column column, int[] registers, int last, int known)
        {
            var gauges = column.Formulas.Results[column.Tables.Count];
            int first = CommonInputs + gauges.Length, tables = column.Tables.Count;
            Array.Clear(inputs, 0, inputs.Length);
            inputs[0] = 4 * Logs.Bit;
            inputs[1] = Logs.Log(wrongFirstGuesses + 1);
            inputs[2] = Logs.Log(rightFirstGuesses + 1);
            for (var gauge = 0; gauge < gauges.Length; gauge++) inputs[CommonInputs + gauge] = Logs.SignedLog(registers[gauges[gauge]]);
            for (var table = 0; table < tables; table++) inputs[first + TableInputs * table + 4] = hits[table];
            var value = Search(tables, first, last, known);
            for (var table = 0; table < tables; table++)
            {
                if (!tallies[table].IsEmpty) hits[table] += ((tallies[table].Favourite == value ? 256 : -256) - hits[table]) >> 2;
            }
            return value;
        }

        /// <summary>The inputs of the tables start at first.</summary>
        private int Search(int tables, int first, int last, int known)
        {
            for (var round = 0; round < wrong.Length; round++) wrong[round] = -1;
            for (var round = 0; round < Math.Min(mixer.Guesses, last); round++)
            {
                var guess = BestGuess(tables, last);
                if (guess < 0) break;
                for (var table = 0; table < tables; table++) tallies[table].WeighGuess(guess, round, inputs, first + TableInputs * table);
                var isRight = Ask(mixer.Guessing, 1, last - round, 4 * Logs.Bit * round, known == guess);
                if (round == 0 && isRight) rightFirstGuesses++;
                if (round == 0 && !isRight) wrongFirstGuesses++;
                if (isRight) return guess;
                wrong[round] = guess;
            }
            var low = 0;
            for (var high = last; low < high;)
            {
                int middle = (low + high) / 2, yes = Unguessed(low, middle), no = Unguessed(middle + 1, high);
                for (var table = 0; table < tables; table++) tallies[table].WeighHalf(low, middle, wrong, inputs, first + TableInputs * table);
                var isLower = yes > 0 && (no == 0 || Ask(mixer.Halving, yes, no, Logs.Log(last + 1), known <= middle));
                for (var table = 0; table < tables; table++) tallies[table].KeepHalf(isLower);
                if (isLower) high = middle;
                else low = middle + 1;
            }
            return low;
        }

        /// <summary>The favourite in range that the tables back most, and of two such the lower, or else -1.</summary>
        private int BestGuess(int tables, int last)
        {
            int best = -1, most = -1;
            for (var table = 0; table < tables; table++)
            {
                int favourite = tallies[table].Favourite, backing = 0;
                if (favourite < 0 || favourite > last || favourite == best || Unguessed(favourite, favourite) == 0) continue;
                for (var other = 0; other < tables; other++)
                {
                    if (tallies[other].Favourite == favourite) backing += tallies[other].Backing;
                }
                if (backing < most || (backing == most && favourite > best)) continue;
                best = favourite;
                most = backing;
            }
            return best;
        }

        /// <summary>How many values from low to high have not been guessed.</summary>
        private int Unguessed(int low, int high)
        {
            var count = high - low + 1;
            foreach (var guess in wrong)
            {
                if (low <= guess && guess <= high) count--;
            }
            return count;
        }

        /// <summary>Yes and no are how many values would get each answer.</summary>
        private bool Ask(Net net, int yes, int no, int stage, bool known)
        {
            inputs[3] = Logs.Log(yes);
            inputs[4] = Logs.Log(no);
            inputs[5] = stage;
            return block.Answer(net.Chance(inputs), known);
        }
    }
}
