// Alphabets.

namespace RootCodeRuntime
{
    using global::System;
    using global::System.Collections.Generic;
    using global::System.Linq;

    internal sealed partial class Radix
    {
        public readonly string Characters;
        public readonly int Prime;

        /// <summary>This many digits of any base fit in an int.</summary>
        private const int DigitsPerChunk = 5;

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

        /// <summary>How many points the codes of this many digits stand for.</summary>
        public Natural Points(int digits)
        {
            var points = Numbers(digits);
            points.Divide(Prime);
            return points;
        }

        public Natural NumberOf(List<int> digits)
        {
            var number = new Natural(0);
            for (var start = 0; start < digits.Count; start += DigitsPerChunk)
            {
                int chunk = 0, end = Math.Min(start + DigitsPerChunk, digits.Count);
                for (var place = start; place < end; place++) chunk = chunk * Base + digits[place];
                number.Multiply(Power(end - start), chunk);
            }
            return number;
        }

        /// <summary>Uses the number up.</summary>
        public int[] DigitsOf(Natural number, int length)
        {
            var digits = new int[length];
            WriteDigits(number, digits, 0, length);
            return digits;
        }

        private void WriteDigits(Natural number, int[] digits, int start, int length)
        {
            if (number.Length > Parts.MaxLimbs)
            {
                // A long division mostly multiplies, which is several times faster than dividing every limb for each chunk.
                var half = length / 2;
                WriteDigits(number.TakeQuotient(Numbers(half)), digits, start, length - half);
                WriteDigits(number, digits, start + length - half, half);
                return;
            }
            for (int place = 0, chunk = 0; place < length; place++, chunk /= Base)
            {
                if (place % DigitsPerChunk == 0) chunk = number.Divide(Power(DigitsPerChunk));
                digits[start + length - 1 - place] = chunk % Base;
            }
        }

        /// <summary>How many numbers have at most this many digits.</summary>
        private Natural Numbers(int digits)
        {
            var numbers = new Natural(1);
            for (; digits > 0; digits -= DigitsPerChunk) numbers.Multiply(Power(Math.Min(digits, DigitsPerChunk)));
            return numbers;
        }

        private int Power(int exponent) => exponent == 0 ? 1 : Base * Power(exponent - 1);

        private static bool IsAsciiLetterOrDigit(char character) => character < 0x80 && char.IsLetterOrDigit(character);
    }
}
