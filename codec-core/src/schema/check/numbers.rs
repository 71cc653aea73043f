//! Checks on `bits`, `range`, `quantize`, `clamp`, `wrap` and `varint`.

use super::Topic;
use crate::schema::integer::IntType;
use crate::schema::message::{Message, message};
use crate::schema::quantizer::Quantizer;
use crate::schema::rules::Rules;
use crate::schema::{Preset, Schema, Shape};

const INTEGER: u8 = 1;
const FLOAT: u8 = 2;
const BOOL: u8 = 4;
const ROTATION: u8 = 8;

/// The kinds of number that a field's rules reach.
const fn reach(schema: &Schema) -> u8 {
    match schema.preset {
        Preset::Rotation => return ROTATION,
        Preset::Seconds => return FLOAT,
        _ => {}
    }
    let mut kinds = match schema.shape {
        Shape::Int(_) => INTEGER,
        Shape::Float(_) => FLOAT,
        Shape::Bool => BOOL,
        _ => 0,
    };
    let mut index = 0;
    while let Some(part) = schema.shape.part(index) {
        kinds |= reach(part);
        index += 1;
    }
    kinds
}

/// Whether a field's rules reach a float in `schema`.
pub(super) const fn reaches_floats(schema: &Schema) -> bool {
    reach(schema) & FLOAT != 0
}

/// The innermost type, which is the one that the user has in mind.
const fn innermost(schema: &Schema) -> &'static str {
    match schema.shape.part(0) {
        Some(part) if !matches!(schema.preset, Preset::Rotation) => innermost(part),
        _ => schema.name(),
    }
}

/// An attribute that reaches nothing that it applies to.
pub(super) const fn reach_problem(schema: &Schema, rules: Rules, topic: Topic) -> Option<Message> {
    let kinds = reach(schema);
    let (integers, floats) = (kinds & INTEGER != 0, kinds & FLOAT != 0);
    let quantized = rules.quantize.is_some();
    let name = innermost(schema);
    Some(match (topic, rules.bits, rules.range) {
        (Topic::Bits, Some(1), _) if kinds == BOOL => return None,
        (Topic::Bits, ..) if kinds & ROTATION != 0 && !floats => return None,
        (Topic::Bits, Some(_), _) if !integers && !quantized => match kinds {
            0 => message!(
                "`bits` is for numbers, and `" (name) "` sets its own size; remove `bits`"
            ),
            BOOL => message!("a `bool` always takes 1 bit; remove `bits`"),
            _ => message!(
                "`bits` on a float needs the range that they span; add `#[quantize(0.0..1.0)]`"
            ),
        },
        (Topic::Range, _, Some(_)) if !integers && floats => {
            message!("`range` is for integers; on a float write `#[quantize(0.0..1.0)]`")
        }
        (Topic::Range, _, Some(_)) if !integers => {
            message!("`range` is for integers, and `" (name) "` is not one; remove `range`")
        }
        (Topic::Quantize, ..) if quantized && !floats && integers => message!(
            "`quantize` is for floats, and `" (name) "` is an integer; write `#[range(0..=100)]` \
            or `#[bits(7)]`"
        ),
        (Topic::Quantize, ..) if quantized && !floats => {
            message!("`quantize` is for floats, and `" (name) "` is not one; remove `quantize`")
        }
        (Topic::Clamp, None, None) if rules.clamp && !quantized => message!(
            "`clamp` needs limits to clamp to; add `bits`, `range` or `quantize`, or remove it"
        ),
        (Topic::Wrap, ..) if rules.wrap && !floats => message!(
            "`wrap` is for quantized floats, and `" (name) "` is not a float; remove `wrap`"
        ),
        (Topic::Wrap, ..) if rules.wrap && !quantized => {
            message!("`wrap` needs the range that repeats; add `#[quantize(0.0..360.0)]`")
        }
        (Topic::Wrap, ..) if rules.wrap && rules.clamp => {
            message!("`wrap` and `clamp` both say where a value out of range goes; remove one")
        }
        (Topic::Varint, ..) if rules.varint && !integers && floats => message!(
            "`varint` is for integers; remove it, and to store a float in fewer bits write \
            `#[quantize(0.0..1.0)]`"
        ),
        (Topic::Varint, ..) if rules.varint && !integers => message!(
            "`varint` is for integers, and `" (name) "` is not one; remove `varint`, or move it to \
            the integer's own field"
        ),
        _ => return None,
    })
}

