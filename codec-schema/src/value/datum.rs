//! A value that has been read from its choices.

use super::numbers::Float;
use crate::document::{Field, Variant};
use crate::integer::Integer;
use crate::name::Name;

/// A value in its newest shape. Unlike a `serde_json::Value`, it keeps its fields in wire order.
pub(crate) enum Datum<'a> {
    Bool(bool),
    Text(String),
    Integer {
        value: Integer,
        is_char: bool,
    },
    Float(Float),
    /// An option, a collection, or the key and value of an entry.
    Sequence(Vec<Datum<'a>>, SequenceForm),
    /// A struct, a variant's data or a tuple. It ends with the fields of its definition, among
    /// which are the removed ones.
    Record(Vec<Member<'a>>, RecordForm, &'a [Field]),
    Variant {
        chosen: &'a Variant,
        data: Box<Datum<'a>>,
        /// The key that names the variant among its fields, if its enum has one.
        tag_key: Option<&'a str>,
        /// All the variants of its enum.
        among: &'a [Variant],
    },
    /// A value of a type that reads versions `first` to `newest` without a migration.
    Versioned {
        first: u8,
        newest: u8,
        body: Box<Datum<'a>>,
    },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum SequenceForm {
    Collection,
    Array,
    /// A set, a map or `unordered` elements, whose order follows from their choices.
    Sorted,
    /// A map that is an object in JSON. Its items are pairs, as those of any map are.
    Object,
    Option,
    /// An option whose item can itself be `null`.
    BoxedOption,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum RecordForm {
    Tuple,
    /// The fields of a tuple struct or a tuple variant.
    Positional,
    Named,
}

/// A field or a part of a tuple, with its value.
pub(crate) struct Member<'a> {
    pub(crate) name: Name<'a>,
    pub(crate) since: u8,
    /// Whether its key is left out of JSON when its option is empty.
    pub(crate) is_optional: bool,
    pub(crate) value: Datum<'a>,
}
