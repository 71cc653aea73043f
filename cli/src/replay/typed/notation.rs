//! How the integer in a column is written for people.

use std::fmt::{self, Display};

use codec_core::engine::{Name, Quantizer, Words};

#[derive(Clone)]
pub enum Notation {
    Integer,
    /// A quantized float of 32 or 64 `bits`. Its column counts levels from the one nearest to 0.
    Fraction {
        levels: Quantizer,
        bits: u32,
    },
    /// The 32 or 64 bits of a float.
    Float(u32),
    /// The tag of one of these variants.
    Variant(Vec<(u128, Name)>),
    /// The tag of one of these words, or 0 for other text.
    Word(Words),
}

impl Notation {
    /// The float that `value` stands for, if this is the notation of one.
    pub fn float(&self, value: i128) -> Option<f64> {
        match *self {
            Self::Fraction { levels, bits } => {
                let level = (value + levels.choice.zero as i128) as u64;
                Some(match bits {
                    32 => levels.value_f32(level).into(),
                    _ => levels.value(level),
                })
            }
            Self::Float(32) => Some(f32::from_bits(value as u32).into()),
            Self::Float(_) => Some(f64::from_bits(value as u64)),
            Self::Integer | Self::Variant(_) | Self::Word(_) => None,
        }
    }

    /// `value` as a text that reads back as exactly that value.
    pub fn show(&self, value: i128) -> impl Display {
        Shown(self, value)
    }

    /// The word with the tag `value`, if this is the notation of words.
    pub fn word(&self, value: i128) -> Option<&str> {
        match self {
            Self::Word(words) => words.word(value as u128),
            _ => None,
        }
    }

    /// The variant or the word with the tag `value`. Any name but a plain word is left out, as it
    /// could pass for a number or a formula, or split a cell.
    fn name(&self, value: i128) -> Option<&str> {
        let name = match self {
            Self::Variant(names) => &names.iter().find(|(tag, _)| *tag == value as u128)?.1,
            _ => self.word(value)?,
        };
        let is_word = name.starts_with(char::is_alphabetic)
            && name.chars().all(|it| it.is_alphanumeric() || it == '_');
        is_word.then_some(name)
    }
}

struct Shown<'a>(&'a Notation, i128);

impl Display for Shown<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(notation, value) = *self;
        match (notation, notation.float(value), notation.name(value)) {
            // A NaN has many patterns, and a game's hash can tell them apart.
            (_, Some(float), _) if !float.is_finite() => write!(f, "{value:#x}"),
            (Notation::Fraction { bits: 32, .. } | Notation::Float(32), Some(float), _) => {
                (float as f32).fmt(f)
            }
            (_, Some(float), _) => float.fmt(f),
            (_, _, Some(name)) => name.fmt(f),
            _ => value.fmt(f),
        }
    }
}
