//! The checks that the compiler gives a derived type, for a file that was written by hand.
//!
//! `validate` refuses a file that cannot be understood. A file that fails only here is understood,
//! but would go wrong in a game.

mod numbers;
mod sizes;

use codec_core::engine::MAX_EMPTY_ELEMENTS;

use crate::document::{Definition, Document, Field, FieldType};
use crate::growth::{has_one_type, holds};
use crate::validate::{Checked, require, within};
use crate::value::Converter;
use crate::words::CommonWords;
use crate::{ErrorKind, describe, model};
use sizes::Sizes;

const MAX_TAG_BITS: u32 = 64;

/// The warnings for a valid document, or its first fault.
pub(crate) fn document(document: &Document) -> Checked<Vec<String>> {
    let mut checker = Checker {
        sizes: Sizes::default(),
        common_words: CommonWords::default(),
        converter: Converter::new(&document.types),
        warnings: Vec::new(),
    };
    for definition in &document.types {
        checker.within("type", &definition.name, |it| it.definition(definition))?;
        checker.sizes.add(definition);
    }
    checker.within("key", "root", |it| it.layout(&document.root))?;
    if let Some((_, misfit)) = model::misfits(document).next() {
        // A derived type has no limit on its size, and its export must open.
        if misfit.kind() != ErrorKind::TooLarge {
            return Err(format!(
                "`models`: {misfit}; if the fields were edited, put them back and change them in a \
                 new version, and otherwise correct or remove this entry"
            ));
        }
        checker
            .warnings
            .push(format!("the model was not checked, as {misfit}"));
    }
    checker.warnings.dedup();
    Ok(checker.warnings)
}

struct Checker<'a> {
    sizes: Sizes<'a>,
    common_words: CommonWords,
    converter: Converter<'a>,
    warnings: Vec<String>,
}

impl<'a> Checker<'a> {
    /// Runs `check`, and says where its fault and its warnings are.
    fn within(
        &mut self,
        what: &str,
        name: &str,
        check: impl FnOnce(&mut Self) -> Checked,
    ) -> Checked {
        let known = self.warnings.len();
        within(what, name, check(self))?;
        for warning in &mut self.warnings[known..] {
            *warning = format!("{what} `{name}`: {warning}");
        }
        Ok(())
    }

    fn definition(&mut self, definition: &'a Definition) -> Checked {
        let fits = definition.tag_bits.is_none_or(|bits| bits <= MAX_TAG_BITS);
        require(fits, "`tag_bits` must be 1 to 64")?;
        if let Some(previous) = &definition.previous {
            self.within("key", "previous", |it| it.layout(previous))?;
        }
        for variant in definition.variants.iter().flatten() {
            self.within("variant", &variant.name, |it| it.fields(&variant.fields))?;
        }
        self.fields(definition.fields())
    }

    fn fields(&mut self, fields: &'a [Field]) -> Checked {
        let mut each = fields.iter();
        each.try_for_each(|field| self.within("field", &field.name, |it| it.field(field)))
    }

    fn field(&mut self, field: &'a Field) -> Checked {
        self.layout(&field.layout)?;
        require(
            has_one_type(field),
            "`was` has another type than `layout`; only ranges, `levels`, `words` and `max_len` can \
             differ, and the `length` of an array in a `was` with a `fill` for the new elements, \
             so put the released type back, and add a new field for the new one",
        )?;
        // Reading has refused any other fault of a default, but not a repeated key.
        let fills = field.fills_from(0).map(|(_, fill)| ("fill", fill));
        for (key, fallback) in field
            .fallback()
            .map(|it| ("default", it))
            .into_iter()
            .chain(fills)
        {
            if self.converter.can_lay_out(fallback) {
                let picks = self.converter.default_picks(fallback);
                picks.map_err(|problem| format!("`{key}`: {problem}"))?;
            }
        }
        for was in &field.was {
            self.within("key", "was", |it| it.layout(&was.layout))?;
            let (version, next) = (was.version, was.version + 1);
            if let Some((number, word)) = self.first_lost_word(&was.layout, &field.layout) {
                return Err(format!(
                    "its `was` for version {version} has {} as word {number}, and its `layout` \
                     does not; keep the released words in their order, and append new ones",
                    describe::word(&word)
                ));
            }
            let mut fits = |newer| holds(newer, &was.layout, &mut self.common_words, &mut |_| true);
            if !fits(&field.layout) {
                return Err(format!(
                    "its `was` for version {version} holds values that its `layout` does not, so \
                     old data could be loaded but not saved again; widen `layout`, in a new \
                     version if this one has shipped"
                ));
            }
            // The compiler refuses this too, but widening again is the only mend for a file that
            // shipped with the fault above.
            if !fits(field.layout_at(next)) {
                self.warnings.push(format!(
                    "version {version} holds values that version {next} does not, so a game that \
                     is still at version {next} can load them but not save them again"
                ));
            }
        }
        Ok(())
    }

    fn first_lost_word(&mut self, old: &FieldType, new: &FieldType) -> Option<(usize, String)> {
        let lost = self.common_words.first_lost(old, new, &mut |_| true);
        let mut parts = old.parts().into_iter().zip(new.parts());
        lost.or_else(|| parts.find_map(|(old, new)| self.first_lost_word(old, new)))
    }

    fn layout(&mut self, layout: &FieldType) -> Checked {
        for part in layout.parts() {
            self.layout(part)?;
        }
        match layout {
            FieldType::Integer(range) => numbers::integer(range)?,
            FieldType::Quantized(levels) => self.warnings.extend(numbers::quantized(levels)?),
            FieldType::Array {
                unordered: true,
                item,
                ..
            }
            | FieldType::List {
                unordered: true,
                item,
                ..
            } => require(
                self.sizes.of(item).can_be_unordered(),
                "`unordered` needs elements that are one fixed run of at most 128 bits: integers \
                 without `varint`, quantized floats, enums without fields, or structs of those \
                 with no `version`; store an id for each element, or remove `unordered`",
            )?,
            FieldType::Map { key, .. } => require(
                !clamps(key),
                "`clamp` on a map's `key` would save an entry under another key; remove it",
            )?,
            _ => {}
        }
        match layout.max_len() {
            Some(max_len) if !self.sizes.of_element(layout).can_repeat(max_len) => Err(format!(
                "these elements take no bits, so a few bytes could claim {max_len} of them; lower \
                 `max_len` to {MAX_EMPTY_ELEMENTS}, or store a count"
            )),
            _ => Ok(()),
        }
    }
}

fn clamps(layout: &FieldType) -> bool {
    match layout {
        FieldType::Integer(range) => range.clamp,
        FieldType::Quantized(levels) => levels.clamp,
        _ => layout.parts().into_iter().any(clamps),
    }
}
