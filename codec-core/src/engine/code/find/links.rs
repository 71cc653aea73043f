//! Where a code may be in the path of a link, among the site's own words.

use alloc::vec::Vec;
use core::ops::Range;

use crate::engine::code::Alphabet;
use crate::engine::code::words::{SHORTEST_TYPO, Setting, Signs, Word};

/// In lower case, a longer first piece is far more often a word than a group of a code.
const LONGEST_GROUP: usize = 5;

/// A word with this many letters before its only number, such as `page2`, is no code.
const SHORTEST_NUMBERED: usize = 4;

pub(super) struct Links<'a> {
    pub(super) text: &'a [char],
    pub(super) alphabet: &'a Alphabet,
}

impl Links<'_> {
    /// The last part of each path that could be a code.
    #[inline]
    pub(super) fn guesses(&self, words: &[Word]) -> Vec<Word> {
        let (mut guesses, mut last_path) = (Vec::new(), None);
        for word in words.iter().filter(|word| word.path.is_some()) {
            let place = self.core(word).unwrap_or(word.place.clone());
            let guess = Word::new(place, Setting::SetOff);
            if self.could_be_code(&guess) {
                if last_path == word.path {
                    guesses.pop();
                }
                guesses.push(guess);
                last_path = word.path;
            }
        }
        guesses
    }

    /// Whether `word` has words of prose in it, as `deck-6U6X47` has, and is no code in groups.
    #[inline]
    pub(super) fn is_slug(&self, word: &Word) -> bool {
        self.core(word).is_some() && !self.is_grouped(word)
    }

    /// What is left of a word in a path without the prose that it starts or ends with.
    #[inline]
    fn core(&self, word: &Word) -> Option<Range<usize>> {
        let pieces = word.path.map(|_| word.pieces(self.text))?;
        let [first, inner @ .., last] = &pieces[..] else {
            return None;
        };
        let is_prose = |piece: &Range<usize>| {
            let piece = &self.text[piece.clone()];
            !piece.iter().any(char::is_ascii_digit)
                && !piece[1..].iter().any(char::is_ascii_uppercase)
        };
        if is_prose(first) {
            let after_prose = inner.iter().rposition(is_prose).map_or(1, |at| at + 2);
            return Some(pieces[after_prose].start..last.end);
        }
        (pieces[1..].iter().all(is_prose) && !self.is_grouped(word)).then(|| first.clone())
    }

    /// Whether the encoder could have put the hyphens in `word`, which may be in lower case now.
    #[inline]
    fn is_grouped(&self, word: &Word) -> bool {
        let pieces = word.pieces(self.text);
        let [others @ .., last] = &pieces[..] else {
            return false;
        };
        let group = pieces[0].len();
        let has_capital = (self.text[word.place.clone()].iter()).any(char::is_ascii_uppercase);
        others.iter().all(|piece| piece.len() == group)
            && last.len() <= group
            && (Signs::of(self.text, word, self.alphabet).is_exact
                || !has_capital && group <= LONGEST_GROUP)
    }

    #[inline]
    fn could_be_code(&self, guess: &Word) -> bool {
        let signs = Signs::of(self.text, guess, self.alphabet);
        let word = &self.text[guess.place.clone()];
        let letters = word.iter().take_while(|it| !it.is_ascii_digit()).count();
        let is_numbered =
            letters >= SHORTEST_NUMBERED && word[letters..].iter().all(char::is_ascii_digit);
        signs.is_typical()
            || signs.length >= SHORTEST_TYPO
                && (signs.is_exact && signs.has_letter || signs.is_mixed && !is_numbered)
    }
}
