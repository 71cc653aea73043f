//! Comparing the forms of JSON. They change no code, but JSON that a release wrote must still load
//! with its meaning.
//!
//! Readers take a map and a number in every form, so `object` and `all_digits` may come and go.

use super::{Comparison, Mend, subject};
use crate::document::{Definition, Field, FieldType};
use crate::value::holds_null;

impl Comparison<'_> {
    pub(super) fn optional(&mut self, old: &Field, new: &Field, path: &str) {
        let change = match (old.optional, new.optional, &old.layout) {
            (false, true, _) => "became `optional`, so saved JSON that has `null` there",
            (true, false, FieldType::Option { item })
                if holds_null(item, &|name| self.old.named(name)) =>
            {
                "is no longer `optional`, so saved JSON that has `null` there"
            }
            // An option that is left out is empty, unless a newtype now hides it.
            (true, false, _)
                if new.default.is_none() && !matches!(new.layout, FieldType::Option { .. }) =>
            {
                "is no longer `optional`, so saved JSON that lacks its key"
            }
            _ => return,
        };
        let what = format!("{} {change} would be refused or misread", subject(path));
        self.broke_all_versions(what, undo());
    }

    /// Readers also take an enum's plain form, so an enum may gain a `tag_key`.
    pub(super) fn tag_key(&mut self, old: &Definition, new: &Definition, path: &str) {
        let change = match (&old.tag_key, &new.tag_key) {
            (Some(old), Some(new)) if old != new => {
                format!("went from the `tag_key` {old:?} to {new:?}")
            }
            (Some(old), None) => format!("lost its `tag_key` {old:?}"),
            _ => return,
        };
        let what = format!("{} {change}, so saved JSON would be refused", subject(path));
        self.broke_all_versions(what, undo());
    }
}

fn undo() -> Mend {
    "undo that, or if no JSON was ever saved, make the same change in the released schema file"
        .into()
}
