//! Checks on `max_len` and `unordered`.

use super::Topic;
use crate::schema::message::{Message, message};
use crate::schema::rules::Rules;
use crate::schema::size::{MAX_EMPTY_ELEMENTS, Size};
use crate::schema::{Schema, Shape};

/// How deep collections that store a length are nested.
const fn depth(schema: &Schema) -> usize {
    let mut deepest = 0;
    let mut index = 0;
    while let Some(part) = schema.shape.part(index) {
        let depth = depth(part);
        deepest = if depth > deepest { depth } else { deepest };
        index += 1;
    }
    deepest + schema.shape.is_counted() as usize
}

finder!(holds_sequence, Shape::List(_) | Shape::Array(..));

/// An option that reaches nothing that it applies to.
pub(super) const fn reach_problem(schema: &Schema, rules: Rules, topic: Topic) -> Option<Message> {
    let name = schema.name();
    Some(match topic {
        Topic::MaxLen if rules.max_len.len() > depth(schema) => match depth(schema) {
            0 => message!(
                "`max_len` is for collections such as `Vec` and `String`, and `" (name)
                "` is not one; remove `max_len`"
            ),
            depth => message!(
                "`max_len` gives " [rules.max_len.len()] " limits, but the collections are only "
                [depth] " deep; give one limit for each level"
            ),
        },
        Topic::Unordered if rules.unordered && !holds_sequence(schema) => message!(
            "`unordered` is for a `Vec` or an array, and `" (name) "` is not one; remove it"
        ),
        _ => return None,
    })
}

pub(super) const fn problem(schema: &Schema, rules: Rules, topic: Topic) -> Option<Message> {
    let shape = schema.shape;
    let counted = shape.is_counted();
    Some(match (topic, rules.max_len) {
        (Topic::Limit, []) if counted && rules.capacity.is_none() => message!(
            "`" (schema.name()) "` needs a limit, so that the type has a maximum size; add \
            `#[bitpack(max_len = 16)]`"
        ),
        (Topic::MaxLen, [max_len, ..]) if counted => {
            if *max_len < 0 || *max_len > u32::MAX as i128 {
                message!("`max_len` must be 0 to " [u32::MAX] ", not " [*max_len])
            } else if shape.part(0).is_some()
                && !Size::of_parts(shape, rules.inside(shape))
                    .can_repeat(rules.length().last as u32)
            {
                message!(
                    "these elements take no bits, so a few bytes could claim " [*max_len]
                    " of them; lower `max_len` to " [MAX_EMPTY_ELEMENTS] ", or store a count"
                )
            } else {
                return None;
            }
        }
        (Topic::Unordered, _) if rules.sorts(shape) => {
            let element = Size::of_parts(shape, rules.inside(shape));
            if element.can_be_unordered() {
                return None;
            }
            message!(
                "`unordered` needs elements that are one fixed run of at most 128 bits: integers \
                without `varint`, quantized floats, enums without data, or unversioned structs of \
                those; store an id for each element, or remove `unordered`"
            )
        }
        _ => return None,
    })
}
