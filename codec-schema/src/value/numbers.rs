//! Integers and floats, to and from JSON.

use codec_core::engine::{Advice, IntLayout, IntType, Quantizer, float_out_of_range, not_finite};
use codec_core::{Error, ErrorKind};
use codec_json::is_past_64_bits;
use serde::Deserialize;
use serde_json::Value;

use super::Spelling;
use super::refusal::{expected, invalid};
use crate::integer::Integer;

/// The integers that a field stores.
#[derive(Clone, Copy)]
pub(super) struct Integers {
    pub(super) int: IntType,
    min: Integer,
    max: Integer,
}

impl Integers {
    pub(super) fn new(int: IntType, range: IntLayout) -> Self {
        let min = match int.signed {
            true => Integer::signed(range.min),
            false => Integer::Natural(range.min.cast_unsigned()),
        };
        let max = min.plus(range.choice.last);
        Self { int, min, max }
    }

    /// The indices of a hand-written choice among `count` alternatives.
    pub(super) fn below(count: u64) -> Self {
        let int = IntType {
            bits: u64::BITS,
            signed: false,
            non_zero: false,
            is_char: false,
            pointer_sized: false,
        };
        let (min, max) = (
            Integer::ZERO,
            Integer::Natural(count.saturating_sub(1).into()),
        );
        Self { int, min, max }
    }

    /// Refuses a number that the range has but the type does not.
    fn check(self, value: Integer) -> Result<Integer, Error> {
        match value {
            Integer::ZERO if self.int.non_zero => {
                Err(invalid("the field cannot be 0").with_advice("give it another number"))
            }
            Integer::Natural(point @ 0xD800..=0xDFFF) if self.int.is_char => {
                Err(invalid(format_args!("U+{point:X} is not a character")))
            }
            _ => Ok(value),
        }
    }

    pub(super) fn value(self, index: u128) -> Result<Integer, Error> {
        self.check(self.min.plus(index))
    }

    pub(super) fn index(
        self,
        json: &Value,
        spelling: Spelling,
        clamp: bool,
        advice: Advice,
    ) -> Result<u128, Error> {
        let given = self.check(match spelling {
            Spelling::Value => self.read(json)?,
            Spelling::Default => Integer::deserialize(json).map_err(invalid)?,
        })?;
        let Self { min, max, .. } = self;
        let nearest = given.clamp(min, max);
        let clamps = clamp && spelling == Spelling::Value;
        if nearest == given || (clamps && self.check(nearest).is_ok()) {
            return Ok(min.distance_to(nearest));
        }
        let advice = advice.text(ErrorKind::OutOfRange);
        let message = format_args!("{given} is outside {min}..={max}");
        Err(Error::new(ErrorKind::OutOfRange, message).with_advice(advice))
    }

    fn read(self, json: &Value) -> Result<Integer, Error> {
        if self.int.is_char {
            let character = json.as_str().and_then(|text| text.parse::<char>().ok());
            let character = character.ok_or_else(|| expected("one character", json))?;
            return Ok(Integer::Natural(character.into()));
        }
        // JavaScript cannot write a wide number without quotes.
        let is_wide = |text: &&str| self.int.bits >= u64::BITS || is_past_64_bits(text);
        let digits = json.as_str().filter(is_wide);
        let exact = (json.as_u64().map(|it| Integer::Natural(it.into())))
            .or_else(|| json.as_i64().map(|it| Integer::signed(it.into())))
            .or_else(|| digits?.parse().map(Integer::Natural).ok())
            .or_else(|| digits?.parse().map(Integer::signed).ok());
        if let Some(exact) = exact {
            return Ok(exact);
        }
        let float = json.as_f64().filter(|float| float.fract() == 0.0);
        let rounded = match float.ok_or_else(|| expected("a whole number", json))? {
            float if float < 0.0 => Integer::signed(float as i128),
            float => Integer::Natural(float as u128),
        };
        if rounded.as_safe().is_none() && (self.min..=self.max).contains(&rounded) {
            let error = invalid(format_args!("{json} may have lost digits"));
            return Err(error.with_advice("write all its digits, in quotes"));
        }
        Ok(rounded)
    }
}

