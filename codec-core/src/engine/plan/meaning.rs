//! What the index of a choice stands for.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use crate::engine::layout::Name;
use crate::engine::words::Words;
use crate::schema::integer::{IntLayout, IntType};
use crate::schema::quantizer::Quantizer;

/// What the index in a slot stands for.
#[derive(Clone, Debug)]
pub enum Meaning {
    /// A `bool`.
    Flag,
    /// An integer or a `char`.
    Integer(IntType, IntLayout),
    /// The part of its range that a `varint` lies in.
    Part,
    /// A level of a quantized float of this width.
    Level(Quantizer, u32),
    /// The bits of a float of this width.
    Float(u32),
    /// Only itself: a hand-written choice, or a whole key.
    Index,
    /// Whether an `Option` holds something.
    Presence,
    /// A variant. These are the tags and names.
    Variant(Vec<(u128, Name)>),
    /// One of these words, or at 0 other text. Only the other text has an arm.
    Word(Words),
    /// The version of a nested type.
    Version,
    /// The length of a collection.
    Length,
    /// The length of a `String`.
    TextLength,
    /// One byte of a `String`.
    TextByte,
}

impl Meaning {
    /// The value at `index`, for people to read.
    pub fn describe(&self, index: u128) -> String {
        match self {
            Self::Flag => (index == 1).to_string(),
            Self::Integer(int, layout) => {
                let value = layout.value(index);
                match char::from_u32(value as u32) {
                    Some(character) if int.is_char => format!("{character:?}"),
                    _ if int.signed => (value as i128).to_string(),
                    _ => value.to_string(),
                }
            }
            Self::Level(quantizer, _) => {
                with_precision(quantizer.value(index as u64), quantizer.step())
            }
            Self::Float(32) => format!("{:?}", f32::from_bits(index as u32)),
            Self::Float(_) => format!("{:?}", f64::from_bits(index as u64)),
            Self::Presence => ["None", "Some"][usize::from(index == 1)].to_string(),
            Self::Variant(names) => match names.iter().find(|(tag, _)| *tag == index) {
                Some((_, name)) => name.to_string(),
                None => index.to_string(),
            },
            Self::Word(words) => match words.word(index) {
                Some(word) => format!("{word:?}"),
                None => "other text".to_string(),
            },
            Self::Index
            | Self::Part
            | Self::Version
            | Self::Length
            | Self::TextLength
            | Self::TextByte => index.to_string(),
        }
    }
}

/// Shows `value` to a tenth of `step` or better, since further digits say nothing.
fn with_precision(value: f64, mut step: f64) -> String {
    let mut decimals = 1;
    while step < 1.0 && decimals < 330 {
        step *= 10.0;
        decimals += 1;
    }
    let mut text = format!("{value:.decimals$}");
    while text.ends_with('0') && !text.ends_with(".0") {
        text.pop();
    }
    text
}
