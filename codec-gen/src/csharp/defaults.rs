//! What a new object holds, and `CreateDefault`, whose value also fits every limit.

use codec_schema::engine::{Definition, Field, FieldType, Integer, IntegerRange};
use serde_json::Value;

use super::file::File;
use super::members::Class;
use super::syntax::{KEY_VALUE_PAIR, block, float, initializer, new_tuple, number};
use crate::names::{list, quoted};
use crate::view::View;

impl File<'_> {
    /// The method only forwards to the tables, since inside a class a field may hide a type's name.
    pub(super) fn create_default(&self, class: &Class<'_>) -> String {
        let hiding = class.base.map_or("", |_| "new ");
        let heading = format!(
            "/// <summary>A value that fits every limit. Each field holds its default, or else the \
             value nearest to nothing.</summary>\npublic static {hiding}{} {}()",
            class.name, class.added.create_default
        );
        let call = default_of(&class.path());
        block(&heading, &format!("return {}CodeTables.{call};", self.root))
    }

    /// The methods of the tables that make the defaults of `definition` and of its variants.
    pub(super) fn default_methods(&self, definition: &Definition) -> String {
        let (name, variants) = (
            self.name(&definition.name),
            self.variants_of(&definition.name),
        );
        let method = |path: &str, value: String| {
            format!(
                "internal static {path} {} => {value};\n\n",
                default_of(path)
            )
        };
        let record = |path: &str, fields| method(path, self.object(path, fields, None));
        match variants.oldest() {
            _ if variants.are_plain => String::new(),
            None => record(name, definition.fields()),
            Some(oldest) => {
                let mut methods = method(name, default_of(&format!("{name}.{oldest}")));
                for (class, variant) in &variants.named {
                    methods += &record(&format!("{name}.{class}"), &variant.fields);
                }
                methods
            }
        }
    }

    /// An object of the class at `path` with the fields in `given`, or else with each field's own default.
    fn object(&self, path: &str, fields: &[Field], given: Option<&Value>) -> String {
        let values = (self.field_names(path, fields).into_iter()).map(|(member, field)| {
            let value = match given.map(|it| &it[&field.name]).or(field.default.as_ref()) {
                Some(json) => self.literal(&View::newest(field), json),
                None => self.nothing_with_fills(field),
            };
            format!("{member} = {value}")
        });
        match fields {
            [] => format!("new {path}()"),
            _ => initializer(&format!("new {path}"), values.collect()),
        }
    }

    /// The elements that an array gained hold their `fill`, as they do in older data.
    fn nothing_with_fills(&self, field: &Field) -> String {
        let (view, root) = (View::newest(field), &self.root);
        let is_array = matches!(field.layout, FieldType::Array { .. });
        let fills = field.fills_from(0).filter(|_| is_array);
        fills.fold(self.nothing(&view), |array, (places, fill)| {
            let (start, end) = (places.start, places.end);
            let element = self.literal(&View::alone(fill.layout), fill.json);
            format!("{root}CodeRuntime.Values.Refilled({array}, {start}, {end}, () => {element})")
        })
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
                let types = self.part_types(view);
                new_tuple(&types, &values)
            }
            _ => return None,
        })
    }

    /// The value nearest to nothing, as `docs/extending.md` defines it for a field with `since`.
    fn nothing(&self, view: &View<'_>) -> String {
        let (parts, own) = (view.parts(), self.type_of(view));
        match view.layout {
            FieldType::Integer(whole) => integer(&own, nearest_to_zero(whole)),
            FieldType::Quantized(levels) => float(&own, levels.nearest_to_zero()),
            FieldType::Named { name } => match self.variants_of(name) {
                variants if variants.are_plain => {
                    format!("{own}.{}", variants.oldest().unwrap_or_default())
                }
                _ => default_of(&own),
            },
            FieldType::Tuple { .. } => new_tuple(
                &self.part_types(view),
                &Vec::from_iter(parts.iter().map(|part| self.nothing(part))),
            ),
            FieldType::Array { length, .. } => {
                let (item, element) = (self.type_of(&parts[0]), self.nothing(&parts[0]));
                format!("Filled<{item}>({length}, () => {element})")
            }
            _ => (self.initial(view)).unwrap_or_else(|| format!("default({own})")),
        }
    }

    /// `json`, which is spelled as a schema file spells a default and is known to fit `view`.
    fn literal(&self, view: &View<'_>, json: &Value) -> String {
        let (parts, own) = (view.parts(), self.type_of(view));
        let types = self.part_types(view);
        let elements = json.as_array().into_iter().flatten();
        let all_parts = |json: &Value| {
            let numbered = parts.iter().enumerate();
            Vec::from_iter(numbered.map(|(at, part)| self.literal(part, &json[at])))
        };
        match view.layout {
            FieldType::Bool {} => json.to_string(),
            FieldType::Integer(_) | FieldType::Choice { .. } => {
                integer(&own, serde_json::from_value(json.clone()).unwrap_or(ZERO))
            }
            FieldType::Float { .. } | FieldType::Quantized(_) => float_literal(&own, json),
            FieldType::String { .. } => quoted(json.as_str().unwrap_or_default()),
            FieldType::Named { name } => self.named_literal(name, json),
            FieldType::Tuple { .. } => new_tuple(&types, &all_parts(json)),
            FieldType::Option { .. } if json.is_null() => format!("default({own})"),
            FieldType::Option { item } => {
                let present = self.literal(&parts[0], &json["some"]);
                match **item {
                    FieldType::Option { .. } => new_tuple(&types, &[present]),
                    _ => present,
                }
            }
            FieldType::Array { .. } | FieldType::List { .. } | FieldType::Set { .. } => {
                let elements = list(elements.map(|it| self.literal(&parts[0], it)));
                format!("new {own} {{ {elements} }}")
            }
            FieldType::Map { key, .. } => {
                let entries = elements.map(|entry| match list(all_parts(entry)) {
                    pair if self.is_hashable(key) => format!("{{ {pair} }}"),
                    pair => format!("new {KEY_VALUE_PAIR}<{}>({pair})", types.join(", ")),
                });
                format!("new {own} {{ {} }}", list(entries))
            }
        }
    }

    fn named_literal(&self, name: &str, json: &Value) -> String {
        let (own, variants) = (self.name(name), self.variants_of(name));
        let is_given = |name: &str| json.as_str() == Some(name) || json.get(name).is_some();
        match variants.named.iter().find(|(_, it)| is_given(&it.name)) {
            None => self.object(own, self.schema.definition(name).fields(), Some(json)),
            Some((member, _)) if variants.are_plain => format!("{own}.{member}"),
            Some((class, variant)) => {
                let given = Some(&json[&variant.name]);
                self.object(&format!("{own}.{class}"), &variant.fields, given)
            }
        }
    }
}

