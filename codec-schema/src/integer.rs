//! Whole numbers of any Rust type, written so that JavaScript reads them exactly.

use std::fmt::{self, Display};

use serde::de::{self, Deserialize, Deserializer, Visitor};
use serde::{Serialize, Serializer};

/// JavaScript's `Number.MAX_SAFE_INTEGER`. Anything further from 0 is written as a string.
const MAX_SAFE: u128 = (1 << 53) - 1;

/// A number from `i128::MIN` to `u128::MAX`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Integer {
    /// Below 0.
    Negative(i128),
    /// 0 or more.
    Natural(u128),
}

impl Integer {
    pub(crate) const ZERO: Self = Self::Natural(0);

    pub(crate) fn signed(value: i128) -> Self {
        u128::try_from(value).map_or(Self::Negative(value), Self::Natural)
    }

    /// The number `distance` above this one, or `u128::MAX` if that is less.
    pub(crate) fn plus(self, distance: u128) -> Self {
        match self {
            Self::Natural(value) => Self::Natural(value.saturating_add(distance)),
            Self::Negative(value) => match distance.checked_sub(value.unsigned_abs()) {
                Some(natural) => Self::Natural(natural),
                None => Self::Negative(value.wrapping_add_unsigned(distance)),
            },
        }
    }

    /// How far `max` lies above this number, if both fit one Rust type.
    pub fn distance_to(self, max: Self) -> u128 {
        max.low_bits().wrapping_sub(self.low_bits())
    }

    fn low_bits(self) -> u128 {
        match self {
            Self::Negative(value) => value.cast_unsigned(),
            Self::Natural(value) => value,
        }
    }

    /// The number, if a double holds it and its neighbours exactly.
    pub fn as_safe(self) -> Option<i64> {
        match self {
            Self::Negative(value) => (value.unsigned_abs() <= MAX_SAFE).then_some(value as i64),
            Self::Natural(value) => (value <= MAX_SAFE).then_some(value as i64),
        }
    }
}

/// The whole bits of a choice among `0..=last`.
pub(crate) fn bits_for(last: u128) -> u32 {
    u128::BITS - last.leading_zeros()
}

impl Display for Integer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Negative(value) => value.fmt(f),
            Self::Natural(value) => value.fmt(f),
        }
    }
}

impl From<Integer> for serde_json::Value {
    fn from(integer: Integer) -> Self {
        (integer.as_safe()).map_or_else(|| integer.to_string().into(), Self::from)
    }
}

impl Serialize for Integer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serde_json::Value::from(*self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Integer {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(IntegerVisitor)
    }
}

struct IntegerVisitor;

impl IntegerVisitor {
    fn number<E: de::Error>(value: i128) -> Result<Integer, E> {
        if value.unsigned_abs() > MAX_SAFE {
            let problem = format_args!("{value} is past 2^53 - 1, so it must be in quotes");
            return Err(E::custom(problem));
        }
        Ok(Integer::signed(value))
    }
}

impl Visitor<'_> for IntegerVisitor {
    type Value = Integer;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a whole number, in quotes only if it is past 2^53 - 1")
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<Integer, E> {
        Self::number(value.into())
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<Integer, E> {
        Self::number(value.into())
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Integer, E> {
        let natural = text.parse().map(Integer::Natural);
        let integer = natural.or_else(|_| text.parse().map(Integer::signed)).ok();
        integer
            .filter(|integer| integer.as_safe().is_none() && integer.to_string() == text)
            .ok_or_else(|| E::invalid_value(de::Unexpected::Str(text), &self))
    }
}
