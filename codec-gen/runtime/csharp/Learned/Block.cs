// Learned models: answers gathered in 32 bits before they reach the exact interval.

namespace RootCodeRuntime
{
    using global::System.Collections.Generic;

    /// <summary>The part from low to low + width of all the units, by which the channel is yet to be narrowed.</summary>
    internal sealed class Block : Answers
    {
        /// <summary>While it is muted, each question takes its likelier answer, and nothing is coded.</summary>
        public bool IsMuted { get; set; }

        private const long Units = 1L << 32;

        private readonly Channel channel;
        private long low, width = Units;
        /// <summary>The unit in which a decoder's point lies.</summary>
        private long? unit;

        public Block(Channel channel)
        {
            this.channel = channel;
        }

        /// <summary>Codes an answer that is yes by this chance. Yes takes the lower part.</summary>
        public override bool Answer(int chance, bool known)
        {
            if (IsMuted) return chance >= Logs.Certain / 2;
            if (width == Units) unit = channel.Unit(Units);
            var split = width * chance / Logs.Certain;
            var isYes = unit.HasValue ? unit.Value < low + split : known;
            if (!isYes) low += split;
            width = isYes ? split : width - split;
            if (width < Logs.Certain) Close();
            return isYes;
        }

        /// <summary>Narrows the channel by the answers so far, and starts afresh.</summary>
        public override void Close()
        {
            if (width < Units) channel.Weighted(1, new List<long> { low, low + width, Units });
            low = 0;
            width = Units;
        }
    }
}
