//! The parts of a struct or tuple that one version stores.

use crate::document::{Field, FieldType};
use crate::name::Name;
use crate::types::Types;

/// A field or a part of a tuple, in one version.
#[derive(Clone)]
pub(super) struct Part<'a> {
    pub(super) name: Name<'a>,
    pub(super) layout: &'a FieldType,
    pub(super) field: Option<&'a Field>,
}

/// The fields that `version` stores something for.
pub(super) fn parts_of(fields: &[Field], version: u8) -> Vec<Part<'_>> {
    let present = fields.iter().filter(|field| field.is_in(version));
    let parts = present.map(|field| Part {
        name: Name::new(&field.name, &field.former_names),
        layout: field.layout_at(version),
        field: Some(field),
    });
    parts.filter(|part| !is_marker(part.layout)).collect()
}

/// Whether `layout` is `()` or `PhantomData`.
pub(super) fn is_marker(layout: &FieldType) -> bool {
    matches!(layout, FieldType::Tuple { items } if items.is_empty())
}

/// The parts of a struct or tuple.
pub(super) fn parts<'a>(
    layout: &'a FieldType,
    version: u8,
    types: &Types<'a>,
) -> Option<Vec<Part<'a>>> {
    let FieldType::Tuple { items } = layout else {
        return Some(parts_of(
            types.definition(layout)?.fields.as_ref()?,
            version,
        ));
    };
    let part = |(at, layout)| Part {
        name: Name::position(at),
        layout,
        field: None,
    };
    Some(items.iter().enumerate().map(part).collect())
}
