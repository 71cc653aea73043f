// The words of a message, and the signs that tell a code from prose.

namespace RootCodeRuntime
{
    using global::System.Collections.Generic;
    using global::System.Linq;

    /// <summary>Where a word stands in its line.</summary>
    internal enum Setting
    {
        InProse,
        SetOff,
        Alone,
    }

    /// <summary>A part of a message, in code points.</summary>
    internal sealed class Word
    {
        /// <summary>Latin, Greek and Cyrillic letters belong to a word, so that a code with a look-alike stays whole.</summary>
        private static readonly int[] Letters =
        {
            0x30, 0x39, 0x41, 0x5A, 0x61, 0x7A, 0xC0, 0xD6, 0xD8, 0xF6, 0xF8, 0x52F, 0x1E00, 0x1FFF,
        };

        /// <summary>The letters of other scripts end a word, because many of those scripts use no spaces.</summary>
        private static readonly int[] OtherScripts = { 0x530, 0x1DFF, 0x3040, 0xD7FF };

        public int Start;
        public int End;
        public Setting Setting;

        /// <summary>For a word in a link's path or fragment, where that path starts.</summary>
        public int? Path;

        public int Length => End - Start;

        /// <summary>Whether a word stands out after the character.</summary>
        public static bool SetsOff(int character) => CodePoint.IsWrapper(character) || CodePoint.IsOneOf(":=#|", character);

        public static bool IsDigit(int character) => character >= '0' && character <= '9';

        public static bool IsCapital(int character) => character >= 'A' && character <= 'Z';

        public static bool Holds(int character) => CodePoint.IsIn(Letters, character) && !CodePoint.IsIgnored(character);

        public static List<Word> AllOf(List<int> text)
        {
            var words = new List<Word>();
            for (var at = 0; at < text.Count; at++)
            {
                var firstOfLine = words.Count;
                var setting = Setting.InProse;
                var hasOtherScript = false;
                int? path = null;
                var isInQuery = false;
                while (at < text.Count && text[at] != '\n' && text[at] != '\r')
                {
                    var character = text[at];
                    var end = EndOfEscape(text, at);
                    if (Holds(character))
                    {
                        end = EndOfWord(text, at);
                        words.Add(new Word { Start = at, End = end, Setting = setting, Path = isInQuery ? null : path });
                        setting = Setting.InProse;
                    }
                    else if (end > at + 1 || SetsOff(character))
                    {
                        setting = Setting.SetOff;
                    }
                    else if (!CodePoint.IsIgnored(character))
                    {
                        setting = Setting.InProse;
                        hasOtherScript |= CodePoint.IsIn(OtherScripts, character);
                    }
                    // A host comes after two slashes.
                    if (character == '/') path = at > 0 && text[at - 1] == '/' ? (int?)null : path ?? at;
                    if (CodePoint.IsSpace(character)) path = null;
                    if (CodePoint.IsSpace(character) || character == '?' || character == '#') isInQuery = character == '?';
                    at = end;
                }
                if (words.Count == firstOfLine + 1 && !hasOtherScript) words[firstOfLine].Setting = Setting.Alone;
            }
            return words;
        }

        public List<int> In(List<int> text) => text.GetRange(Start, Length);

        /// <summary>The pieces between the word's hyphens and invisible characters.</summary>
        public List<Word> Pieces(List<int> text)
        {
            var pieces = new List<Word>();
            for (int start = Start, end = start; end <= End; end++)
            {
                if (end < End && Holds(text[end])) continue;
                if (end > start) pieces.Add(new Word { Start = start, End = end });
                start = end + 1;
            }
            return pieces;
        }

        /// <summary>
        /// Where the link's escape at the start ends, or else the next place. Each time that a link is put inside
        /// another, its % becomes %25, so %2523 is one escape.
        /// </summary>
        private static int EndOfEscape(List<int> text, int start)
        {
            var end = start + 1;
            for (var isOpen = text[start] == '%'; isOpen && end + 1 < text.Count && IsHex(text[end]) && IsHex(text[end + 1]); end += 2)
            {
                isOpen = text[end] == '2' && text[end + 1] == '5';
            }
            return end;
        }

        /// <summary>Hyphens and invisible characters do not end a word.</summary>
        private static int EndOfWord(List<int> text, int start)
        {
            var end = start;
            for (var at = start; at < text.Count; at++)
            {
                if (Holds(text[at])) end = at + 1;
                else if (CodePoint.IsSpace(text[at]) || !CodePoint.IsIgnored(text[at])) break;
            }
            return end;
        }

        private static bool IsHex(int character) => CodePoint.IsOneOf("0123456789ABCDEFabcdef", character);
    }

    /// <summary>What speaks for a word being a code, before its check is tried.</summary>
    internal sealed class Signs
    {
        /// <summary>A word with this many letters and digits is long.</summary>
        public const int Long = 8;

        /// <summary>Shorter words of letters and digits, such as 3D and MP3, are too common to call mistyped.</summary>
        public const int ShortestTypo = 4;

        /// <summary>The number of letters and digits.</summary>
        public readonly int Length;

        public readonly bool HasLetter;

        /// <summary>The word has both a letter and a digit.</summary>
        public readonly bool IsMixed;

        /// <summary>The word has only characters that the encoder writes, and is not spelled like a word of prose.</summary>
        public readonly bool IsExact;

        /// <summary>The word is a candidate that was probably meant as a code, and is no number or acronym.</summary>
        public readonly bool IsWorthReporting;

        public readonly int Count;

        public Signs(List<int> text, Word word, Radix radix)
        {
            var characters = word.In(text).FindAll(Word.Holds);
            HasLetter = characters.Any(each => Word.IsCapital(each) || (each >= 'a' && each <= 'z'));
            var hasDigit = characters.Any(Word.IsDigit);
            var isAlone = word.Setting == Setting.Alone;
            Length = characters.Count;
            IsMixed = HasLetter && hasDigit;
            IsExact = characters.All(each => CodePoint.IsOneOf(radix.Characters, each))
                && (hasDigit || characters.Skip(1).Any(Word.IsCapital) || isAlone);
            Count = new[] { IsMixed, IsExact, Length >= Long, word.Setting != Setting.InProse }.Count(sign => sign);
            var isMeant = isAlone
                || (HasLetter && Length >= Long)
                || (IsMixed && (Length >= ShortestTypo || word.Setting == Setting.SetOff));
            IsWorthReporting = IsCandidate && isMeant;
        }

        /// <summary>The word is spelled as nearly every code is, and hardly any word.</summary>
        public bool IsTypical => IsMixed && IsExact;

        public bool IsCandidate => (IsMixed || IsExact) && Count >= 2;
    }
}
