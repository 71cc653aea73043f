// Reading text as it was typed or pasted.

namespace RootCodeRuntime
{
    using global::System;
    using global::System.Collections.Generic;
    using global::System.Linq;

    internal sealed partial class Radix
    {
        private const int MaxLookAlikes = 20;

        /// <summary>Spaces, hyphens and invisible characters, which are dropped anywhere, as first and last.</summary>
        private static readonly int[] Ignored =
        {
            0x09, 0x0D, 0x20, 0x20, 0x2D, 0x2D, 0x85, 0x85, 0xA0, 0xA0, 0xAD, 0xAD, 0x34F, 0x34F, 0x61C, 0x61C,
            0x1680, 0x1680, 0x180E, 0x180E, 0x2000, 0x2015, 0x2028, 0x202F, 0x205F, 0x2069, 0x2212, 0x2212,
            0x3000, 0x3000, 0x30FC, 0x30FC, 0xFE00, 0xFE0F, 0xFE58, 0xFE58, 0xFE63, 0xFE63, 0xFEFF, 0xFEFF,
        };

        /// <summary>Quotes and the like, which may stand around a code but not inside it, as first and last.</summary>
        private static readonly int[] Wrappers =
        {
            0x22, 0x22, 0x27, 0x27, 0x2A, 0x2A, 0x60, 0x60, 0xAB, 0xAB, 0xBB, 0xBB, 0x2018, 0x201F, 0x2039, 0x203A,
            0x300C, 0x300F,
        };

        private static readonly string[] LookAlikes = { "0Oo", "1Il", "2Z", "5S", "8B" };

        public List<int> ReadDigits(string text, int limit)
        {
            var digits = new List<int>();
            RootCodeException closing = null;
            for (var index = 0; index < text.Length; index++)
            {
                var character = Narrowed(text[index]);
                int digit;
                if (readings.TryGetValue(character, out digit))
                {
                    if (closing != null) throw closing;
                    if (digits.Count >= limit)
                    {
                        throw Errors.TooLong(limit, $"the code is longer than the {limit} characters allowed; paste only the code");
                    }
                    digits.Add(digit);
                }
                else if (IsIn(Wrappers, character))
                {
                    if (digits.Count > 0 && closing == null) closing = InvalidCharacter(text, index);
                }
                else if (!IsIn(Ignored, character))
                {
                    throw InvalidCharacter(text, index);
                }
            }
            if (digits.Count > 0) return digits;
            throw new RootCodeException(RootCodeErrorKind.EmptyCode, "", "the code is empty; paste or type one");
        }

        public RootCodeException Mistyped(string text)
        {
            var positions = Enumerable.Range(1, text.Length).Where(at => HasLookAlike(Narrowed(text[at - 1]))).ToList();
            var message = "the code is mistyped or incomplete, or is for something else; copy it again";
            if (positions.Count > 0)
            {
                message += ", or check the look-alike ";
                message += positions.Count == 1 ? "character at position " : "characters at positions ";
                message += string.Join(", ", positions.Take(MaxLookAlikes)) + (positions.Count > MaxLookAlikes ? " and on" : "");
            }
            return new RootCodeException(RootCodeErrorKind.Mistyped, "", message);
        }

        private static bool IsIn(int[] ranges, char character)
        {
            for (var index = 0; index < ranges.Length; index += 2)
            {
                if (character >= ranges[index] && character <= ranges[index + 1]) return true;
            }
            return false;
        }

        /// <summary>A full-width letter, digit or punctuation mark as ASCII.</summary>
        private static char Narrowed(char character)
        {
            return character >= 0xFF01 && character <= 0xFF5E ? (char)(character - 0xFEE0) : character;
        }

        /// <summary>No surrogate pair is allowed, so none comes before the index, and it counts code points.</summary>
        private static RootCodeException InvalidCharacter(string text, int index)
        {
            var isPair = char.IsSurrogatePair(text, index);
            var character = text.Substring(index, isPair ? 2 : 1);
            var codePoint = isPair ? char.ConvertToUtf32(text, index) : text[index];
            // A Cyrillic or Greek letter can look just like one that is allowed.
            var shown = char.IsControl(text[index]) ? $"U+{codePoint:X4}"
                : codePoint < 0x80 ? $"'{character}'"
                : $"'{character}' (U+{codePoint:X4})";
            var message = $"{shown} at position {index + 1} cannot be in a code; correct or remove it";
            return new RootCodeException(RootCodeErrorKind.InvalidCharacter, "", message)
            {
                Character = character,
                Position = index + 1,
            };
        }

        private bool HasLookAlike(char character)
        {
            var group = Array.Find(LookAlikes, each => each.IndexOf(character) >= 0) ?? "";
            return readings.ContainsKey(character)
                && group.Any(other => readings.ContainsKey(other) && readings[other] != readings[character]);
        }
    }
}
