//! How a field may change between versions: its type stays, and its limits only widen.

use std::mem::discriminant;

use crate::document::{Field, FieldType};
use crate::integer::Integer;
use crate::words::CommonWords;

/// Whether the versions of `field` differ only in their limits, as those of a Rust field do.
pub fn has_one_type(field: &Field) -> bool {
    (field.was.iter()).all(|was| {
        let next = field.layout_at(was.version + 1);
        is_same_type(&was.layout, next, was.fill.is_some())
    })
}

/// With `has_grown`, the outermost array may have another length.
fn is_same_type(a: &FieldType, b: &FieldType, has_grown: bool) -> bool {
    let is_same_here = match (a, b) {
        (FieldType::Integer(a), FieldType::Integer(b)) => a.rust == b.rust,
        (FieldType::Named { name: a }, FieldType::Named { name: b }) => a == b,
        (FieldType::Array { length: a, .. }, FieldType::Array { length: b, .. }) => {
            a == b || has_grown
        }
        _ if a.float_bits().is_some() => a.float_bits() == b.float_bits(),
        _ => discriminant(a) == discriminant(b),
    };
    let has_grown = has_grown && !matches!(a, FieldType::Array { .. });
    let (a, b) = (a.parts(), b.parts());
    is_same_here
        && a.len() == b.len()
        && a.iter().zip(b).all(|(a, b)| is_same_type(a, b, has_grown))
}

/// Whether `new` has room for every number, length and word of `old`. `afford` is told of the
/// work, and can end it.
pub(crate) fn holds(
    new: &FieldType,
    old: &FieldType,
    words: &mut CommonWords,
    afford: &mut impl FnMut(usize) -> bool,
) -> bool {
    use FieldType::{Float, Quantized};
    match (old, new) {
        (FieldType::Integer(old), FieldType::Integer(new)) => {
            let loses_zero =
                new.non_zero && !old.non_zero && (old.min..=old.max).contains(&Integer::ZERO);
            !loses_zero && new.layout().holds(old.layout(), old.non_zero)
        }
        (FieldType::Choice { count: old, .. }, FieldType::Choice { count: new, .. }) => old <= new,
        (Quantized(old), Quantized(new)) => new.min <= old.min && old.max <= new.max,
        (Float { .. }, Quantized(_)) => false,
        (FieldType::String { .. }, FieldType::String { .. }) => {
            words.first_lost(old, new, afford).is_none() && old.max_len() <= new.max_len()
        }
        (FieldType::Array { length: old, .. }, FieldType::Array { length: new, .. })
            if old > new =>
        {
            false
        }
        _ => {
            let (old_parts, new_parts) = (old.parts(), new.parts());
            afford(1 + old_parts.len() + new_parts.len())
                && (old.max_len().zip(new.max_len())).is_none_or(|(old, new)| old <= new)
                && (old_parts.into_iter().zip(new_parts))
                    .all(|(old, new)| holds(new, old, words, afford))
        }
    }
}
