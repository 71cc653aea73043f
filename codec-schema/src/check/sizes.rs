//! The size of a layout, by the compiler's own arithmetic.

use std::collections::HashMap;

use codec_core::engine::{Choice, MAX_VERSION, Size};

use crate::document::{Definition, Field, FieldType};
use crate::integer::{Integer, bits_for};

/// The sizes of the types so far, in their newest versions. Each is worked out once, since a small
/// file can describe trillions of fields.
#[derive(Default)]
pub(super) struct Sizes<'a>(HashMap<&'a str, Size>);

impl<'a> Sizes<'a> {
    pub(super) fn add(&mut self, definition: &'a Definition) {
        let variants = definition.variants.iter().flatten();
        let body = match variants.map(|it| self.fields(&it.fields)).reduce(Size::or) {
            Some(data) => data.tagged(bits(definition.tag_bits_at(MAX_VERSION))),
            None => self.fields(definition.fields()),
        };
        let size = definition.version.map_or(body, |_| body.versioned());
        self.0.insert(&definition.name, size);
    }

    pub(super) fn of(&self, layout: &FieldType) -> Size {
        let up_to = |last| bits(bits_for(last));
        match layout {
            FieldType::Bool {} => bits(1),
            FieldType::Integer(range) if range.varint => Size::varint(range.layout()),
            FieldType::Integer(range) => up_to(range.last()),
            FieldType::Float { bits: width } => bits(*width).unsortable(),
            FieldType::Quantized(levels) => up_to(levels.last().into()),
            FieldType::Choice { count, .. } => up_to(Integer::Natural(1).distance_to(*count)),
            // A valid file has each type above those that use it.
            FieldType::Named { name } => self.0[name.as_str()],
            FieldType::Tuple { items } => self.all(items),
            FieldType::Option { item } => bits(1).then(self.of(item).or(Size::EMPTY)),
            FieldType::Array {
                length,
                unordered,
                item,
            } => {
                let size = self.of(item).times(*length as usize);
                if *unordered { size.unsortable() } else { size }
            }
            FieldType::List { max_len, .. }
            | FieldType::Set { max_len, .. }
            | FieldType::Map { max_len, .. }
            | FieldType::String { max_len, .. } => {
                let length = Choice::up_to((*max_len).into());
                let size = self.of_element(layout).counted(length);
                match layout.words() {
                    Some(words) => up_to(words.choice().last).then(size.or(Size::EMPTY)),
                    None => size,
                }
            }
        }
    }

    /// The size of one element, entry or byte of `collection`.
    pub(super) fn of_element(&self, collection: &FieldType) -> Size {
        match collection {
            FieldType::String { .. } => bits(8),
            _ => self.all(collection.parts()),
        }
    }

    fn fields(&self, fields: &[Field]) -> Size {
        let kept = fields.iter().filter(|field| field.until.is_none());
        self.all(kept.map(|field| &field.layout))
    }

    fn all<'l>(&self, layouts: impl IntoIterator<Item = &'l FieldType>) -> Size {
        let sizes = layouts.into_iter().map(|layout| self.of(layout));
        sizes.fold(Size::EMPTY, Size::then)
    }
}

fn bits(count: u32) -> Size {
    Size::bits(count as usize)
}