pub(super) const fn problem(schema: &Schema, rules: Rules, topic: Topic) -> Option<Message> {
    if let (Topic::Clamp, Shape::Map(key, _)) = (topic, schema.shape)
        && rules.clamp
        && reach(key) & (INTEGER | FLOAT) != 0
    {
        return Some(message!(
            "`clamp` would reach the map's keys too, and save an entry under another key; move it \
            and the limits into a derived newtype for the values"
        ));
    }
    match schema.shape {
        Shape::Int(int) => integer_problem(schema.name(), int, rules, topic),
        Shape::Float(bits) => match Quantizer::new(rules, bits) {
            Some(quantizer) => quantizer_problem(quantizer, bits, rules, topic),
            None => None,
        },
        _ => None,
    }
}

const fn integer_problem(name: &str, int: IntType, rules: Rules, topic: Topic) -> Option<Message> {
    // Beside `quantize`, `bits` belongs to the floats.
    let bits = if rules.quantize.is_some() {
        None
    } else {
        rules.bits
    };
    let whole = int.layout(Rules::NONE);
    let highest = match whole.min.checked_add_unsigned(whole.choice.last) {
        Some(highest) => highest,
        None => i128::MAX,
    };
    Some(match (topic, bits, rules.range) {
        (Topic::Width, None, None) if int.pointer_sized => message!(
            "the width of `" (name) "` depends on the platform; add `#[bits(32)]` or a `#[range]`"
        ),
        (Topic::Bits, Some(bits), _) if bits < 1 || bits > int.bits as i128 => message!(
            "`" (name) "` holds 1 to " [int.bits] " bits, not " [bits]
            "; write a number in that range, or change the type"
        ),
        (Topic::Range, _, Some((0.., ..0))) if whole.choice.last == u128::MAX && !int.signed => {
            message!(
                "a range must not be empty or end past `i128::MAX`; change its end, or write `#[bits]`"
            )
        }
        (Topic::Range, _, Some((start, end))) if start > end => message!(
            "the range is empty; write the lowest value first, and `..=` to include the end"
        ),
        (Topic::Range, _, Some((start, end))) if start < whole.min || end > highest => message!(
            "the range " [start] "..=" [end] " does not fit `" (name) "`, which holds "
            [whole.min] "..=" [highest] "; narrow the range, or change the type"
        ),
        (Topic::Varint, ..) if rules.varint && int.is_char => message!(
            "`varint` is for numbers near 0, and a `char` is not one; remove `varint`, or give the \
            `char` a field of its own"
        ),
        (Topic::Range, _, Some((0, 0))) if int.non_zero => {
            message!("the range holds only 0, which `" (name) "` cannot be; widen it")
        }
        _ => return None,
    })
}

const fn quantizer_problem(
    quantizer: Quantizer,
    float_bits: u32,
    rules: Rules,
    topic: Topic,
) -> Option<Message> {
    let width = quantizer.end - quantizer.start;
    if !(width > 0.0 && width.is_finite()) {
        return match topic {
            Topic::Quantize => Some(message!(
                "the range is empty or not finite as `f" [float_bits]
                "`; write the lowest value first, as in `0.0..1.0`"
            )),
            _ => None,
        };
    }
    match (topic, rules.bits) {
        (Topic::Bits, Some(_)) | (Topic::Quantize, None) => {}
        _ => return None,
    }
    let last = quantizer.choice.last;
    if let Some(step) = rules.step {
        // Decimal fractions are inexact in binary, and ends far from 0 more so.
        let slack = 1e-6 * width + 2e-7 * quantizer.start.abs().max(quantizer.end.abs());
        let steps = last + quantizer.wraps as u128;
        if quantizer.wraps && last == 0 && step > 0.0 {
            return Some(message!(
                "with `wrap` both ends are one level, so this `step` leaves no other; lower it"
            ));
        }
        if !(last > 0 && (steps as f64 * step - width).abs() <= slack.min(step / 4.0)) {
            return Some(message!(
                "`step` must be above 0 and divide the range evenly; change it or move an end"
            ));
        }
    } else if let Some(..=0) = rules.bits {
        return Some(message!(
            "a quantized float takes at least 1 bit; raise `bits`"
        ));
    } else if last == 0 {
        return Some(message!(
            "a range symmetric about 0 needs 2 bits for its ends and its centre; raise `bits`"
        ));
    }
    if quantizer.is_resolvable(float_bits) {
        return None;
    }
    let mut most = 52;
    while most > 0 {
        let mut coarser = rules.bits(most);
        coarser.step = None;
        match Quantizer::new(coarser, float_bits) {
            Some(coarser) if coarser.is_resolvable(float_bits) => break,
            _ => most -= 1,
        }
    }
    Some(message!(
        "these are more levels than `f" [float_bits] "` can tell apart in this range, where "
        [most] " bits are the most; use fewer `bits` or a larger `step`, or store the float whole"
    ))
}
