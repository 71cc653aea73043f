//! Which slots are the same field, in other elements of an array or in other variants of an enum.

use std::collections::BTreeMap;

use codec_core::engine::Plan;

/// An inner array of so many elements is a row, whose cells are alike. A shorter one is a vector or
/// a colour, whose parts each have a meaning of their own.
const MIN_ROW: usize = 5;

/// A label without the indices whose elements share columns.
pub(crate) struct Field {
    pub(crate) label: String,
    /// The length of the innermost repetition, if that is an array whose elements have their own slots.
    pub(crate) unrolled: Option<usize>,
}

impl Field {
    /// The path of the element that it is a part of, or nothing outside any list or array.
    pub(crate) fn element(&self) -> &str {
        self.label
            .rfind("[]")
            .map_or("", |at| &self.label[..at + 2])
    }
}

/// The length of each array whose elements have slots of their own, by its label.
pub(crate) struct Arrays<'a>(BTreeMap<&'a str, usize>);

impl<'a> Arrays<'a> {
    pub(crate) fn new(plan: &'a Plan) -> Self {
        let mut lengths = BTreeMap::new();
        for slot in &plan.slots {
            for (start, _, index) in indices(&slot.label) {
                let length = lengths.entry(&slot.label[..start]).or_default();
                *length = index.map_or(0, |index| index + 1).max(*length);
            }
        }
        Self(lengths)
    }

    /// The field of the slot `label`, without the parts of the label that lie `in_variants`.
    pub(crate) fn field(&self, label: &str, in_variants: &[(usize, usize)]) -> Field {
        let (mut cuts, mut unrolled) = (Vec::new(), None);
        for (depth, (start, end, index)) in indices(label).enumerate() {
            let length = self.0[&label[..start]];
            match index {
                None => unrolled = None,
                Some(_) if depth == 0 || length >= MIN_ROW => {
                    cuts.push((start + 1, end));
                    unrolled = Some(length);
                }
                Some(_) => {}
            }
        }
        // A variant that holds one bare value gives it no name but its own.
        let is_named = |end: usize| label.get(end..).is_some_and(|rest| rest.starts_with('.'));
        cuts.extend(in_variants.iter().filter(|&&(_, end)| is_named(end)));
        cuts.sort_unstable();
        let (mut kept, mut from) = (String::new(), 0);
        for (start, end) in cuts {
            kept += label.get(from..start).unwrap_or_default();
            from = from.max(end);
        }
        Field {
            label: kept + &label[from..],
            unrolled,
        }
    }
}

/// Where each `[` and `]` of `label` is, and the index between them.
fn indices(label: &str) -> impl Iterator<Item = (usize, usize, Option<usize>)> {
    label.match_indices('[').filter_map(|(start, _)| {
        let end = start + label[start..].find(']')?;
        Some((start, end, label[start + 1..end].parse().ok()))
    })
}
