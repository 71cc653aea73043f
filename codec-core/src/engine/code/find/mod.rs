//! Finding the one code in a message. "Finding a code" in `docs/format-codes.md` has the rule.
//!
//! The functions here are `#[inline]` so that only a game that calls them compiles them.

mod links;

use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use self::links::Links;
use super::input::narrowed;
use super::words::{LONG, Setting, Signs, Word, sets_off, words};
use super::{CodeFormat, DEFAULT_LIMIT};
use crate::{Error, ErrorKind};

/// A message may be this many times as long as the longest code.
const MESSAGE_FACTOR: usize = 10;

/// As [`CodeFormat::find`], where `read` decodes a part of the message, which is not yet bare.
#[inline]
pub fn find_with(
    format: &CodeFormat,
    message: &str,
    mut read: impl FnMut(&str) -> Result<(), Error>,
) -> Result<String, Error> {
    let limit = format
        .limit
        .max(DEFAULT_LIMIT)
        .saturating_mul(MESSAGE_FACTOR);
    if message.chars().nth(limit).is_some() {
        let message = format_args!("the text is longer than the {limit} characters allowed");
        return Err(Error::new(ErrorKind::CodeTooLong { limit }, message)
            .with_advice("paste only the code"));
    }
    let search = Search {
        format,
        text: &Vec::from_iter(message.chars().map(narrowed)),
        read: &mut read,
        found: None,
        suspect: None,
    };
    search.run()
}

struct Search<'a> {
    format: &'a CodeFormat,
    text: &'a [char],
    read: &'a mut dyn FnMut(&str) -> Result<(), Error>,
    /// The first code, and where it starts.
    found: Option<(String, usize)>,
    /// The failed candidate with the most signs and then the most characters, and its place.
    suspect: Option<(Signs, Range<usize>)>,
}

