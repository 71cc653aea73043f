//! Layouts in words, for the table and for breaks.

use crate::document::{Layout, Levels, Whole};
use crate::integer::{Integer, bits_for};
use crate::types::Types;

/// What `layout` is, without what it holds.
pub(crate) fn layout(layout: &Layout, types: &Types<'_>) -> String {
    let order = |unordered| {
        if unordered {
            "an unordered"
        } else {
            "an ordered"
        }
    };
    match layout {
        Layout::Bool {} => "a bool".to_owned(),
        Layout::Integer(whole) if whole.is_char() => format!("a char in {}", range(whole)),
        Layout::Integer(whole) => format!("an integer in {}", range(whole)),
        Layout::Float { bits } => format!("a whole f{bits}"),
        Layout::Quantized(it) => levels(it),
        Layout::Choice { count, .. } => format!("a choice among {count}"),
        Layout::Named { name } => match types.definition(layout) {
            Some(definition) if definition.variants.is_some() => format!("the enum `{name}`"),
            _ => format!("the struct `{name}`"),
        },
        Layout::Tuple { items } => format!("a tuple of {}", items.len()),
        Layout::Option { .. } => "an option".to_owned(),
        Layout::Array {
            length, unordered, ..
        } => format!("{} array of {length}", order(*unordered)),
        Layout::List {
            max_len, unordered, ..
        } => format!("{} list of up to {max_len}", order(*unordered)),
        Layout::Set { max_len, .. } => format!("a set of up to {max_len}"),
        Layout::Map { max_len, .. } => format!("a map of up to {max_len}"),
        Layout::String { max_len } => format!("a string of up to {max_len} bytes"),
    }
}

pub(crate) fn range(whole: &Whole) -> String {
    format!("{}..={}", whole.min, whole.max)
}

pub(crate) fn levels(levels: &Levels) -> String {
    format!("{} levels in {}", levels.levels, ends(levels))
}

fn ends(levels: &Levels) -> String {
    match levels.rust.as_str() {
        "f32" => format!("{:?}..={:?}", levels.min as f32, levels.max as f32),
        _ => format!("{:?}..={:?}", levels.min, levels.max),
    }
}

/// The `bits` that give this layout, if any do.
pub(crate) fn whole_bits(whole: &Whole) -> Option<u32> {
    let is_unsigned = whole.min == Integer::ZERO && !whole.rust.starts_with('i');
    let last = whole.last();
    let is_full = last > 0 && last.count_ones() == bits_for(last);
    (is_full && (is_unsigned || whole.twos_complement)).then(|| bits_for(last))
}

/// The options of `was` that give this layout.
pub(crate) fn whole_options(whole: &Whole) -> String {
    match whole_bits(whole) {
        Some(bits) => format!("bits = {bits}"),
        None => format!("range = {}", range(whole)),
    }
}

/// The options of `was` that give these levels.
pub(crate) fn level_options(levels: &Levels) -> String {
    let patterns = levels.levels + u64::from(levels.min == -levels.max);
    let size = match levels.rust.as_str() {
        _ if patterns.is_power_of_two() => format!("bits = {}", patterns.ilog2()),
        "f32" => format!("step = {:?}", levels.step() as f32),
        _ => format!("step = {:?}", levels.step()),
    };
    format!("quantize = {}, {size}", ends(levels))
}

/// `value` on one line, cut short if it is long.
pub(crate) fn brief(value: &impl ToString) -> String {
    const MAX_CHARACTERS: usize = 80;
    let mut text = value.to_string();
    if let Some((end, _)) = text.char_indices().nth(MAX_CHARACTERS) {
        text.replace_range(end.., "...");
    }
    text.replace(char::is_control, "\u{FFFD}")
}
