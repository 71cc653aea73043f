//! The compile-time checks that need types or constants, which the derive cannot see.
//!
//! The derive calls each one in a constant of its own, spanned at the user's token, so that every
//! mistake is reported, and where it was made. `#[track_caller]` keeps this crate out of the report.

/// Defines `$name`, which says whether a type has the `$shape` or is a container with it inside.
/// A `const fn` cannot take a closure.
macro_rules! finder {
    ($name:ident, $shape:pat) => {
        const fn $name(schema: &Schema) -> bool {
            let mut index = 0;
            while let Some(part) = schema.shape.part(index) {
                if $name(part) {
                    return true;
                }
                index += 1;
            }
            matches!(schema.shape, $shape)
        }
    };
}

mod arrays;
mod collections;
mod growth;
mod json;
mod numbers;
mod presets;
mod topic;
mod versions;
mod words;

pub use arrays::element_of;
pub use topic::Topic;

use super::message::{Message, message};
use super::quantizer::Quantizer;
use super::rules::Rules;
use super::{Field, Schema, Shape};
use crate::choice::{Choice, MAX_VERSION};

/// Stops the build if `topic` of `field` is wrong.
#[track_caller]
pub const fn check_field(field: &Field, topic: Topic) {
    let problem = match topic {
        Topic::Was(version) => old_layout_problem(field, version),
        Topic::Len(version) => arrays::len_problem(field, version),
        _ => problem(field.schema, field.rules, topic),
    };
    if let Some(problem) = problem {
        fail(&message!("field `" (field.name()) "`: " (problem.as_str())));
    }
}

/// Stops the build if `field` cannot store the literal that is its `default`.
#[track_caller]
pub const fn check_integer_default(field: &Field, default: i128) {
    if let Shape::Int(int) = field.schema.shape {
        let layout = int.layout(field.rules);
        require_default_fits(
            field,
            default.wrapping_sub(layout.min) as u128,
            layout.choice,
        );
    }
}

/// Stops the build if `field` cannot store the literal that is its `default`.
#[track_caller]
pub const fn check_float_default(field: &Field, default: f64) {
    if let Shape::Float(bits) = field.schema.shape
        && let Some(quantizer) = Quantizer::new(field.rules, bits)
        && !quantizer.is_tied_at_end(default)
    {
        require_default_fits(field, quantizer.nearest(default) as u128, quantizer.choice);
    }
}

#[track_caller]
const fn require_default_fits(field: &Field, index: u128, choice: Choice) {
    if index > choice.last && any_problem(field.schema, field.rules).is_none() {
        fail(&message!(
            "field `" (field.name()) "`: the default is outside the field's range, so old data \
            could be loaded but not saved again; choose one inside it"
        ));
    }
}

/// Stops the build if `previous` cannot come before a type with these options.
#[track_caller]
pub const fn check_previous(previous: &Schema, version: u8, kind: u8, msb_first: bool) {
    if let Some(problem) = versions::previous_problem(previous, version, kind, msb_first) {
        fail(&problem);
    }
}

/// Stops the build if a discriminant does not fit the enum's `tag_bits`.
#[track_caller]
pub const fn check_tag(variant: &str, discriminant: i128, tag_bits: u32) {
    if discriminant < 0 || discriminant >> tag_bits != 0 {
        fail(&message!(
            "variant `" (variant) "`: its discriminant " [discriminant] " is outside 0..="
            [(1i128 << tag_bits) - 1] ", which is all that `tag_bits = " [tag_bits]
            "` holds; change the discriminant or `tag_bits`"
        ));
    }
}

/// Stops the build if a type cannot be stored on its own, outside any other.
#[track_caller]
pub const fn check_root(schema: &Schema) {
    if let Some(problem) = problem(schema, Rules::NONE, Topic::Type(MAX_VERSION)) {
        fail(&message!(
            "`" (schema.name()) "` can only be stored as a field of a derived type: "
            (problem.as_str())
        ));
    }
    if let Some(problem) = versions::unversioned_problem(schema) {
        fail(&problem);
    }
}