impl Search<'_> {
    #[inline]
    fn run(mut self) -> Result<String, Error> {
        let words = words(self.text);
        if let Some(code) = self.join(&words) {
            return Ok(code);
        }
        let links = Links {
            text: self.text,
            alphabet: &self.format.alphabet,
        };
        for word in &words {
            if links.is_slug(word) || !self.take_word(word)? {
                self.take_pieces(word)?;
            }
        }
        if self.found.is_none() {
            self.take_guesses(&links.guesses(&words))?;
        }
        if let Some((code, _)) = self.found {
            return Ok(code);
        }
        self.suspect_broken(&words);
        Err(self.refusal())
    }

    /// The code that all `words` make together, if it was spaced out or wrapped over lines.
    #[inline]
    fn join(&mut self, words: &[Word]) -> Option<String> {
        let [first, .., last] = words else {
            return None;
        };
        let whole = Word::new(first.place.start..last.place.end, Setting::InProse);
        let signs = self.signs(&whole);
        if !signs.is_candidate() {
            return None;
        }
        let kind = match self.code_at(&whole.place) {
            Ok(code) => return Some(code),
            Err(error) => error.kind(),
        };
        let mixed = words.iter().filter(|word| self.signs(word).is_mixed);
        let is_mostly_mixed = 2 * mixed.count() > words.len();
        let is_one_run = !matches!(kind, ErrorKind::InvalidCharacter { .. });
        if is_one_run && (is_mostly_mixed || signs.is_typical()) {
            self.suspect(&whole, signs);
        }
        None
    }

    /// Tries `word` if it is a candidate, and says whether it is a code.
    #[inline]
    fn take_word(&mut self, word: &Word) -> Result<bool, Error> {
        let signs = self.signs(word);
        let is_code = signs.is_candidate() && self.take(&word.place)?;
        if !is_code && signs.is_worth_reporting() {
            self.suspect(word, signs);
        }
        Ok(is_code)
    }

    /// Tries the long pieces between a word's hyphens, since a dash can tie a code to prose.
    #[inline]
    fn take_pieces(&mut self, word: &Word) -> Result<(), Error> {
        for place in word.pieces(self.text) {
            let piece = Word::new(place, Setting::InProse);
            if (LONG..word.place.len()).contains(&piece.place.len())
                && self.signs(&piece).is_candidate()
            {
                self.take(&piece.place)?;
            }
        }
        Ok(())
    }

    /// Beside what is plainly a bad code, a weaker guess could only load the wrong value.
    #[inline]
    fn take_guesses(&mut self, guesses: &[Word]) -> Result<(), Error> {
        let has_bad_code = (self.suspect.as_ref()).is_some_and(|(signs, _)| signs.is_typical());
        for guess in guesses {
            if !has_bad_code || self.signs(guess).is_typical() {
                self.take_word(guess)?;
            }
        }
        Ok(())
    }

    /// Suspects each code that stray characters have broken into words, so that its error names one.
    #[inline]
    fn suspect_broken(&mut self, words: &[Word]) {
        let runs = Vec::from_iter(words.chunk_by(|left, right| self.are_tied(left, right)));
        for run in runs {
            let [first, .., last] = run else { continue };
            let setting = match run.iter().all(|word| word.setting == Setting::InProse) {
                true => Setting::InProse,
                false => Setting::SetOff,
            };
            let whole = Word::new(first.place.start..last.place.end, setting);
            let signs = self.signs(&whole);
            let is_meant = run.len() == words.len()
                || run.iter().all(|word| self.signs(word).is_mixed)
                || run.iter().any(|word| self.signs(word).is_worth_reporting());
            if is_meant && signs.is_worth_reporting() {
                self.suspect(&whole, signs);
            }
        }
    }

    /// Whether both words could be parts of a code, with one stray character between them.
    #[inline]
    fn are_tied(&self, left: &Word, right: &Word) -> bool {
        let gap = self.text[left.place.end];
        let is_part = |word| {
            let signs = self.signs(word);
            signs.is_mixed || signs.is_exact || signs.length == 1
        };
        // These belong between a label or a link and the code that follows it.
        let is_separator =
            (sets_off(gap) || gap == '/') && (left.path.is_some() || !self.signs(left).is_mixed);
        right.place.start == left.place.end + 1
            && !gap.is_whitespace()
            && !is_separator
            && is_part(left)
            && is_part(right)
    }

    /// Keeps the code at `place`, and says whether there is one.
    #[inline]
    fn take(&mut self, place: &Range<usize>) -> Result<bool, Error> {
        let Ok(code) = self.code_at(place) else {
            return Ok(false);
        };
        match &self.found {
            None => self.found = Some((code, place.start)),
            Some((first, _)) if *first == code => {}
            Some((_, start)) => {
                let (first, second) = (start + 1, place.start + 1);
                let message = format_args!(
                    "the text holds different codes, at positions {first} and {second}"
                );
                return Err(
                    Error::new(ErrorKind::SeveralCodes, message).with_advice("paste only one")
                );
            }
        }
        Ok(true)
    }

    #[inline]
    fn code_at(&mut self, place: &Range<usize>) -> Result<String, Error> {
        let word = String::from_iter(&self.text[place.clone()]);
        if let Err(error) = (self.read)(&word) {
            // Only Rust runs hooks and migrations, and every language must find the same code.
            match error.kind() {
                ErrorKind::Rejected | ErrorKind::NeedsMigration { .. } => {}
                _ => return Err(error),
            }
        }
        self.format.normalize(&word)
    }

    #[inline]
    fn signs(&self, word: &Word) -> Signs {
        Signs::of(self.text, word, &self.format.alphabet)
    }

    #[inline]
    fn suspect(&mut self, word: &Word, signs: Signs) {
        let rank = |signs: &Signs| (signs.count(), signs.length);
        if (self.suspect.as_ref()).is_none_or(|(best, _)| rank(&signs) > rank(best)) {
            self.suspect = Some((signs, word.place.clone()));
        }
    }

    #[inline]
    fn refusal(self) -> Error {
        let error = self.suspect.and_then(|(_, place)| {
            // With a space for each character before the word, positions count in the message.
            let mut padded = " ".repeat(place.start);
            padded.extend(&self.text[place]);
            (self.read)(&padded).err()
        });
        error.unwrap_or_else(|| {
            Error::new(ErrorKind::EmptyCode, "the text holds no code")
                .with_advice("paste one, or type it alone and exactly as given")
        })
    }
}
