//! Comparing the words of two strings. A released word keeps its tag, so a list may only grow at its
//! end, and only in a new version.

use super::{Comparison, Mend, Scope, subject};
use crate::describe;
use crate::document::FieldType;
use crate::json;

/// Advice does not spell out a layout that is longer than this.
const MAX_SPELLED_BYTES: usize = 400;

impl<'a> Comparison<'a> {
    pub(super) fn words(&mut self, from: &FieldType, to: &FieldType, scope: Scope<'a>, path: &str) {
        let afford = &mut |work| self.report.afford(work);
        let kept = self.common_words.count(from, to, afford);
        let [old, new] = [from, to].map(FieldType::words);
        let [before, after] =
            [&old, &new].map(|it| it.as_ref().map_or(&[][..], |it| it.as_slice()));
        let (number, count) = (kept + 1, before.len());
        let words = [before, after].map(|all| all.get(kept).map(|word| describe::word(word)));
        let change = match words {
            [Some(old), Some(new)] => format!("went from {old} to {new} as its word {number}"),
            [Some(old), None] => format!("lost its word {number}, {old},"),
            [None, Some(new)] => format!("gained {new} as its word {number}"),
            // A model and a replay's fingerprint tell an empty list from none.
            [None, None] if old.is_some() == new.is_some() => return,
            [None, None] => "gained or lost an empty list of words".to_owned(),
        };
        let existing = self.site.and_then(|it| it.was);
        let is_frozen = scope.is_retired || self.site.is_some_and(|it| it.field.until.is_some());
        let options = match old {
            Some(_) => format!("word_count = {count}"),
            None => "words = false".to_owned(),
        };
        let layout = self.spelled_was();
        let mend = match existing {
            None if is_frozen && kept < count => {
                "put the released words back in their order".into()
            }
            None if is_frozen && old.is_none() => {
                "no later version has this layout, so take `words` off it".into()
            }
            None if is_frozen => keep_only(count),
            None if kept < count => Mend::EditedWords { options, layout },
            _ => Mend::Was {
                options,
                layout,
                existing,
                has_grown: true,
            },
        };
        self.broke(scope, format!("{} {change}", subject(path)), mend);
    }

    /// The JSON of the layout that describes the released field in the new file.
    fn spelled_was(&mut self) -> Option<String> {
        let site = self.site?;
        let mut layout = site.released.clone();
        restate(&mut layout, Some(&site.field.layout));
        let text = json::one_line(&layout);
        (self.report.afford(text.len()) && text.len() <= MAX_SPELLED_BYTES).then_some(text)
    }
}

/// Makes a released `layout` use the names and lists of the `newest` layout of its field.
fn restate(layout: &mut FieldType, newest: Option<&FieldType>) {
    let count = layout.words().map(|it| it.as_slice().len() as u32);
    match (&mut *layout, newest) {
        // Without `rust`, a layout in `was` has the type of the newest.
        (FieldType::Integer(range), _) => range.rust.clear(),
        (FieldType::Named { name }, Some(FieldType::Named { name: now })) => name.clone_from(now),
        (
            FieldType::String {
                words: Some(source),
                word_count,
                ..
            },
            Some(FieldType::String {
                words: Some(now), ..
            }),
        ) if source.name.is_some() || now.name.is_some() => {
            (*source, *word_count) = (now.clone(), count);
        }
        _ => {}
    }
    let mut newest_parts = newest.map(FieldType::parts).unwrap_or_default().into_iter();
    for part in layout.parts_mut() {
        restate(part, newest_parts.next());
    }
}

/// The advice for a layout that no new version has, and that can therefore have no new `was`.
fn keep_only(count: usize) -> Mend {
    let advice =
        |how| format!("no later version has this layout, so give it just the released words{how}");
    Mend::ByOrigin {
        exported: advice(format!(" with `word_count = {count}`")),
        hand_written: advice(format!(" with `\"word_count\": {count}`")),
    }
}
