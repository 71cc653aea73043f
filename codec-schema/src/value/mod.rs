//! The one converter between JSON values and choices.
//!
//! It follows a [`Layout`], and asks the file's definitions for what no one version knows: former
//! names, defaults, and the variants of later versions.

mod allowance;
mod datum;
mod defaults;
mod members;
mod numbers;
mod pack;
mod refusal;
mod spelled;
mod unpack;

use std::collections::HashMap;
use std::rc::Rc;

use codec_core::Error;
use codec_core::engine::{Budget, Choice, Layout, mismatch};

pub(crate) use allowance::Allowance;
pub(crate) use datum::{Datum, Member, SequenceForm};
pub(crate) use numbers::Float;
pub(crate) use pack::Packer;
pub(crate) use spelled::Digits;
pub(crate) use unpack::Unpacker;

use crate::document::{Definition, Field, FieldType};
use crate::resolve;
use crate::types::Types;

/// How a value is written in JSON.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Spelling {
    /// As programs write it. See "JSON values" in `docs/format-text.md`.
    Value,
    /// As a schema file writes a `default`, in exactly one way. See `docs/format-schema.md`.
    Default,
}

/// One choice that a value makes.
#[derive(Clone, Copy, Debug)]
pub struct Pick {
    /// The alternative that it takes.
    pub index: u128,
    /// The alternatives that there are.
    pub choice: Choice,
    /// For the level of a quantized float, the float before it was rounded.
    pub unrounded: Option<f64>,
}

/// Converts the values of one file's types. It keeps the layouts of the defaults that it has met.
pub struct Converter<'a> {
    types: Types<'a>,
    budget: Budget,
    /// Finding a layout by its field's address is quick.
    layouts_by_field: HashMap<*const FieldType, Rc<Layout>>,
    /// Fields of the same type share a layout, so that it is charged to the budget once.
    layouts_by_type: HashMap<String, Rc<Layout>>,
}

impl<'a> Converter<'a> {
    /// A converter for values of `definitions`, which refer only to each other.
    pub fn new(definitions: &'a [Definition]) -> Self {
        Self {
            types: Types::new(definitions),
            budget: resolve::budget(),
            layouts_by_field: HashMap::new(),
            layouts_by_type: HashMap::new(),
        }
    }

    pub(crate) fn types(&self) -> &Types<'a> {
        &self.types
    }

    fn definition(&self, name: &str) -> Result<&'a Definition, Error> {
        self.types.named(name).ok_or_else(mismatch)
    }

    /// Whether an `Option` holds `item` in an array of one, to keep its own `null` apart.
    fn is_boxed(&self, item: &Layout) -> bool {
        match item {
            Layout::Record { name, .. } | Layout::Versioned { name, .. } => {
                let named = FieldType::Named {
                    name: name.to_string(),
                };
                holds_null(&named, &|name| self.types.named(name))
            }
            other => matches!(other, Layout::Option(_)),
        }
    }
}

/// Whether `fields` are those of a tuple struct or a tuple variant. Their value is an array or, if
/// there is one field, that field's value.
pub fn is_positional(fields: &[Field]) -> bool {
    let mut numbered = fields.iter().enumerate();
    !fields.is_empty() && numbered.all(|(at, field)| field.name == at.to_string())
}

/// Whether `null` is a value of the type `of`. `find` gives the definition that has a name.
pub fn holds_null<'a>(of: &FieldType, find: &dyn Fn(&str) -> Option<&'a Definition>) -> bool {
    match of {
        FieldType::Named { name } => match find(name).map(Definition::fields) {
            Some(fields @ [only]) if is_positional(fields) => holds_null(&only.layout, find),
            _ => false,
        },
        other => matches!(other, FieldType::Option { .. }),
    }
}

/// The indices of `picks`, which are what a plan walks and what sorted elements are compared by.
pub(crate) fn indices(picks: &[Pick]) -> impl Iterator<Item = u128> {
    picks.iter().map(|pick| pick.index)
}
