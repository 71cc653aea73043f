//! A schema file with 10,000 words, and with removed fields in a key, a variant and an upgraded type.

use codec_schema::SchemaFile;
use serde_json::{Value, json};

fn named(name: &str) -> Value {
    json!({"type": "named", "name": name})
}

/// The file as it was at `version`, which is 1 or 2.
pub fn schema(version: u8) -> SchemaFile {
    let flag = json!({"type": "bool"});
    let until = (version > 1).then_some(1);
    let hat = json!({"name": "hat", "until": until, "layout": flag});
    let old_pet =
        json!({"name": "Pet", "version": 1, "variants": [{"name": "Cat"}, {"name": "Dog"}]});
    let pets = match version {
        1 => vec![old_pet],
        _ => vec![
            json!({"name": "OldPet", "version": 1, "variants": old_pet["variants"]}),
            json!({"name": "Pet", "version": 2, "previous": named("OldPet"), "variants": [{"name": "Any"}]}),
        ],
    };
    let others = [
        json!({"name": "Key", "fields": [hat, {"name": "n", "layout": flag}]}),
        json!({"name": "Look", "variants": [{"name": "Plain"}, {"name": "Worn", "fields": [hat]}]}),
        json!({"name": "Stash", "version": version, "fields": [
            {"name": "pets", "until": until, "layout": {"type": "map", "max_len": 3, "key": named("Pet"), "value": flag}},
            {"name": "item", "layout": {"type": "string", "max_len": 15, "words": "Item"}},
            {"name": "keys", "layout": {"type": "set", "max_len": 3, "item": named("Key")}},
            {"name": "look", "layout": named("Look")},
        ]}),
    ];
    let file = json!({
        "bitpack_schema": 3,
        "root": named("Stash"),
        "types": Vec::from_iter(pets.into_iter().chain(others)),
        "word_lists": {"Item": Vec::from_iter((0..10_000).map(|at| format!("item {at}")))},
    });
    SchemaFile::from_json(&file.to_string()).unwrap()
}
