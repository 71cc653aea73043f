//! Checks on versions that span several types.

use crate::schema::message::{Message, message};
use crate::schema::{Schema, Shape};

/// Names a field or variant inside `schema` that presupposes a version past `version`.
const fn too_new(schema: &Schema, version: u8) -> Option<Message> {
    if schema.version_needed <= version {
        return None;
    }
    let mut fields = schema.shape.all_fields();
    while let [field, rest @ ..] = fields {
        if field.version_needed() > version {
            let options = match field.until {
                Some(_) => "`until`",
                None => "`since` or `was`",
            };
            return Some(message!(
                "the " (options) " on `" (schema.name()) "." (field.name()) "` needs version "
                [field.version_needed()]
            ));
        }
        if let Some(found) = too_new(field.schema, version) {
            return Some(found);
        }
        fields = rest;
    }
    if let Shape::Enum { mut variants, .. } = schema.shape {
        while let [variant, rest @ ..] = variants {
            if variant.since > version {
                return Some(message!(
                    "the `since` on `" (schema.name()) "::" (variant.name) "` needs version "
                    [variant.since]
                ));
            }
            variants = rest;
        }
    }
    let mut index = 0;
    while let Some(part) = schema.shape.part(index) {
        if let Some(found) = too_new(part, version) {
            return Some(found);
        }
        index += 1;
    }
    None
}

pub(super) const fn nested_problem(schema: &Schema, version: u8) -> Option<Message> {
    match too_new(schema, version) {
        Some(found) => Some(message!(
            (found.as_str()) ", but the enclosing type is at version " [version]
            "; raise its `version`, or if it is kept as a `previous`, give it a copy of the nested \
            type as that was then"
        )),
        None => None,
    }
}

pub(super) const fn unversioned_problem(schema: &Schema) -> Option<Message> {
    match too_new(schema, 1) {
        Some(found) => Some(message!(
            (found.as_str()) ", but `" (schema.name()) "` declares no version; store it inside a \
            type that does, or give it `#[bitpack(version = " [schema.version_needed] ")]`. \
            Beware that a first `version` keeps old codes but misreads bytes saved without one; \
            if there are any, keep a copy of the old type to read them"
        )),
        None => None,
    }
}

pub(super) const fn previous_problem(
    previous: &Schema,
    version: u8,
    kind: u8,
    msb_first: bool,
) -> Option<Message> {
    let name = previous.name();
    Some(if previous.version() >= version {
        message!(
            "`" (name) "` is at version " [previous.version()] ", so the type after it needs \
            `version = " [previous.version() as i128 + 1] "`"
        )
    } else if previous.kind() != kind {
        message!(
            "`" (name) "` has `kind = " [previous.kind()] "`, and its codes would be refused under \
            another; give both types the same `kind`"
        )
    } else if previous.options.msb_first != msb_first {
        message!(
            "`" (name) "` has the other bit order, so its bytes would be misread; put `msb_first` \
            on both types or on neither"
        )
    } else {
        return unversioned_problem(previous);
    })
}