pub(super) fn integer_json(value: Integer, is_char: bool, spelling: Spelling) -> Value {
    let plain = match value {
        _ if spelling == Spelling::Default => None,
        Integer::Natural(point) if is_char => {
            char::from_u32(point as u32).map(|character| character.to_string().into())
        }
        Integer::Natural(natural) => u64::try_from(natural).ok().map(Value::from),
        Integer::Negative(negative) => i64::try_from(negative).ok().map(Value::from),
    };
    plain.unwrap_or_else(|| value.into())
}

/// The names that JavaScript and .NET give to the floats that JSON lacks.
const NAMED_FLOATS: [(&str, f64); 3] = [
    ("NaN", f64::NAN),
    ("Infinity", f64::INFINITY),
    ("-Infinity", f64::NEG_INFINITY),
];

/// An `f32` or an `f64`, kept as its bits so that a NaN keeps its payload.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Float {
    pub(super) pattern: u64,
    pub(crate) bits: u32,
}

impl Float {
    /// The float of `bits` bits that is nearest to `value`.
    pub(crate) fn nearest(value: f64, bits: u32) -> Self {
        let pattern = match bits {
            // A cast may give any NaN.
            32 if value.is_nan() => f32::NAN.to_bits().into(),
            32 => (value as f32).to_bits().into(),
            _ => value.to_bits(),
        };
        Self { pattern, bits }
    }

    pub(crate) fn value(self) -> f64 {
        match self.bits {
            32 => f32::from_bits(self.pattern as u32).into(),
            _ => f64::from_bits(self.pattern),
        }
    }

    pub(super) fn read(json: &Value, bits: u32, spelling: Spelling) -> Result<Self, Error> {
        let from_text = |text: &str| match NAMED_FLOATS.iter().find(|(name, _)| *name == text) {
            Some(&(_, value)) if spelling == Spelling::Value => Some(Self::nearest(value, bits)),
            _ if is_past_64_bits(text) => Some(Self::nearest(text.parse().ok()?, bits)),
            _ => {
                let digits = text.strip_prefix("0x")?;
                let is_whole = digits.len() == bits as usize / 4 && !digits.starts_with('+');
                let pattern = u64::from_str_radix(digits, 16).ok().filter(|_| is_whole)?;
                Some(Self { pattern, bits })
            }
        };
        let float = match json.as_str() {
            Some(text) => from_text(text),
            None => json.as_f64().map(|value| Self::nearest(value, bits)),
        };
        float.ok_or_else(|| expected("a number", json))
    }

    pub(super) fn json(self, spelling: Spelling) -> Value {
        let value = self.value();
        let is_named = |&&(_, named): &&(&str, f64)| Self::nearest(named, self.bits) == self;
        match (spelling, NAMED_FLOATS.iter().find(is_named)) {
            (Spelling::Value, Some(&(name, _))) => name.into(),
            _ if !value.is_finite() => format!("{:#x}", self.pattern).into(),
            (Spelling::Value, _) if self.bits == 32 => {
                // 0.1 as serde and Unity write it, and not 0.10000000149011612.
                let shortest = (value as f32).to_string().parse().ok();
                let is_same = |&shortest: &f64| Self::nearest(shortest, 32) == self;
                shortest.filter(is_same).unwrap_or(value).into()
            }
            _ => value.into(),
        }
    }

    pub(super) fn level(
        self,
        levels: Quantizer,
        clamp: bool,
        advice: Advice,
    ) -> Result<u64, Error> {
        let (value, Quantizer { start, end, .. }) = (self.value(), levels);
        let level = levels.level(if clamp {
            value.clamp(start, end)
        } else {
            value
        });
        level.ok_or_else(|| match self.bits {
            _ if levels.wraps => not_finite(value),
            32 => float_out_of_range(value as f32, start as f32, end as f32, advice),
            _ => float_out_of_range(value, start, end, advice),
        })
    }
}
