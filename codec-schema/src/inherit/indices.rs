//! Which indices of a new slot stand for those of an old one.

use std::collections::HashMap;
use std::mem::discriminant;

use codec_core::engine::inherited::Runs;
use codec_core::engine::{IntLayout, Meaning, Quantizer, Slot};

use super::tree::Part;

/// A finer step leaves gaps between the old levels, and a line then lists each old level.
const MAX_LISTED_LEVELS: u128 = 256;

/// The new index of each old one, if `new` has them all and in the same order.
pub(super) fn kept(new: &Slot, old: &Slot) -> Option<Runs> {
    let from = |first: u128| {
        let last = first
            .checked_add(old.last)
            .filter(|&last| last <= new.last)?;
        Some(Runs::between(first, last))
    };
    match (&new.meaning, &old.meaning) {
        (Meaning::Integer(_, new), Meaning::Integer(_, old)) => from(offset(*new, *old)),
        (Meaning::Level(new_levels, _), Meaning::Level(old_levels, _)) => {
            let level = |index| {
                new_levels
                    .level(old_levels.value(index as u64))
                    .map(u128::from)
            };
            match has_same_step(new_levels, old_levels, old.last) {
                true => from(level(0)?),
                false if old.last < MAX_LISTED_LEVELS => {
                    Runs::of((0..=old.last).map(level).collect::<Option<Vec<_>>>()?)
                }
                false => None,
            }
        }
        (Meaning::Variant(new_names), Meaning::Variant(old_names)) => {
            let tags: HashMap<_, _> = new_names.iter().map(|(tag, name)| (name, *tag)).collect();
            let new_tag = |(_, name): &(u128, _)| tags.get(name).copied();
            match old_names.iter().all(|it| new_tag(it) == Some(it.0)) {
                true => from(0),
                false => Runs::of(old_names.iter().map(new_tag).collect::<Option<Vec<_>>>()?),
            }
        }
        (Meaning::Word(new_words), Meaning::Word(old_words))
            if !new_words.starts_with(old_words) =>
        {
            let tags = old_words.as_slice().iter().map(|it| new_words.tag_of(it));
            Runs::of([0].into_iter().chain(tags))
        }
        (Meaning::Float(new), Meaning::Float(old)) if new != old => None,
        (Meaning::Part, _) => None,
        (new, old) if discriminant(new) == discriminant(old) => from(0),
        _ => None,
    }
    .filter(|runs| runs.last_rank() == old.last)
}

/// Whether the steps differ so little that the `last` old level is still nearest to its new one.
fn has_same_step(new: &Quantizer, old: &Quantizer, last: u128) -> bool {
    last == 0 || (new.step() - old.step()).abs() * (last as f64) < new.step() / 2.0
}

/// The index in `new` of the lowest value of `old`. It is too high if `new` lacks that value.
fn offset(new: IntLayout, old: IntLayout) -> u128 {
    old.min.wrapping_sub(new.min).cast_unsigned()
}

/// Whether `new` is an integer or a part of a `varint` that has all the values of `old`.
pub(super) fn holds(new: &Part, old: &Part) -> bool {
    let within = |(new, new_last): (IntLayout, u128), (old, old_last)| {
        offset(new, old)
            .checked_add(old_last)
            .is_some_and(|last| last <= new_last)
    };
    span(new)
        .zip(span(old))
        .is_some_and(|(new, old)| within(new, old))
}

/// The lowest part of an integer, and the distance from its lowest value to the integer's highest.
fn span(part: &Part) -> Option<(IntLayout, u128)> {
    let Part::Choice(place, arms) = part else {
        return None;
    };
    match place.slot.meaning {
        Meaning::Integer(_, range) => Some((range, place.slot.last)),
        Meaning::Part => {
            let (lowest, highest) = (span(&arms.first()?.1)?, span(&arms.last()?.1)?);
            Some((lowest.0, offset(lowest.0, highest.0) + highest.1))
        }
        _ => None,
    }
}
