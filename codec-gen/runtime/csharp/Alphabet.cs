// Alphabets.

namespace RootCodeRuntime
{
    using global::System.Collections.Generic;
    using global::System.Linq;

    internal sealed partial class Radix
    {
        public readonly string Characters;
        public readonly int Prime;

        /// <summary>The digit that each character is read as.</summary>
        private readonly Dictionary<char, int> readings = new Dictionary<char, int>();

        public Radix(string characters, int prime, string aliases)
        {
            Characters = characters;
            Prime = prime;
            var readsEitherCase = new HashSet<char>(characters.ToUpperInvariant()).Count == characters.Length;
            foreach (var character in characters + aliases)
            {
                var digit = aliases.IndexOf(character) < 0 ? characters.IndexOf(character) : character == 'O' ? 0 : 1;
                readings[readsEitherCase ? char.ToUpperInvariant(character) : character] = digit;
                readings[readsEitherCase ? char.ToLowerInvariant(character) : character] = digit;
            }
        }

        public int Base => Characters.Length;

        public static int PrimeOfCustom(string characters)
        {
            var count = characters?.Length ?? 0;
            if (count < 2 || new HashSet<char>(characters).Count < count || !characters.All(IsAsciiLetterOrDigit))
            {
                var message = "an alphabet needs 2 or more different ASCII letters and digits";
                throw new RootCodeException(RootCodeErrorKind.InvalidAlphabet, "", message);
            }
            return count < 53 ? 53 : count < 59 ? 59 : count < 61 ? 61 : 67;
        }

        private static bool IsAsciiLetterOrDigit(char character) => character < 0x80 && char.IsLetterOrDigit(character);
    }
}
