//! Checks on `optional` and `object`, which only change the JSON of an exported schema.

use super::Topic;
use crate::schema::message::{Message, message};
use crate::schema::rules::Rules;
use crate::schema::{Schema, Shape};

finder!(holds_map, Shape::Map(..));

/// An option that reaches nothing that it applies to.
pub(super) const fn reach_problem(schema: &Schema, topic: Topic) -> Option<Message> {
    Some(match topic {
        Topic::Optional if !matches!(schema.shape, Shape::Option(_)) => message!(
            "`optional` is for an `Option`, which says whether the key is there, and `"
            (schema.name()) "` is not one; remove `optional`"
        ),
        Topic::Object if !holds_map(schema) => message!(
            "`object` is for a map, and `" (schema.name()) "` is not one; remove `object`"
        ),
        _ => return None,
    })
}

pub(super) const fn problem(schema: &Schema, rules: Rules) -> Option<Message> {
    match schema.shape {
        Shape::Map(key, _) if rules.object && !is_object_key(key) => Some(message!(
            "the keys of an `object` must be strings, integers or an enum without fields or \
            `tag_key`, and `" (key.name()) "` is none of those; remove `object` to have an \
            array of pairs"
        )),
        _ => None,
    }
}

const fn is_object_key(key: &Schema) -> bool {
    match key.shape {
        Shape::Text | Shape::Int(_) => true,
        Shape::Enum { fields, .. } => fields.is_empty() && key.options.tag_key.is_none(),
        _ => false,
    }
}
