//! The types of a module. Values look like the JSON that serde gives the Rust type.

use codec_schema::engine::{Definition, Field, FieldType, Variant, is_positional};

use super::module::Module;
use crate::names::{indented, is_identifier, list, quoted};
use crate::view::{View, limits};

impl Module<'_> {
    pub(super) fn types(&self) -> String {
        let types = self.schema.root_first();
        Vec::from_iter(types.map(|definition| self.declaration(definition))).join("\n")
    }

    fn declaration(&self, definition: &Definition) -> String {
        let export = &self.names(&definition.name).export;
        let (name, fields) = (&export.local, definition.fields());
        if let Some(variants) = &definition.variants {
            let cases = variants
                .iter()
                .map(|each| format!("\n| {}", self.variant(each)));
            let cases = indented(&cases.collect::<String>(), "  ");
            export.of(&format!("type {name} ={};", cases.trim_end()))
        } else if fields.is_empty() || is_positional(fields) {
            positional_comment(fields)
                + &export.of(&format!("type {name} = {};", self.record(fields)))
        } else {
            export.of(&format!("interface {name} {}", self.record(fields)))
        }
    }

    fn variant(&self, variant: &Variant) -> String {
        if variant.fields.is_empty() {
            return quoted(&variant.name);
        }
        let (name, data) = (property(&variant.name), self.record(&variant.fields));
        let member = format!("{}{name}: {data};", positional_comment(&variant.fields));
        format!("{{\n{}  }}", indented(&member, "    "))
    }

    fn record(&self, fields: &[Field]) -> String {
        let type_of = |field| self.type_of(&View::newest(field));
        match fields {
            [] => "{ [name: string]: never }".to_owned(),
            [only] if is_positional(fields) => type_of(only),
            _ if is_positional(fields) => format!("[{}]", list(fields.iter().map(type_of))),
            _ => {
                let members = fields.iter().map(|field| {
                    let name = property(&field.name);
                    format!("{}{name}: {};\n", comment(limits(field)), type_of(field))
                });
                format!("{{\n{}}}", indented(&members.collect::<String>(), "  "))
            }
        }
    }

    pub(super) fn type_of(&self, view: &View<'_>) -> String {
        let parts = list(view.parts().iter().map(|part| self.type_of(part)));
        match view.layout {
            FieldType::Bool {} => "boolean".to_owned(),
            FieldType::Integer(whole) if whole.is_char() => "string".to_owned(),
            FieldType::Integer(_) | FieldType::Choice { .. } if view.is_wide() => {
                "bigint".to_owned()
            }
            FieldType::Integer(_)
            | FieldType::Choice { .. }
            | FieldType::Float { .. }
            | FieldType::Quantized(_) => "number".to_owned(),
            FieldType::String { .. } => "string".to_owned(),
            FieldType::Named { name } => self.names(name).export.local.clone(),
            FieldType::Tuple { .. } => format!("[{parts}]"),
            FieldType::Option { item } if self.holds_null(item) => format!("[{parts}] | null"),
            FieldType::Option { .. } => format!("{parts} | null"),
            FieldType::Array { item, .. }
            | FieldType::List { item, .. }
            | FieldType::Set { item, .. } => match **item {
                FieldType::Option { .. } => format!("({parts})[]"),
                _ => format!("{parts}[]"),
            },
            FieldType::Map { .. } => format!("[{parts}][]"),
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
