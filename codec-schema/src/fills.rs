//! Arrays that have grown, and the `fill` that older data loads in their new elements.

use std::ops::Range;

use serde_json::Value;

use crate::document::{Field, FieldType};

/// A value that older data loads in place of what it lacks: a `default` or a `fill`.
#[derive(Clone, Copy)]
pub struct Fallback<'a> {
    /// The first version that stores what it stands for.
    pub since: u8,
    /// The newest layout, which it is a value of.
    pub layout: &'a FieldType,
    /// Its spelling in the file.
    pub json: &'a Value,
}

impl Field {
    /// Its `default`, if it has one.
    pub fn fallback(&self) -> Option<Fallback<'_>> {
        Some(Fallback {
            since: self.since.unwrap_or(1),
            layout: &self.layout,
            json: self.default.as_ref()?,
        })
    }

    /// The places that its array gained once it had `length` elements, each run with its `fill`.
    pub fn fills_from(&self, length: usize) -> impl Iterator<Item = (Range<usize>, Fallback<'_>)> {
        self.was.iter().filter_map(move |was| {
            let (json, since) = (was.fill.as_ref()?, was.version.saturating_add(1));
            let places = was.layout.growable()?.0..self.layout_at(since).growable()?.0;
            let layout = self.layout.growable()?.1;
            let fill = Fallback {
                since,
                layout,
                json,
            };
            (places.start >= length && !places.is_empty()).then_some((places, fill))
        })
    }
}

impl FieldType {
    /// The length and the item of the array that may grow in a field of this layout: the outermost
    /// one, inside any options and lists, if its order is kept.
    pub(crate) fn growable(&self) -> Option<(usize, &Self)> {
        match self {
            Self::Array {
                length,
                unordered: false,
                item,
            } => Some((*length as usize, item)),
            Self::Option { item }
            | Self::List {
                unordered: false,
                item,
                ..
            } => item.growable(),
            _ => None,
        }
    }
}
