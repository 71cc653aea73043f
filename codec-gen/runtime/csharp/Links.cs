// Where a code may be in the path of a link, among the site's own words.

namespace RootCodeRuntime
{
    using global::System.Collections.Generic;
    using global::System.Linq;

    internal sealed class Links
    {
        /// <summary>In lower case, a longer first piece is far more often a word than a group of a code.</summary>
        private const int LongestGroup = 5;

        /// <summary>A word with this many letters before its only number, such as page2, is no code.</summary>
        private const int ShortestNumbered = 4;

        private readonly List<int> text;
        private readonly Radix radix;

        public Links(List<int> text, Radix radix)
        {
            this.text = text;
            this.radix = radix;
        }

        /// <summary>The last part of each path that could be a code.</summary>
        public List<Word> Guesses(List<Word> words)
        {
            var guesses = new List<Word>();
            foreach (var word in words.Where(each => each.Path != null))
            {
                var core = Core(word) ?? word;
                var guess = new Word { Start = core.Start, End = core.End, Setting = Setting.SetOff, Path = word.Path };
                if (!CouldBeCode(guess)) continue;
                if (guesses.Count > 0 && guesses[guesses.Count - 1].Path == word.Path) guesses.RemoveAt(guesses.Count - 1);
                guesses.Add(guess);
            }
            return guesses;
        }

        /// <summary>Whether the word has words of prose in it, as deck-6U6X47 has, and is no code in groups.</summary>
        public bool IsSlug(Word word) => Core(word) != null && !IsGrouped(word);

        /// <summary>What is left of a word in a path without the prose that it starts or ends with, or else null.</summary>
        private Word Core(Word word)
        {
            if (word.Path == null) return null;
            var pieces = word.Pieces(text);
            if (pieces.Count < 2) return null;
            if (!IsProse(pieces[0])) return pieces.Skip(1).All(IsProse) && !IsGrouped(word) ? pieces[0] : null;
            return new Word { Start = pieces[pieces.FindLastIndex(pieces.Count - 2, IsProse) + 1].Start, End = word.End };
        }

        private bool IsProse(Word piece) => !piece.In(text).Any(Word.IsDigit) && !piece.In(text).Skip(1).Any(Word.IsCapital);

        /// <summary>Whether the encoder could have put the hyphens in the word, which may be in lower case now.</summary>
        private bool IsGrouped(Word word)
        {
            var pieces = word.Pieces(text);
            var size = pieces[0].Length;
            return pieces.All(piece => piece.Length == size || (piece.Length < size && piece.End == word.End))
                && (new Signs(text, word, radix).IsExact || (!word.In(text).Any(Word.IsCapital) && size <= LongestGroup));
        }

        private bool CouldBeCode(Word guess)
        {
            var signs = new Signs(text, guess, radix);
            var characters = guess.In(text);
            var letters = characters.FindIndex(Word.IsDigit);
            var isNumbered = letters >= ShortestNumbered && characters.Skip(letters).All(Word.IsDigit);
            var isSpelledAsCode = (signs.IsExact && signs.HasLetter) || (signs.IsMixed && !isNumbered);
            return signs.IsTypical || (signs.Length >= Signs.ShortestTypo && isSpelledAsCode);
        }
    }
}
