//! The words of a message, and the signs that tell a code from prose.
//!
//! The functions here are `#[inline]` so that only a game that calls them compiles them.

use alloc::vec::Vec;
use core::ops::Range;

use super::Alphabet;
use super::input::{is_ignored, is_wrapper};

/// A word with this many letters and digits is long.
pub(super) const LONG: usize = 8;

/// Shorter words of letters and digits, such as 3D and MP3, are too common to call mistyped.
pub(super) const SHORTEST_TYPO: usize = 4;

/// Where a word stands in its line.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Setting {
    InProse,
    /// After a colon, a quote or the like, or as a link's fragment or the value in its query.
    SetOff,
    Alone,
}

/// A part of a message, in characters.
#[derive(Clone)]
pub(super) struct Word {
    pub(super) place: Range<usize>,
    pub(super) setting: Setting,
    /// For a word in a link's path or fragment, where that path starts.
    pub(super) path: Option<usize>,
}

impl Word {
    #[inline]
    pub(super) fn new(place: Range<usize>, setting: Setting) -> Self {
        let path = None;
        Self {
            place,
            setting,
            path,
        }
    }

    /// The places of the pieces between the word's hyphens and invisible characters.
    #[inline]
    pub(super) fn pieces(&self, text: &[char]) -> Vec<Range<usize>> {
        let mut start = self.place.start;
        let pieces = text[self.place.clone()].split(|&it| !is_in_word(it));
        let places = pieces.map(|piece| {
            let place = start..start + piece.len();
            start = place.end + 1;
            place
        });
        places.filter(|place| !place.is_empty()).collect()
    }
}

/// Whether a word stands out after `character`.
#[inline]
pub(super) fn sets_off(character: char) -> bool {
    is_wrapper(character) || matches!(character, ':' | '=' | '#' | '|')
}

/// Latin, Greek and Cyrillic letters belong to a word, so that a code with a look-alike from one
/// of those scripts stays whole, and its halves are never tried.
#[inline]
pub(super) fn is_in_word(character: char) -> bool {
    let is_related = matches!(character, 'À'..='\u{52F}' | '\u{1E00}'..='\u{1FFF}');
    character.is_ascii_alphanumeric()
        || is_related && !matches!(character, '×' | '÷') && !is_ignored(character)
}

/// The letters of other scripts end a word, because many of those scripts use no spaces.
#[inline]
fn is_other_script(character: char) -> bool {
    matches!(character, '\u{530}'..='\u{1DFF}' | '\u{3040}'..='\u{D7FF}')
}

/// Where the word that starts at `start` ends. Hyphens and invisible characters do not end a word.
#[inline]
fn end_of_word(text: &[char], start: usize) -> usize {
    let mut end = start;
    for (at, &character) in text.iter().enumerate().skip(start) {
        if is_in_word(character) {
            end = at + 1;
        } else if character.is_whitespace() || !is_ignored(character) {
            break;
        }
    }
    end
}

/// Where the link's escape at `start` ends, if there is one. Each time that a link is put inside
/// another, its `%` becomes `%25`, so `%2523` is one escape.
#[inline]
fn end_of_escape(text: &[char], start: usize) -> Option<usize> {
    let (mut end, mut is_open) = (start + 1, text[start] == '%');
    while is_open
        && let [high, low, ..] = text[end..]
        && high.is_ascii_hexdigit()
        && low.is_ascii_hexdigit()
    {
        (end, is_open) = (end + 2, [high, low] == ['2', '5']);
    }
    (end > start + 1).then_some(end)
}

#[inline]
pub(super) fn words(text: &[char]) -> Vec<Word> {
    let mut words = Vec::new();
    let mut at = 0;
    while at < text.len() {
        let first_of_line = words.len();
        let (mut setting, mut has_other_script) = (Setting::InProse, false);
        let (mut path, mut is_in_query) = (None, false);
        while let Some(&character) = text.get(at).filter(|it| !matches!(it, '\n' | '\r')) {
            let mut end = at + 1;
            if is_in_word(character) {
                end = end_of_word(text, at);
                words.push(Word {
                    place: at..end,
                    setting,
                    path: path.filter(|_| !is_in_query),
                });
                setting = Setting::InProse;
            } else if let Some(escape_end) = end_of_escape(text, at) {
                (end, setting) = (escape_end, Setting::SetOff);
            } else if sets_off(character) {
                setting = Setting::SetOff;
            } else if !is_ignored(character) {
                setting = Setting::InProse;
                has_other_script |= is_other_script(character);
            }
            match character {
                // A host comes after two slashes.
                '/' if text[..at].ends_with(&['/']) => path = None,
                '/' => path = path.or(Some(at)),
                '?' | '#' => is_in_query = character == '?',
                _ if character.is_whitespace() => (path, is_in_query) = (None, false),
                _ => {}
            }
            at = end;
        }
        if !has_other_script && let [only] = &mut words[first_of_line..] {
            only.setting = Setting::Alone;
        }
        at += 1;
    }
    words
}

/// What speaks for a word being a code, before its check is tried.
pub(super) struct Signs {
    /// The number of letters and digits.
    pub(super) length: usize,
    pub(super) has_letter: bool,
    /// It has both a letter and a digit.
    pub(super) is_mixed: bool,
    /// It has only characters that the encoder writes, and is not spelled like a word of prose.
    pub(super) is_exact: bool,
    setting: Setting,
}

impl Signs {
    #[inline]
    pub(super) fn of(text: &[char], word: &Word, alphabet: &Alphabet) -> Self {
        let (setting, word) = (word.setting, &text[word.place.clone()]);
        let characters = || word.iter().copied().filter(|&it| is_in_word(it));
        let has_letter = characters().any(|it| it.is_ascii_alphabetic());
        let has_digit = characters().any(|it| it.is_ascii_digit());
        let has_inner_capital = characters().skip(1).any(|it| it.is_ascii_uppercase());
        Self {
            length: characters().count(),
            has_letter,
            is_mixed: has_letter && has_digit,
            is_exact: characters().all(|it| alphabet.writes(it))
                && (has_digit || has_inner_capital || setting == Setting::Alone),
            setting,
        }
    }

    #[inline]
    pub(super) fn count(&self) -> usize {
        let (is_long, stands_out) = (self.length >= LONG, self.setting != Setting::InProse);
        let signs = [self.is_mixed, self.is_exact, is_long, stands_out];
        signs.into_iter().filter(|&sign| sign).count()
    }

    /// Whether it is spelled as nearly every code is, and hardly any word.
    #[inline]
    pub(super) fn is_typical(&self) -> bool {
        self.is_mixed && self.is_exact
    }

    #[inline]
    pub(super) fn is_candidate(&self) -> bool {
        (self.is_mixed || self.is_exact) && self.count() >= 2
    }

    /// Whether it is a candidate that was probably meant as a code, and is no number or acronym.
    #[inline]
    pub(super) fn is_worth_reporting(&self) -> bool {
        let is_meant = self.setting == Setting::Alone
            || self.has_letter && self.length >= LONG
            || self.is_mixed && (self.length >= SHORTEST_TYPO || self.setting == Setting::SetOff);
        self.is_candidate() && is_meant
    }
}
