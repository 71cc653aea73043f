//! The lock on words, removed fields and the forms of JSON, in files that were written by hand.

mod forms;
mod removed;
mod words;

use codec_schema::SchemaFile;
use serde_json::{Value, json};

/// A file whose root is at `version` and has `fields`. `more` has any other keys of the file.
fn file_with(version: u8, fields: Value, mut more: Value) -> SchemaFile {
    let mut types = more["types"].as_array().cloned().unwrap_or_default();
    types.push(json!({"name": "Save", "version": version, "fields": fields}));
    more["types"] = types.into();
    more["bitpack_schema"] = json!(3);
    more["root"] = named("Save");
    SchemaFile::from_json(&more.to_string()).unwrap()
}

fn file(version: u8, fields: Value) -> SchemaFile {
    file_with(version, fields, json!({}))
}

fn field(name: &str, layout: Value) -> Value {
    json!({"name": name, "layout": layout})
}

fn with(mut object: Value, key: &str, value: impl Into<Value>) -> Value {
    object[key] = value.into();
    object
}

fn named(name: &str) -> Value {
    json!({"type": "named", "name": name})
}

fn up_to(max: u8) -> Value {
    json!({"type": "integer", "min": 0, "max": max})
}

fn option(item: Value) -> Value {
    json!({"type": "option", "item": item})
}

fn breaks(old: &SchemaFile, new: &SchemaFile) -> Vec<String> {
    let breaks = new.breaks_since(old);
    breaks.iter().map(ToString::to_string).collect()
}

#[track_caller]
fn assert_keeps(old: &SchemaFile, new: &SchemaFile) {
    assert_eq!(new.breaks_since(old), []);
    assert_eq!(new.check(), Ok(Vec::new()));
}
