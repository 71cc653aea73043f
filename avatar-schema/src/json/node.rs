//! A parsed JSON value, and the readers for its plain types.
//!
//! Reading from a tree, not a stream, lets the version be checked first wherever it stands.

use std::fmt;
use std::ops::RangeInclusive;

use codec_core::engine::{Quantizer, Rules};
use codec_json::{Repeats, Tree};
use serde::de::{Deserialize, DeserializeSeed, Deserializer};
use serde::ser::{Serialize, Serializer};
use serde_json::Value;

use super::{JsonError, JsonErrorKind};

/// The levels of a weight or a channel, which has `#[quantize(0.0..=1.0)]`.
const FRACTION: Quantizer = Quantizer::new(Rules::NONE.quantize(0.0, 1.0), 32).unwrap();

#[derive(Debug)]
pub enum Node {
    Null,
    Bool(bool),
    Integer(i64),
    Float(f64),
    Text(String),
    List(Vec<Node>),
    Object(Vec<(String, Node)>),
}

impl Node {
    /// The shortest decimal that reads back as this `f32`: 0.1, not 0.10000000149011612.
    pub(super) fn from_f32(value: f32) -> Self {
        let shortest = value.to_string().parse::<f64>().ok();
        Self::Float(
            shortest
                .filter(|&wide| wide as f32 == value)
                .unwrap_or(value.into()),
        )
    }

    pub(super) fn bool(&self) -> Result<bool, JsonError> {
        match *self {
            Self::Bool(value) => Ok(value),
            _ => Err(self.is_not("true or false")),
        }
    }

    pub(super) fn number(&self, expected: &str) -> Result<f64, JsonError> {
        match *self {
            Self::Integer(value) => Ok(value as f64),
            Self::Float(value) if value.is_finite() => Ok(value),
            _ => Err(self.is_not(expected)),
        }
    }

    /// A whole number, written as `3` or `3.0`.
    pub(super) fn whole(&self, expected: &str) -> Result<i64, JsonError> {
        let value = self.number(expected)?;
        if value.fract() == 0.0 {
            Ok(value as i64)
        } else {
            Err(self.is_not(expected))
        }
    }

    pub(super) fn item(&self, range: RangeInclusive<u8>) -> Result<u8, JsonError> {
        let span = format!("{} to {}", range.start(), range.end());
        let value = self.whole(&format!("a whole number from {span}"))?;
        u8::try_from(value)
            .ok()
            .filter(|item| range.contains(item))
            .ok_or_else(|| self.is_outside(&span))
    }

    /// A blendshape's weight. Unity's own run to 100.
    pub(super) fn weight(&self) -> Result<f32, JsonError> {
        self.fraction("weights", 100.0)
    }

    /// A colour's channel. Those of Unity's `Color32` run to 255.
    pub(super) fn channel(&self) -> Result<f32, JsonError> {
        self.fraction("channels", 255.0)
    }

    /// As in a code, a fraction may pass an end by less than half a step, which float arithmetic in
    /// an editor easily does. Other programs count the same `things` up to `other_top`.
    fn fraction(&self, things: &str, other_top: f32) -> Result<f32, JsonError> {
        let value = self.number("a number from 0.0 to 1.0")? as f32;
        if FRACTION.level(value.into()).is_some() {
            Ok(value)
        } else if (1.0..=other_top).contains(&value) {
            Err(self.is_outside(&format!(
                "0.0 to 1.0; if your {things} run to {other_top}, divide them by {other_top}"
            )))
        } else {
            Err(self.is_outside("0.0 to 1.0"))
        }
    }

    /// An object's keys and values, without the `$id` and `$type` that Newtonsoft's Json.NET adds.
    pub(super) fn entries(&self, expected: &str) -> Result<Vec<(&str, &Node)>, JsonError> {
        let Self::Object(entries) = self else {
            return Err(self.is_not(expected));
        };
        let mut kept = Vec::new();
        for (key, value) in entries {
            // With a number for its value, such a key is a blendshape's name.
            match (key.as_str(), value) {
                ("$id" | "$type", Self::Text(_)) => {}
                ("$ref", Self::Text(_)) => {
                    let message = "references are not followed; write the value out, or save with \
                                   PreserveReferencesHandling.None";
                    return Err(JsonError::new(JsonErrorKind::UnknownKey, message).inside(key));
                }
                entry => kept.push(entry),
            }
        }
        Ok(kept)
    }

    /// A list's items. To give a list an `$id` or a `$type`, Json.NET puts it under `$values`.
    pub(super) fn items(&self) -> Option<&[Node]> {
        if let Self::List(items) = self {
            return Some(items);
        }
        match self.entries("a list").ok()?[..] {
            [("$values", Self::List(items))] => Some(items),
            _ => None,
        }
    }

    pub(super) fn is_not(&self, expected: &str) -> JsonError {
        JsonError::new(
            JsonErrorKind::InvalidValue,
            format!("expected {expected}, found {self}"),
        )
    }

    pub(super) fn is_outside(&self, range: &str) -> JsonError {
        JsonError::new(
            JsonErrorKind::OutOfRange,
            format!("{self} is outside the range {range}"),
        )
    }
}

impl fmt::Display for Node {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Null => f.write_str("null"),
            Self::Bool(value) => write!(f, "{value}"),
            Self::Integer(value) => write!(f, "{value}"),
            Self::Float(value) => write!(f, "{value:?}"),
            Self::Text(text) if text.len() <= 40 => write!(f, "the text {text:?}"),
            Self::Text(_) => f.write_str("a long text"),
            Self::List(items) => write!(f, "a list of {}", items.len()),
            Self::Object(_) => f.write_str("an object"),
        }
    }
}

impl Serialize for Node {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Null => serializer.serialize_unit(),
            Self::Bool(value) => value.serialize(serializer),
            Self::Integer(value) => value.serialize(serializer),
            Self::Float(value) => value.serialize(serializer),
            Self::Text(text) => text.serialize(serializer),
            Self::List(items) => items.serialize(serializer),
            Self::Object(entries) => serializer.collect_map(entries.iter().map(|(k, v)| (k, v))),
        }
    }
}

impl<'de> Deserialize<'de> for Node {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Repeats::Kept.deserialize(deserializer).map(Self::from)
    }
}

impl From<Tree> for Node {
    fn from(tree: Tree) -> Self {
        match tree {
            Tree::Scalar(Value::Bool(value)) => Self::Bool(value),
            Tree::Scalar(Value::Number(number)) => match number.as_i64() {
                Some(whole) => Self::Integer(whole),
                None => Self::Float(number.as_f64().unwrap_or(f64::NAN)),
            },
            Tree::Scalar(Value::String(text)) | Tree::Wide(text) => Self::Text(text),
            Tree::Scalar(_) => Self::Null,
            Tree::Array(items) => Self::List(items.into_iter().map(Self::from).collect()),
            Tree::Object(entries) => {
                Self::Object((entries.into_iter().map(|(key, it)| (key, it.into()))).collect())
            }
        }
    }
}