const ZERO: Integer = Integer::Natural(0);

/// The call that makes the default of the class at `path`.
fn default_of(path: &str) -> String {
    format!("defaultOf{}()", path.replace('.', "__"))
}

fn nearest_to_zero(whole: &IntegerRange) -> Integer {
    match ZERO.max(whole.min).min(whole.max) {
        ZERO if whole.non_zero && whole.max == ZERO => Integer::Negative(-1),
        ZERO if whole.non_zero => Integer::Natural(1),
        Integer::Natural(0xD800..=0xDFFF) if whole.is_char() => Integer::Natural(0xE000),
        nearest => nearest,
    }
}

fn integer(held_as: &str, value: Integer) -> String {
    match held_as {
        "string" => format!("char.ConvertFromUtf32({value})"),
        _ => format!("({held_as})({})", number(value)),
    }
}

/// A schema file spells an infinity or NaN as its bits. The literal does the same for -0, whose
/// sign Mono's compiler may drop.
fn float_literal(held_as: &str, json: &Value) -> String {
    const BITS: &str = "global::System.BitConverter";
    let number = json.as_f64().unwrap_or_default();
    match (json.as_str(), held_as) {
        (Some(bits), "float") => format!("{BITS}.ToSingle({BITS}.GetBytes((uint){bits}), 0)"),
        (Some(bits), _) => format!("{BITS}.ToDouble({BITS}.GetBytes((ulong){bits}), 0)"),
        (None, _) if number == 0.0 && number.is_sign_negative() => {
            format!("({held_as}){BITS}.Int64BitsToDouble(long.MinValue)")
        }
        (None, _) => float(held_as, number),
    }
}
