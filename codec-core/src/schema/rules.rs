//! A field's attributes as a constant.

use super::word_list::{ListedWords, WordList};
use crate::choice::Choice;
use crate::error::Advice;

/// The attributes of a field, as written. Numbers are wide so that a wrong one can be reported.
#[derive(Clone, Copy, Debug)]
pub struct Rules {
    pub(crate) bits: Option<i128>,
    /// Both ends included.
    pub(crate) range: Option<(i128, i128)>,
    pub(crate) quantize: Option<(f64, f64)>,
    pub(crate) step: Option<f64>,
    /// From the outermost collection inwards. The last one holds for all that lie deeper.
    pub(crate) max_len: &'static [i128],
    /// Of the collection that these rules have reached, if it has one. No attribute sets it.
    pub(crate) capacity: Option<usize>,
    /// The length that the outermost array had in an older version.
    pub(crate) len: Option<i128>,
    pub(crate) words: Option<&'static WordList>,
    pub(crate) word_count: Option<i128>,
    pub(crate) object: bool,
    pub(crate) unordered: bool,
    pub(crate) clamp: bool,
    pub(crate) wrap: bool,
    pub(crate) varint: bool,
    /// Whether these are an older version's rules, whose limits have changed since.
    pub(crate) outgrown: bool,
}

impl Rules {
    /// A field without attributes.
    pub const NONE: Self = Self {
        bits: None,
        range: None,
        quantize: None,
        step: None,
        max_len: &[],
        capacity: None,
        len: None,
        words: None,
        word_count: None,
        object: false,
        unordered: false,
        clamp: false,
        wrap: false,
        varint: false,
        outgrown: false,
    };

    /// `#[bits(bits)]`.
    pub const fn bits(mut self, bits: i128) -> Self {
        self.bits = Some(bits);
        self
    }

    /// `#[range(start..end)]`.
    pub const fn range(self, start: i128, end: i128) -> Self {
        self.range_inclusive(start, end.saturating_sub(1))
    }

    /// `#[range(start..=end)]`.
    pub const fn range_inclusive(mut self, start: i128, end: i128) -> Self {
        self.range = Some((start, end));
        self
    }

    /// `#[quantize(start..end)]`.
    pub const fn quantize(mut self, start: f64, end: f64) -> Self {
        self.quantize = Some((start, end));
        self
    }

    /// The `step` of `quantize`.
    pub const fn step(mut self, step: f64) -> Self {
        self.step = Some(step);
        self
    }

    /// `max_len`.
    pub const fn max_len(mut self, max_len: &'static [i128]) -> Self {
        self.max_len = max_len;
        self
    }

    /// The `len` of a `was`.
    pub const fn len(mut self, len: i128) -> Self {
        self.len = Some(len);
        self
    }

    /// How many elements are stored of an array that has `newest` now.
    pub const fn array_len(self, newest: usize) -> usize {
        match self.len {
            Some(len) => len as usize,
            None => newest,
        }
    }

    /// `words`.
    pub const fn words(mut self, words: &'static WordList) -> Self {
        self.words = Some(words);
        self
    }

    /// `word_count`.
    pub const fn word_count(mut self, count: i128) -> Self {
        self.word_count = Some(count);
        self
    }

    /// The words that strings have, if any.
    pub const fn listed_words(self) -> Option<ListedWords> {
        let Some(list) = self.words else { return None };
        let count = match self.word_count {
            Some(count @ 0..) if count < list.words.len() as i128 => count as usize,
            _ => list.words.len(),
        };
        Some(ListedWords { list, count })
    }

    /// `object`.
    pub const fn object(mut self) -> Self {
        self.object = true;
        self
    }

    /// Whether the JSON of a map is an object.
    pub const fn is_object(self) -> bool {
        self.object
    }

    /// `unordered`.
    pub const fn unordered(mut self) -> Self {
        self.unordered = true;
        self
    }

    /// `clamp`.
    pub const fn clamp(mut self) -> Self {
        self.clamp = true;
        self
    }

    /// `wrap`.
    pub const fn wrap(mut self) -> Self {
        self.wrap = true;
        self
    }

    /// `varint`.
    pub const fn varint(mut self) -> Self {
        self.varint = true;
        self
    }

    /// Marks the rules of a `was` whose limits have changed since.
    pub const fn outgrown(mut self) -> Self {
        self.outgrown = true;
        self
    }

    /// What helps when a number does not fit these rules.
    pub(crate) const fn advice(self) -> Advice {
        if self.outgrown {
            Advice::NewerVersion
        } else if self.clamp {
            Advice::Widen
        } else {
            Advice::Usual
        }
    }

    /// Whether values out of range are moved to the nearer end.
    pub const fn clamps(self) -> bool {
        self.clamp
    }

    /// Whether integers take fewer bits the nearer they are to 0.
    pub const fn is_varint(self) -> bool {
        self.varint
    }

    /// The choice of the outermost collection's length.
    pub const fn length(self) -> Choice {
        Choice::up_to(match (self.max_len, self.capacity) {
            ([max_len, ..], Some(capacity)) if *max_len > capacity as i128 => capacity as u128,
            ([max_len, ..], _) => *max_len as u32 as u128,
            ([], Some(capacity)) => capacity as u32 as u128,
            ([], None) => 0,
        })
    }
}

/// Rules as a type, so that layouts are worked out at compile time, even through aliases.
pub trait Ruled {
    /// The rules.
    const RULES: Rules;
}

/// No attributes.
pub struct Plain;

impl Ruled for Plain {
    const RULES: Rules = Rules::NONE;
}
