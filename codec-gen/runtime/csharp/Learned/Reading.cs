// Learned models: what is known about one code while it is written or read.

namespace RootCodeRuntime
{
    using global::System.Collections.Generic;

    internal sealed class Reading
    {
        private readonly List<Column> columns;
        private readonly History history;
        private readonly Recent[] recent;
        private readonly Likeness[] likenesses;
        private readonly Questioner[] questioners;
        /// <summary>For each column that has been reached, the registers of its formulas.</summary>
        private readonly int[][] registers;
        /// <summary>For each table of the column at hand: its tally, what it found, and room for its votes.</summary>
        private readonly Tally[] tallies = Tables.Filled(Questioner.MaxTables, () => new Tally());
        private readonly Histogram[] found = new Histogram[Questioner.MaxTables];
        private readonly Histogram[] votes = new Histogram[Questioner.MaxTables];

        public Reading(Section section, Block block)
        {
            columns = section.Columns;
            history = new History(columns.Count);
            registers = new int[columns.Count][];
            recent = Tables.Filled(section.RecentTables, () => new Recent());
            likenesses = section.Memories.ConvertAll(memory => new Likeness(section.Samples, memory)).ToArray();
            questioners = section.Mixers.ConvertAll(mixer => new Questioner(mixer, block, tallies)).ToArray();
        }

        /// <summary>Codes the next value of a column, from 0 to last. It is known unless it is being decoded.</summary>
        public int Value(int column, int last, int known)
        {
            var value = last == 0 ? 0 : Predicted(column, last, known);
            history.Push(column, value);
            return value;
        }

        private int Predicted(int number, int last, int known)
        {
            var column = columns[number];
            var numbers = registers[number] ?? (registers[number] = column.Formulas.NewRegisters());
            column.Formulas.Run(history, numbers);
            for (int at = 0, origin = 0; at < column.Tables.Count; at++)
            {
                var table = column.Tables[at];
                var results = column.Formulas.Results[at];
                Histogram histogram;
                if (results.Length > 0)
                {
                    var context = Formulas.Context(results, numbers);
                    origin = Formulas.Base(results, numbers);
                    histogram = found[at] = table.Counts?.Find(context) ?? recent[table.Recent].Find(context);
                }
                else
                {
                    // A "votes" table weighs what the table before it found.
                    found[at] = found[at - 1];
                    histogram = likenesses[table.Likeness].Vote(found[at], votes[at] ?? (votes[at] = new Histogram()));
                }
                tallies[at].Start(origin, histogram, last, table.Say);
            }
            var value = questioners[column.Mixer].Value(column, numbers, last, known);
            for (var at = 0; at < column.Tables.Count; at++)
            {
                var table = column.Tables[at];
                var offset = value - tallies[at].Origin;
                if (table.Gain > 0) likenesses[table.Likeness].Reward(found[at], offset - table.Reach, offset + table.Reach, table.Gain);
                else if (table.Keep > 0) recent[table.Recent].Add(found[at], offset, table.Keep);
            }
            return value;
        }
    }
}
