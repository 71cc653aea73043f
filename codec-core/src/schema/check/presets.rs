//! Checks on the library types that take attributes in a way of their own.

use super::{Topic, collections, numbers, part_problem, words};
use crate::schema::message::{Message, message};
use crate::schema::quantizer::Quantizer;
use crate::schema::rules::Rules;
use crate::schema::size::{MAX_EMPTY_ELEMENTS, Size};
use crate::schema::{Preset, Schema};

const INSIDE_RESULT: &str = "attributes do not reach inside a `Result`; put them on a derived \
    newtype for its value or error, as in `struct Reason(#[bitpack(max_len = 16)] String);`";

/// Better advice for an attribute that reaches nothing, if it was meant for one of these types.
pub(super) const fn reach_problem(schema: &Schema, rules: Rules, topic: Topic) -> Option<Message> {
    match advice(schema, topic) {
        Some(advice)
            if numbers::reach_problem(schema, rules, topic).is_some()
                || collections::reach_problem(schema, rules, topic).is_some()
                || words::reach_problem(schema, rules, topic).is_some() =>
        {
            Some(message!((advice)))
        }
        _ => None,
    }
}

const fn advice(schema: &Schema, topic: Topic) -> Option<&'static str> {
    match (schema.preset, topic) {
        (Preset::Result, _) => return Some(INSIDE_RESULT),
        (Preset::Seconds, Topic::Bits | Topic::Range | Topic::Clamp | Topic::Varint) => {
            return Some(
                "a `Duration` is limited in seconds; write `#[quantize(0.0..60.0, step = 0.001)]` \
                 for up to a minute in milliseconds",
            );
        }
        (Preset::Rotation, Topic::Range | Topic::Quantize) => {
            return Some("a `Quat` has a range of its own; write only `#[bits(10)]`");
        }
        _ => {}
    }
    let mut index = 0;
    while let Some(part) = schema.shape.part(index) {
        if let Some(advice) = advice(part, topic) {
            return Some(advice);
        }
        index += 1;
    }
    None
}

/// A problem with `rules` as written, before the type adapts them.
pub(super) const fn problem(schema: &Schema, rules: Rules, topic: Topic) -> Option<Message> {
    match (schema.preset, topic) {
        (Preset::Result, Topic::Limit | Topic::Width) => {
            let mut sides = schema.shape.all_fields();
            while let [side, rest @ ..] = sides {
                if let Some(problem) = part_problem(side.schema, Rules::NONE, topic) {
                    return Some(message!((problem.as_str()) ". But " (INSIDE_RESULT)));
                }
                sides = rest;
            }
            None
        }
        (Preset::Range, Topic::Wrap) if rules.wrap && numbers::reaches_floats(schema) => {
            Some(message!(
                "`wrap` moves each end of a range by itself, so `0.0..360.0` would load as \
                `0.0..0.0`; remove `wrap`, or store a start that wraps and a length that does not"
            ))
        }
        (Preset::Rotation, Topic::Bits) if matches!(rules.bits, Some(..4 | 25..)) => {
            Some(message!(
                "a `Quat` takes 4 to 24 bits for each of three components; write `#[bits(10)]` for 32 \
            bits in all"
            ))
        }
        (Preset::Seconds, Topic::Quantize) => match Quantizer::new(rules, 64) {
            Some(levels) if levels.start < levels.end && !are_durations(levels) => Some(message!(
                "the levels of a `Duration` must lie in 0.0..1e19 seconds, at least 10 nanoseconds \
                apart; change the range, `bits` or `step`"
            )),
            _ => None,
        },
        (Preset::Capacity(capacity), Topic::Limit)
            if rules.max_len.is_empty()
                && !needs_limit_inside(schema, rules)
                && schema.shape.part(0).is_some()
                && !Size::of_parts(schema.shape, rules.inside(schema.shape))
                    .can_repeat(capacity as u32) =>
        {
            Some(message!(
                "these elements take no bits, so a few bytes could claim " [capacity]
                " of them; add `#[bitpack(max_len = " [MAX_EMPTY_ELEMENTS] ")]`, or store a count"
            ))
        }
        _ => None,
    }
}

/// Whether each level is a `Duration` that rounds back to the same level.
const fn are_durations(levels: Quantizer) -> bool {
    levels.start >= 0.0 && levels.end <= 1e19 && levels.step() >= 0.99e-8
}

/// Whether the elements lack a `max_len`, and only seem to take no bits for that reason.
const fn needs_limit_inside(list: &Schema, rules: Rules) -> bool {
    match list.shape.part(0) {
        Some(element) => part_problem(element, rules.inside(list.shape), Topic::Limit).is_some(),
        None => false,
    }
}
