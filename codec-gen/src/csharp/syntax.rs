//! How C# spells types, literals, calls and blocks.

use codec_schema::engine::{Integer, IntegerRange};

use crate::names::{indented, list};

// The types share a namespace with the game's, whose own `List` or `BigInteger` would win over an
// import. So the file imports nothing there, and spells each name in full.
pub(super) const COLLECTIONS: &str = "global::System.Collections.Generic";
const VALUE_TUPLE: &str = "global::System.ValueTuple";
pub(super) const KEY_VALUE_PAIR: &str = "global::System.Collections.Generic.KeyValuePair";
pub(super) const BIG_INTEGER: &str = "global::System.Numerics.BigInteger";

/// A `ValueTuple` holds this many items itself, and any others in a tuple called `Rest`.
const TUPLE_ITEMS: usize = 7;

pub(super) fn integer_type(whole: &IntegerRange) -> &'static str {
    match whole.rust.as_str() {
        "u8" => "byte",
        "u16" => "ushort",
        "u32" => "uint",
        "u64" | "usize" => "ulong",
        "i8" => "sbyte",
        "i16" => "short",
        "i32" => "int",
        "i64" | "isize" => "long",
        // A C# `char` cannot hold every code point.
        "char" => "string",
        _ => BIG_INTEGER,
    }
}

/// Spelled out, because the short syntax has no form for fewer than two items.
pub(super) fn tuple_type(items: &[String]) -> String {
    match items.split_at(items.len().min(TUPLE_ITEMS)) {
        ([], _) => VALUE_TUPLE.to_owned(),
        (own, []) => format!("{VALUE_TUPLE}<{}>", own.join(", ")),
        (own, rest) => format!("{VALUE_TUPLE}<{}, {}>", own.join(", "), tuple_type(rest)),
    }
}

pub(super) fn new_tuple(types: &[String], values: &[String]) -> String {
    let rest = (types.len() > TUPLE_ITEMS)
        .then(|| new_tuple(&types[TUPLE_ITEMS..], &values[TUPLE_ITEMS..]));
    let arguments = list(values.iter().take(TUPLE_ITEMS).cloned().chain(rest));
    format!("new {}({arguments})", tuple_type(types))
}

pub(super) fn tuple_item(tuple: &str, at: usize) -> String {
    let rest = ".Rest".repeat(at / TUPLE_ITEMS);
    format!("{tuple}{rest}.Item{}", at % TUPLE_ITEMS + 1)
}

pub(super) fn number(integer: Integer) -> String {
    match integer.as_safe() {
        Some(small) => small.to_string(),
        None => format!("Big(\"{integer}\")"),
    }
}

/// The constant for a finite `value`.
pub(super) fn float(held_as: &str, value: f64) -> String {
    match held_as {
        "float" => format!("{:?}f", value as f32),
        _ => format!("{value:?}"),
    }
}

pub(super) fn block(heading: &str, inside: &str) -> String {
    format!("{heading}\n{{\n{}}}\n", indented(inside, "    "))
}

/// A call with each argument on lines of its own.
pub(super) fn call(function: &str, arguments: impl IntoIterator<Item = String>) -> String {
    let arguments = indented(&Vec::from_iter(arguments).join(",\n"), "    ");
    format!("{function}(\n{})", arguments.trim_end())
}

pub(super) fn initializer(heading: &str, entries: Vec<String>) -> String {
    const MAX_WIDTH: usize = 100;
    let line = format!("{heading} {{ {} }}", entries.join(", "));
    if line.len() <= MAX_WIDTH {
        return line;
    }
    block(heading, &(entries.join(",\n") + ","))
        .trim_end()
        .to_owned()
}
