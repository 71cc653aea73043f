//! JSON as it was written. `serde_json::Value` sorts an object's keys, and keeps only the last
//! value of a repeated key.

use std::collections::HashSet;
use std::fmt;

use serde::de::{Deserialize, DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde_json::Value;

/// Any JSON. Its `Deserialize` refuses an object that has a key twice.
#[derive(Debug)]
pub enum Tree {
    /// Anything but an array or an object.
    Scalar(Value),
    /// A number that [`WideNumbers`](crate::WideNumbers) put back: the digits of an integer, or
    /// `Infinity` with any sign. A `Value` has it as a string.
    Wide(String),
    /// An array.
    Array(Vec<Tree>),
    /// An object, in the order of its keys in the text.
    Object(Vec<(String, Tree)>),
}

impl From<&Tree> for Value {
    fn from(tree: &Tree) -> Self {
        match tree {
            Tree::Scalar(value) => value.clone(),
            Tree::Wide(number) => number.as_str().into(),
            Tree::Array(items) => items.iter().collect(),
            Tree::Object(entries) => entries.iter().map(|(key, it)| (key, it)).collect(),
        }
    }
}

impl<'de> Deserialize<'de> for Tree {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Repeats::Refused.deserialize(deserializer)
    }
}

/// Reads a [`Tree`], and says what becomes of a key that an object has twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repeats {
    /// The key is an error, which has its line.
    Refused,
    /// The tree has the key twice.
    Kept,
}

impl<'de> DeserializeSeed<'de> for Repeats {
    type Value = Tree;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Tree, D::Error> {
        deserializer.deserialize_any(self)
    }
}

macro_rules! scalars {
    ($($method:ident($value:ty))*) => {$(
        fn $method<E>(self, value: $value) -> Result<Tree, E> {
            Ok(Tree::Scalar(value.into()))
        }
    )*};
}

impl<'de> Visitor<'de> for Repeats {
    type Value = Tree;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a JSON value")
    }

    scalars! { visit_bool(bool) visit_i64(i64) visit_u64(u64) visit_f64(f64) visit_str(&str) }

    fn visit_unit<E>(self) -> Result<Tree, E> {
        Ok(Tree::Scalar(Value::Null))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut given: A) -> Result<Tree, A::Error> {
        let items = std::iter::from_fn(|| given.next_element_seed(self).transpose());
        items.collect::<Result<_, _>>().map(Tree::Array)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut given: A) -> Result<Tree, A::Error> {
        let (mut keys, mut entries) = (HashSet::new(), Vec::new());
        while let Some(key) = given.next_key::<String>()? {
            if self == Self::Refused && !keys.insert(key.clone()) {
                return Err(Error::custom(format_args!("duplicate key `{key}`")));
            }
            entries.push((key, given.next_value_seed(self)?));
        }
        // Numbers arrive like this once any crate in the build turns on serde_json's
        // `arbitrary_precision`.
        if let [(key, Tree::Scalar(Value::String(digits)))] = &entries[..]
            && key == "$serde_json::private::Number"
        {
            return digits.parse().map(Tree::Scalar).map_err(Error::custom);
        }
        Ok(Tree::Object(entries))
    }
}
