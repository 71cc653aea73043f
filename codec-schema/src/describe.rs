//! Layouts in words, for the table and for breaks.

use crate::document::{FieldType, IntegerRange, Levels};
use crate::integer::{Integer, bits_for};
use crate::types::Types;

/// What `layout` is, without what it holds.
pub(crate) fn layout(layout: &FieldType, types: &Types<'_>) -> String {
    let order = |unordered| {
        if unordered {
            "an unordered"
        } else {
            "an ordered"
        }
    };
    match layout {
        FieldType::Bool {} => "a bool".to_owned(),
        FieldType::Integer(whole) if whole.is_char() => format!("a char in {}", range(whole)),
        FieldType::Integer(whole) if whole.varint => format!("a varint in {}", range(whole)),
        FieldType::Integer(whole) => format!("an integer in {}", range(whole)),
        FieldType::Float { bits } => format!("a whole f{bits}"),
        FieldType::Quantized(it) => levels(it),
        FieldType::Choice { count, .. } => format!("a choice among {count}"),
        FieldType::Named { name } => match types.definition(layout) {
            Some(definition) if definition.variants.is_some() => format!("the enum `{name}`"),
            _ => format!("the struct `{name}`"),
        },
        FieldType::Tuple { items } => format!("a tuple of {}", items.len()),
        FieldType::Option { .. } => "an option".to_owned(),
        FieldType::Array {
            length, unordered, ..
        } => format!("{} array of {length}", order(*unordered)),
        FieldType::List {
            max_len, unordered, ..
        } => format!("{} list of up to {max_len}", order(*unordered)),
        FieldType::Set { max_len, .. } => format!("a set of up to {max_len}"),
        FieldType::Map { max_len, .. } => format!("a map of up to {max_len}"),
        FieldType::String { max_len, .. } => match layout.words().map(|it| it.as_slice().len()) {
            Some(1) => format!("a listed word or a string of up to {max_len} bytes"),
            Some(count) => format!("one of {count} words or a string of up to {max_len} bytes"),
            None => format!("a string of up to {max_len} bytes"),
        },
    }
}

/// A word in quotes, cut short if it is long.
pub(crate) fn word(word: &str) -> String {
    format!("{:?}", brief(&word))
}

pub(crate) fn range(whole: &IntegerRange) -> String {
    format!("{}..={}", whole.min, whole.max)
}

pub(crate) fn levels(levels: &Levels) -> String {
    let wrapping = if levels.wrap { " wrapping" } else { "" };
    format!("{}{wrapping} levels in {}", levels.levels, ends(levels))
}

fn ends(levels: &Levels) -> String {
    match levels.rust.as_str() {
        "f32" => format!("{:?}..={:?}", levels.min as f32, levels.max as f32),
        _ => format!("{:?}..={:?}", levels.min, levels.max),
    }
}

/// The `bits` that give this layout, if any do.
pub(crate) fn whole_bits(whole: &IntegerRange) -> Option<u32> {
    let is_unsigned = whole.min == Integer::ZERO && !whole.rust.starts_with('i');
    let last = whole.last();
    let is_full = last > 0 && last.count_ones() == bits_for(last);
    (is_full && (is_unsigned || whole.twos_complement)).then(|| bits_for(last))
}

/// The options of `was` that give this layout.
pub(crate) fn whole_options(whole: &IntegerRange) -> String {
    match whole_bits(whole) {
        Some(bits) => format!("bits = {bits}"),
        None => format!("range = {}", range(whole)),
    }
}

/// The options of `was` that give these levels.
pub(crate) fn level_options(levels: &Levels) -> String {
    let patterns = levels.levels + u64::from(levels.min == -levels.max && !levels.wrap);
    let size = match levels.rust.as_str() {
        _ if patterns.is_power_of_two() => format!("bits = {}", patterns.ilog2()),
        "f32" => format!("step = {:?}", levels.step() as f32),
        _ => format!("step = {:?}", levels.step()),
    };
    format!("quantize = {}, {size}", ends(levels))
}

/// The option of `was`, after a comma, that turns `name` back from `new` to `old` if they differ.
pub(crate) fn switch_option(name: &str, old: bool, new: bool) -> String {
    match old == new {
        true => String::new(),
        false => format!(", {name} = {old}"),
    }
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
