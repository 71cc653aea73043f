//! The check that a field only grows, so that whatever older data loads can be saved again.

use crate::schema::integer::IntType;
use crate::schema::quantizer::Quantizer;
use crate::schema::rules::Rules;
use crate::schema::{Schema, Shape};

/// What the rules `old` allow in `schema` and `new` do not, if anything.
pub(super) const fn lost(schema: &Schema, old: Rules, new: Rules) -> Option<&'static str> {
    let shape = schema.shape;
    match shape {
        Shape::Int(int) if !keeps_integers(int, old, new) => return Some("numbers"),
        Shape::Float(bits) if !keeps_floats(bits, old, new) => return Some("numbers"),
        _ if shape.is_counted() && old.length().last > new.length().last => return Some("lengths"),
        _ => {}
    }
    let mut index = 0;
    while let Some(part) = shape.part(index) {
        if let Some(lost) = lost(part, old.inside(shape), new.inside(shape)) {
            return Some(lost);
        }
        index += 1;
    }
    None
}

const fn keeps_integers(int: IntType, old: Rules, new: Rules) -> bool {
    let (old, new) = (int.layout(old), int.layout(new));
    let (mut lowest, mut span) = (old.min, old.choice.last);
    if int.non_zero && lowest == 0 {
        (lowest, span) = (1, span.saturating_sub(1));
    } else if int.non_zero && lowest < 0 && lowest.unsigned_abs() == span {
        span -= 1;
    }
    lowest >= new.min
        && span <= new.choice.last
        && lowest.abs_diff(new.min) <= new.choice.last - span
}

const fn keeps_floats(bits: u32, old: Rules, new: Rules) -> bool {
    match (Quantizer::new(old, bits), Quantizer::new(new, bits)) {
        (Some(old), Some(new)) => new.start <= old.start && old.end <= new.end,
        (_, new) => new.is_none(),
    }
}