#[track_caller]
const fn fail(message: &Message) -> ! {
    panic!("{}", message.as_str())
}

const fn problem(schema: &Schema, rules: Rules, topic: Topic) -> Option<Message> {
    if let Topic::Type(version) = topic {
        let limit = part_problem(schema, rules, Topic::Limit);
        let width = part_problem(schema, rules, Topic::Width);
        return both(
            both(limit, width),
            versions::nested_problem(schema, version),
        );
    }
    if let Some(problem) = presets::reach_problem(schema, rules, topic) {
        return Some(problem);
    }
    if let Some(problem) = numbers::reach_problem(schema, rules, topic) {
        return Some(problem);
    }
    if let Some(problem) = collections::reach_problem(schema, rules, topic) {
        return Some(problem);
    }
    if let Some(problem) = words::reach_problem(schema, rules, topic) {
        return Some(problem);
    }
    if let Some(problem) = json::reach_problem(schema, topic) {
        return Some(problem);
    }
    part_problem(schema, rules, topic)
}

const fn both(first: Option<Message>, second: Option<Message>) -> Option<Message> {
    match (&first, &second) {
        (Some(first), Some(second)) => {
            Some(message!((first.as_str()) ". Also, " (second.as_str())))
        }
        (Some(_), None) => first,
        (None, _) => second,
    }
}

/// The first problem in the type or in any type that the rules reach inside it.
const fn part_problem(schema: &Schema, rules: Rules, topic: Topic) -> Option<Message> {
    if let Some(problem) = presets::problem(schema, rules, topic) {
        return Some(problem);
    }
    let (schema, rules) = schema.adapt(rules);
    if let Some(problem) = numbers::problem(schema, rules, topic) {
        return Some(problem);
    }
    if let Some(problem) = collections::problem(schema, rules, topic) {
        return Some(problem);
    }
    let problem = match topic {
        Topic::Words | Topic::WordCount => words::problem(schema, rules, topic),
        Topic::Object => json::problem(schema, rules),
        _ => None,
    };
    if problem.is_some() {
        return problem;
    }
    let mut index = 0;
    while let Some(part) = schema.shape.part(index) {
        if let Some(problem) = part_problem(part, rules.inside(schema.shape), topic) {
            return Some(problem);
        }
        index += 1;
    }
    None
}

const fn old_layout_problem(field: &Field, version: u8) -> Option<Message> {
    // An old layout inherits from the next newer one, whose mistakes are reported there.
    let (old, newer) = (field.rules_at(version), field.rules_at(version + 1));
    if any_problem(field.schema, newer).is_some() {
        return None;
    }
    if let Some(problem) = any_problem(field.schema, old) {
        return Some(problem);
    }
    if let Some(problem) = words::lost(old, newer, version) {
        return Some(problem);
    }
    match growth::lost(field.schema, old, newer) {
        Some(lost) => Some(message!(
            "version " [version] " holds " (lost) " that version " [version + 1] " does not, so old \
            data could be loaded but not saved again; `was` only grows a field, so keep the old \
            type as `previous` and convert them"
        )),
        None => None,
    }
}

const fn any_problem(schema: &Schema, rules: Rules) -> Option<Message> {
    use Topic::{Bits, Clamp, MaxLen, Quantize, Range, Type, Unordered, Varint, Wrap};
    if rules.words.is_some() {
        let words = problem(schema, rules, Topic::Words);
        if let Some(problem) = both(words, problem(schema, rules, Topic::WordCount)) {
            return Some(problem);
        }
    }
    let mut topics: &[Topic] = &[
        Type(MAX_VERSION),
        Bits,
        Range,
        Quantize,
        Clamp,
        Wrap,
        Varint,
        MaxLen,
        Unordered,
    ];
    while let [topic, rest @ ..] = topics {
        if let Some(problem) = problem(schema, rules, *topic) {
            return Some(problem);
        }
        topics = rest;
    }
    None
}
