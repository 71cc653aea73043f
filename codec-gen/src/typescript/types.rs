//! The types of a module. Values look like the JSON that the `bitpack` program writes.

use codec_schema::engine::{Definition, Field, FieldType, Variant, is_positional};

use super::module::Module;
use crate::names::{indented, is_identifier, list, quoted};
use crate::view::{View, limits};

/// What an object inherits, and so holds even where an optional key of that name is absent.
const INHERITED: [&str; 7] = [
    "constructor",
    "hasOwnProperty",
    "isPrototypeOf",
    "propertyIsEnumerable",
    "toLocaleString",
    "toString",
    "valueOf",
];

/// Which way a value goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Flow {
    /// A decoded value has one form.
    Out,
    /// A value to encode may have a map or a `bigint` in other forms too.
    In,
}

impl Module<'_> {
    pub(super) fn types(&self) -> String {
        let types = self.schema.root_first().map(|definition| {
            let export = &self.names(&definition.name).export;
            let declaration = self.declaration(&export.local, definition, Flow::Out);
            positional_comment(definition.fields()) + &export.of(&declaration)
        });
        let inputs = self.schema.root_first().filter_map(|definition| {
            let name = self.names(&definition.name).input.as_ref()?;
            Some(self.declaration(name, definition, Flow::In) + "\n")
        });
        Vec::from_iter(types.chain(inputs)).join("\n")
    }

    pub(super) fn type_name(&self, name: &str, flow: Flow) -> &str {
        let names = self.names(name);
        let input = names.input.as_ref().filter(|_| flow == Flow::In);
        input.unwrap_or(&names.export.local)
    }

    fn declaration(&self, name: &str, definition: &Definition, flow: Flow) -> String {
        let fields = definition.fields();
        if let Some(variants) = &definition.variants {
            let case = |each| self.variant(each, definition.tag_key.as_deref(), flow);
            let cases = variants.iter().map(|each| format!("\n| {}", case(each)));
            let cases = indented(&cases.collect::<String>(), "  ");
            format!("type {name} ={};", cases.trim_end())
        } else if fields.is_empty() || is_positional(fields) {
            format!("type {name} = {};", self.record(fields, flow))
        } else {
            format!("interface {name} {}", self.record(fields, flow))
        }
    }

    fn variant(&self, variant: &Variant, tag_key: Option<&str>, flow: Flow) -> String {
        let (name, fields) = (&variant.name, &variant.fields);
        let members = match tag_key {
            Some(key) => {
                format!("{}: {};\n", property(key), quoted(name)) + &self.members(fields, flow)
            }
            None if fields.is_empty() => return quoted(name),
            None => {
                let (name, data) = (property(name), self.record(fields, flow));
                format!("{}{name}: {data};", positional_comment(fields))
            }
        };
        format!("{{\n{}  }}", indented(&members, "    "))
    }

    fn record(&self, fields: &[Field], flow: Flow) -> String {
        let type_of = |field| self.type_of(&View::newest(field), flow);
        match fields {
            [only] if is_positional(fields) => type_of(only),
            _ if is_positional(fields) => format!("[{}]", list(fields.iter().map(type_of))),
            _ => match self.members(fields, flow).as_str() {
                "" => "{ [name: string]: never }".to_owned(),
                members => format!("{{\n{}}}", indented(members, "  ")),
            },
        }
    }

    fn members(&self, fields: &[Field], flow: Flow) -> String {
        let member = |field: &Field| {
            let (name, view) = (property(&field.name), View::newest(field));
            let comment = comment(limits(field));
            if !field.optional {
                return format!("{comment}{name}: {};\n", self.type_of(&view, flow));
            }
            let mut item = self.type_of(&view.parts()[0], flow);
            if INHERITED.contains(&name.as_str()) {
                item += &format!(" | Object[\"{name}\"]");
            }
            format!("{comment}{name}?: {item};\n")
        };
        let kept = fields.iter().filter(|it| it.until.is_none());
        kept.map(member).collect()
    }

    pub(super) fn type_of(&self, view: &View<'_>, flow: Flow) -> String {
        let types = Vec::from_iter(view.parts().iter().map(|part| self.type_of(part, flow)));
        let parts = types.join(", ");
        match view.layout {
            FieldType::Bool {} => "boolean".to_owned(),
            _ if view.is_bigint() && flow == Flow::In => "(bigint | number | string)".to_owned(),
            _ if view.is_bigint() => "bigint".to_owned(),
            FieldType::Integer(whole) if whole.is_char() => "string".to_owned(),
            FieldType::Integer(_)
            | FieldType::Choice { .. }
            | FieldType::Float { .. }
            | FieldType::Quantized(_) => "number".to_owned(),
            FieldType::String { .. } => "string".to_owned(),
            FieldType::Named { name } => self.type_name(name, flow).to_owned(),
            FieldType::Tuple { .. } => format!("[{parts}]"),
            FieldType::Option { item } if self.holds_null(item) => format!("[{parts}] | null"),
            FieldType::Option { .. } => format!("{parts} | null"),
            FieldType::Array { item, .. }
            | FieldType::List { item, .. }
            | FieldType::Set { item, .. } => match **item {
                FieldType::Option { .. } => format!("({parts})[]"),
                _ => format!("{parts}[]"),
            },
            FieldType::Map { .. } if flow == Flow::In => format!("AnyMap<{parts}>"),
            FieldType::Map { object: false, .. } => format!("[{parts}][]"),
            FieldType::Map { key, .. } => match **key {
                FieldType::Named { .. } => format!("{{ [key in {}]?: {} }}", types[0], types[1]),
                _ => format!("Record<string, {}>", types[1]),
            },
        }
    }
}

fn property(name: &str) -> String {
    match is_identifier(name) {
        true => name.to_owned(),
        false => quoted(name),
    }
}

fn comment(text: Option<String>) -> String {
    text.map_or_else(String::new, |text| format!("/** {text} */\n"))
}

/// Fields without names have no line of their own to carry a comment.
fn positional_comment(fields: &[Field]) -> String {
    let numbered = |field: &Field| limits(field).map(|text| format!("[{}]: {text}", field.name));
    comment(match fields {
        _ if !is_positional(fields) => None,
        [only] => limits(only),
        _ => fields
            .iter()
            .filter_map(numbered)
            .reduce(|all, next| all + " " + &next),
    })
}
