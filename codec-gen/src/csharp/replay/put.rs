//! The methods that put a value's choices.

use codec_schema::engine::{Definition, Field, FieldType, Integer, IntegerRange};

use super::class::{RowsClass, is_wide, signedness};
use crate::csharp::syntax::{block, tuple_item};
use crate::view::View;

impl RowsClass<'_> {
    pub(super) fn put_method(&mut self, definition: &Definition) -> String {
        let name = self.file.name(&definition.name);
        let are_plain = self.file.variants_of(&definition.name).are_plain;
        let mut body = String::new();
        for (path, variant, tag) in self.variants(definition) {
            body += &if are_plain {
                format!("case {path}: Put({tag}); return;\n")
            } else {
                let data = self.put_fields(&path, &variant.fields, &format!("(({path})value)"));
                let statements = format!("Put({tag});\n{data}return;\n");
                block(&format!("if (value is {path})"), &statements)
            };
        }
        if are_plain {
            body = block("switch (value)", &body);
        }
        body += &match &definition.fields {
            Some(fields) => not_null("value") + &self.put_fields(name, fields, "value"),
            None => self.misfit(),
        };
        block(&format!("private void put{name}({name} value)"), &body)
    }

    fn put_fields(&mut self, path: &str, fields: &[Field], value: &str) -> String {
        let named = self.file.field_names(path, fields).into_iter();
        named
            .map(|(name, field)| self.put(&View::newest(field), &format!("{value}.{name}")))
            .collect()
    }

    /// Statements that put the choices of the expression `value`.
    fn put(&mut self, view: &View<'_>, value: &str) -> String {
        let parts = view.parts();
        match view.layout {
            FieldType::Bool {} => format!("Put({value} ? 1UL : 0UL);\n"),
            FieldType::Integer(whole) => self.put_integer(whole, value),
            FieldType::Choice { count, .. } => {
                let max = Integer::Natural(1).distance_to(*count);
                format!("Put(Unsigned({value}, 0, {max}, false, false));\n")
            }
            FieldType::Float { .. } => format!("Put(Bits({value}));\n"),
            FieldType::Quantized(levels) => {
                format!("Put({}, {value});\n", self.levels(levels))
            }
            FieldType::String { max_len, .. } => match self.file.words_of(view.layout) {
                Some(words) => format!("Text({value}, {max_len}, {words});\n"),
                None => format!("Text({value}, {max_len});\n"),
            },
            FieldType::Named { name } => format!("put{}({value});\n", self.file.name(name)),
            FieldType::Tuple { .. } => (parts.iter().enumerate())
                .map(|(at, part)| self.put(part, &tuple_item(value, at)))
                .collect(),
            FieldType::Option { item } => {
                let inside = self.file.present(item, value);
                let inside = inside.as_deref().unwrap_or(value);
                let some = block(
                    &format!("if ({value} != null)"),
                    &self.put(&parts[0], inside),
                );
                format!("Put({value} != null ? 1UL : 0UL);\n{some}")
            }
            FieldType::Array { length, .. } => {
                let elements = self.put_elements(view, value);
                format!("Need({value} != null && {value}.Length == {length});\n{elements}")
            }
            FieldType::List { max_len, .. }
            | FieldType::Set { max_len, .. }
            | FieldType::Map { max_len, .. } => {
                let (not_null, elements) = (not_null(value), self.put_elements(view, value));
                format!("{not_null}Length({value}.Count, {max_len});\n{elements}")
            }
        }
    }

    fn put_integer(&mut self, whole: &IntegerRange, value: &str) -> String {
        let (min, max, clamp, non_zero) = (whole.min, whole.max, whole.clamp, whole.non_zero);
        if whole.is_char() {
            return format!("Put(Character({value}, {min}, {max}, {clamp}));\n");
        }
        if is_wide(whole) {
            let range = self.range(whole);
            return format!("Wide({range}, {value}, {clamp}, {non_zero});\n");
        }
        let method = signedness(whole);
        let index = format!("{method}({value}, {min}, {max}, {clamp}, {non_zero})");
        match whole.varint {
            true => format!("Put({}, {index});\n", self.range(whole)),
            false => format!("Put({index});\n"),
        }
    }

    fn put_elements(&mut self, view: &View<'_>, value: &str) -> String {
        let (element, parts) = (self.fresh("element"), view.parts());
        let heading = format!("foreach (var {element} in {value})");
        let Some(repeats) = sorted_with_repeats(view.layout) else {
            return block(&heading, &self.put(&parts[0], &element));
        };
        let statements = match &parts[..] {
            [key, value] => vec![
                self.put(key, &format!("{element}.Key")),
                self.put(value, &format!("{element}.Value")),
            ],
            _ => vec![self.put(&parts[0], &element)],
        };
        let marked = String::from_iter(statements.iter().map(|it| format!("{it}Mark();\n")));
        let (first, has_values) = (self.fresh("first"), parts.len() == 2);
        let entries = block(&heading, &marked);
        format!("var {first} = Mark();\n{entries}Sort({first}, {has_values}, {repeats});\n")
    }
}

fn not_null(value: &str) -> String {
    format!("Need({value} != null);\n")
}

/// Whether the keys of a sorted collection may repeat. `None` if `layout` keeps its order.
pub(super) fn sorted_with_repeats(layout: &FieldType) -> Option<bool> {
    match layout {
        FieldType::Array { unordered, .. } | FieldType::List { unordered, .. } => {
            unordered.then_some(true)
        }
        _ => Some(false),
    }
}
