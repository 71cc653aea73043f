// Slots, with the odds that a model gives them.

namespace RootCodeRuntime
{
    using global::System.Collections.Generic;
    using global::System.Globalization;
    using global::System.Linq;
    using global::System.Numerics;
    using Choices = global::System.Collections.Generic.List<global::System.Numerics.BigInteger>;

    /// <summary>A place where a choice is made.</summary>
    internal sealed class Slot
    {
        public readonly BigInteger Count;
        /// <summary>For a branch, the outcomes whose slots have lines in the model.</summary>
        public readonly Choices Cases = new Choices();
        /// <summary>The line's "base", "weights" or "keys", or null if the slot is dense.</summary>
        public readonly string Odds;
        /// <summary>The indices or keys on the line.</summary>
        public readonly Choices Listed = new Choices();
        /// <summary>For "weights": those of the listed indices, and then of all others if there are any.</summary>
        public readonly Choices Weights = new Choices();
        /// <summary>For "keys": the weights of yes and no for each key, or none for a bare one.</summary>
        public readonly List<Choices> Answers = new List<Choices>();

        public Slot(BigInteger count)
        {
            Count = count;
        }

        public Slot(string line)
        {
            var words = line.Split(' ');
            Count = Parse(words[1].Substring("0..=".Length)) + 1;
            foreach (var word in words.Skip(2))
            {
                var parts = word.Split(':', '/');
                if (word == "base" || word == "weights" || word == "keys")
                {
                    Odds = word;
                }
                else if (Odds != null)
                {
                    if (parts[0] != "other") Listed.Add(Parse(parts[0]));
                    var weights = new Choices();
                    for (var index = 1; index < parts.Length; index++) weights.Add(Parse(parts[index]));
                    if (Odds == "keys") Answers.Add(weights);
                    else Weights.AddRange(weights);
                }
                else if (word != "cases")
                {
                    Cases.Add(Parse(word));
                }
            }
        }

        private static BigInteger Parse(string digits) => BigInteger.Parse(digits, CultureInfo.InvariantCulture);
    }
}
