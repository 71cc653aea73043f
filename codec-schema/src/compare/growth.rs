//! Whether a `was` can mend a changed layout. It can only where the field has grown.

use super::{Comparison, Mend, Report};
use crate::document::{Field, FieldType};
use crate::growth;

/// The field whose attributes reach the layouts that are being compared.
#[derive(Clone, Copy)]
pub(super) struct Site<'a> {
    /// Its whole layout in the old schema.
    pub(super) released: &'a FieldType,
    /// The field in the new schema.
    pub(super) field: &'a Field,
    /// The version of the `was` that describes it in the new schema, if correcting that can mend it.
    pub(super) was: Option<u8>,
}

impl<'a> Comparison<'a> {
    pub(super) fn site_of(
        &mut self,
        released: &'a FieldType,
        field: &'a Field,
        version: u8,
    ) -> Site<'a> {
        let was = field
            .was
            .iter()
            .map(|it| it.version)
            .find(|&until| until >= version);
        let was = was.filter(|until| self.holds(field.layout_at(until + 1), released));
        Site {
            released,
            field,
            was,
        }
    }

    /// The mend for `old` having become `new`, where `options` of `was` describe `old`.
    pub(super) fn was(&mut self, old: &FieldType, new: &FieldType, options: String) -> Mend {
        let existing = self.site.and_then(|it| it.was);
        if existing.is_none() && self.site.is_some_and(|it| it.field.until.is_some()) {
            return "undo that, as a removed field keeps its released layout".into();
        }
        Mend::Was {
            options,
            layout: None,
            existing,
            has_grown: self.holds(new, old),
        }
    }

    fn holds(&mut self, new: &FieldType, old: &FieldType) -> bool {
        let afford = &mut |work| self.report.afford(work);
        growth::holds(new, old, &mut self.common_words, afford)
    }

    /// Whether the released array of `item` is the one that `len` reaches in its field.
    pub(super) fn may_grow(&self, item: &FieldType) -> bool {
        let growable = self.site.and_then(|it| it.released.growable());
        growable.is_some_and(|(_, reached)| std::ptr::eq(reached, item))
    }

    /// The option of `was` that gives a collection the limit `max_len`. One number would limit
    /// every level of nested collections, so those get a list.
    pub(super) fn max_len_option(&mut self, max_len: u32) -> String {
        let all = self
            .site
            .map(|it| limits(it.released, &mut self.report))
            .unwrap_or_default();
        if all.contains(&max_len) && all.iter().any(|&it| it != max_len) {
            format!("max_len = {all:?}")
        } else {
            format!("max_len = {max_len}")
        }
    }
}

/// The limits from the outermost collection inwards.
fn limits(layout: &FieldType, report: &mut Report) -> Vec<u32> {
    if !report.afford(1) {
        return Vec::new();
    }
    let inner = layout.parts().into_iter().map(|it| limits(it, report));
    let deepest = inner.max_by_key(Vec::len).unwrap_or_default();
    layout.max_len().into_iter().chain(deepest).collect()
}
