//! The classes and enums of a file.

use std::collections::HashSet;

use codec_schema::engine::{Definition, FieldType, IntegerRange};

use super::File;
use super::fields::floats_by_name;
use super::members::{Class, Variants};
use super::unity::color_conversions;
use crate::names::{indented, list};
use crate::view::{View, limits};

// The types share a namespace with the game's, whose own `List` or `BigInteger` would win over an
// import. So the file imports nothing there, and spells each name in full.
const COLLECTIONS: &str = "global::System.Collections.Generic";
const VALUE_TUPLE: &str = "global::System.ValueTuple";
pub(super) const KEY_VALUE_PAIR: &str = "global::System.Collections.Generic.KeyValuePair";
pub(super) const BIG_INTEGER: &str = "global::System.Numerics.BigInteger";

/// A `ValueTuple` holds this many items itself, and any others in a tuple called `Rest`.
const TUPLE_ITEMS: usize = 7;

impl File<'_> {
    pub(super) fn types(&self) -> String {
        let types = self.schema.root_first();
        let types = types.map(|definition| self.declaration(definition));
        Vec::from_iter(types.chain(self.upgrades_class())).join("\n")
    }

    fn declaration(&self, definition: &Definition) -> String {
        let name = self.name(&definition.name);
        let Variants {
            are_plain,
            named: variants,
            numbers,
        } = self.variants_of(&definition.name);
        if *are_plain {
            let members: String = (variants.iter().zip(numbers))
                .map(|((name, _), number)| format!("{name} = {number},\n"))
                .collect();
            return block(&format!("public enum {name}"), &members);
        }
        let classes = self.classes(definition);
        let (own, subclasses) = (&classes[0], &classes[1..]);
        let (modifier, mut sections) = if subclasses.is_empty() {
            ("sealed", self.members(own, &HashSet::new()))
        } else {
            let inherited = subclasses.iter().map(|class| class.name).collect();
            let mut sections = vec![block(&format!("private {name}()"), "")];
            sections.extend(subclasses.iter().map(|class| {
                let heading = format!("public sealed partial class {} : {name}", class.name);
                serializable(&heading, self.members(class, &inherited))
            }));
            sections.extend([self.create_default(own), self.abstract_value_methods(own)]);
            ("abstract", sections)
        };
        if self.schema.is_root(definition) {
            sections.push(self.methods());
        }
        serializable(&format!("public {modifier} partial class {name}"), sections)
    }

    /// The sections of a class that has no subclasses.
    fn members(&self, class: &Class<'_>, inherited: &HashSet<&str>) -> Vec<String> {
        vec![
            self.fields(class, inherited),
            self.field_table(class),
            self.create_default(class),
            self.value_methods(class),
            floats_by_name(class),
            color_conversions(class).unwrap_or_default(),
        ]
    }

    fn methods(&self) -> String {
        let (root, added) = (&self.root, self.added_to(&self.schema.root().name));
        let (find, try_from) = (&added.find_code, &added.try_from_code);
        format!(
            "\
/// <summary>The one code in a pasted message, ready for FromCode.</summary>
/// <exception cref=\"{root}CodeException\">It has none, or several. The message can be shown to a player.</exception>
public static string {find}(string text, {root}CodeOptions options = null)
{{
    return {root}CodeTables.codec.Find(text, options);
}}

/// <summary>Reads a code as it was typed or pasted.</summary>
/// <exception cref=\"{root}CodeException\">It cannot be read. The message can be shown to a player.</exception>
public static {root} FromCode(string code, {root}CodeOptions options = null)
{{
    return ({root}){root}CodeTables.codec.Decode(code, options);
}}

/// <summary>As FromCode, but gives false and null for a code that cannot be read.</summary>
public static bool {try_from}(string code, out {root} value, {root}CodeOptions options = null)
{{
    {root}CodeException error;
    return {try_from}(code, out value, out error, options);
}}

/// <summary>As FromCode, but gives false and the error for a code that cannot be read.</summary>
public static bool {try_from}(string code, out {root} value, out {root}CodeException error, {root}CodeOptions options = null)
{{
    try
    {{
        value = FromCode(code, options);
        error = null;
    }}
    catch ({root}CodeException thrown)
    {{
        value = null;
        error = thrown;
    }}
    return error == null;
}}

/// <summary>Writes the shortest code for this value.</summary>
/// <exception cref=\"{root}CodeException\">A field does not fit.</exception>
public string ToCode({root}CodeOptions options = null)
{{
    return {root}CodeTables.codec.Encode(this, options);
}}
"
        )
    }

    fn fields(&self, class: &Class<'_>, inherited: &HashSet<&str>) -> String {
        let mut text = String::new();
        for (name, field) in &class.fields {
            text.extend(limits(field).map(|it| format!("/// <summary>{it}</summary>\n")));
            let note = self.serializer_note("this field", field);
            text.extend(note.map(|it| format!("/// <remarks>{it}.</remarks>\n")));
            text.extend(self.slider(field));
            let hiding = if inherited.contains(&**name) {
                "new "
            } else {
                ""
            };
            let view = View::newest(field);
            text += &format!("public {hiding}{} {name}", self.type_of(&view));
            text.extend(self.initial(&view).map(|value| format!(" = {value}")));
            text += ";\n";
        }
        text
    }

    pub(super) fn type_of(&self, view: &View<'_>) -> String {
        let parts = Vec::from_iter(view.parts().iter().map(|part| self.type_of(part)));
        let arguments = parts.join(", ");
        match view.layout {
            FieldType::Bool {} => "bool".to_owned(),
            FieldType::Integer(whole) => integer_type(whole).to_owned(),
            FieldType::Choice { .. } => "ulong".to_owned(),
            FieldType::Float { .. } | FieldType::Quantized(_) => match view.layout.float_bits() {
                Some(32) => "float".to_owned(),
                _ => "double".to_owned(),
            },
            FieldType::String { .. } => "string".to_owned(),
            FieldType::Named { name } => self.name(name).to_owned(),
            FieldType::Tuple { .. } => tuple_type(&parts),
            FieldType::Option { item } => match **item {
                FieldType::Option { .. } => format!("{}?", tuple_type(&parts)),
                _ if self.is_value_type(item) => format!("{arguments}?"),
                _ => arguments,
            },
            FieldType::Array { .. } => format!("{arguments}[]"),
            FieldType::Set { item, .. } if self.is_hashable(item) => {
                format!("{COLLECTIONS}.HashSet<{arguments}>")
            }
            FieldType::List { .. } | FieldType::Set { .. } => {
                format!("{COLLECTIONS}.List<{arguments}>")
            }
            FieldType::Map { key, .. } if self.is_hashable(key) => {
                format!("{COLLECTIONS}.Dictionary<{arguments}>")
            }
            FieldType::Map { .. } => format!("{COLLECTIONS}.List<{KEY_VALUE_PAIR}<{arguments}>>"),
        }
    }

    pub(super) fn is_value_type(&self, layout: &FieldType) -> bool {
        match layout {
            FieldType::Integer(whole) => !whole.is_char(),
            FieldType::Named { name } => self.variants_of(name).are_plain,
            FieldType::Bool {} | FieldType::Choice { .. } | FieldType::Tuple { .. } => true,
            _ => layout.float_bits().is_some(),
        }
    }

    /// Whether C# takes two values of `layout` as equal just when they are stored alike.
    pub(super) fn is_hashable(&self, layout: &FieldType) -> bool {
        match layout {
            FieldType::Named { name } => self.variants_of(name).are_plain,
            FieldType::Tuple { items } => items.iter().all(|item| self.is_hashable(item)),
            FieldType::Bool {}
            | FieldType::Integer(_)
            | FieldType::Choice { .. }
            | FieldType::String { .. } => true,
            _ => false,
        }
    }

    /// What a new object holds, where C#'s own default would be or hold a forbidden `null`, or
    /// not be an enum's first variant.
    pub(super) fn initial(&self, view: &View<'_>) -> Option<String> {
        let (parts, own) = (view.parts(), self.type_of(view));
        let or_default = |part| {
            let default = || format!("default({})", self.type_of(part));
            self.initial(part).unwrap_or_else(default)
        };
        Some(match view.layout {
            FieldType::Integer(whole) if whole.is_char() => "\"\\0\"".to_owned(),
            FieldType::String { .. } => "\"\"".to_owned(),
            FieldType::List { .. } | FieldType::Set { .. } | FieldType::Map { .. } => {
                format!("new {own}()")
            }
            FieldType::Named { name } => {
                let variants = self.variants_of(name);
                match variants.named.first() {
                    Some(_) if variants.are_plain && variants.numbers[0] == 0 => return None,
                    Some((variant, _)) if variants.are_plain => format!("{own}.{variant}"),
                    Some((variant, _)) => format!("new {own}.{variant}()"),
                    None => format!("new {own}()"),
                }
            }
            FieldType::Array { length, .. } => {
                let item = self.type_of(&parts[0]);
                match self.initial(&parts[0]) {
                    None if !item.ends_with(']') => format!("new {item}[{length}]"),
                    element => {
                        let (root, element) = (&self.root, element.as_deref().unwrap_or("null"));
                        format!(
                            "{root}CodeRuntime.Tables.Filled<{item}>({length}, () => {element})"
                        )
                    }
                }
            }
            FieldType::Tuple { .. } => {
                let values = Vec::from_iter(parts.iter().map(or_default));
                if values.iter().all(|value| value.starts_with("default(")) {
                    return None;
                }
                let types = Vec::from_iter(parts.iter().map(|part| self.type_of(part)));
                new_tuple(&types, &values)
            }
            _ => return None,
        })
    }
}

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

fn serializable(heading: &str, mut sections: Vec<String>) -> String {
    sections.retain(|section| !section.is_empty());
    let heading = format!("[global::System.Serializable]\n{heading}");
    block(&heading, &sections.join("\n"))
}

pub(super) fn block(heading: &str, inside: &str) -> String {
    format!("{heading}\n{{\n{}}}\n", indented(inside, "    "))
}
