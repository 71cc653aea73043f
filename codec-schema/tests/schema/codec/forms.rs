//! Words, removed fields and the other forms of JSON, each against the older shape that spells it.

use codec_core::ErrorKind;
use codec_schema::{Codec, SchemaFile};
use serde_json::{Value, json};

/// A file whose type is at version 2 and has `fields`, after the other `types`.
fn file(mut types: Vec<Value>, fields: Value) -> Result<SchemaFile, String> {
    types.push(json!({"name": "Save", "version": 2, "fields": fields}));
    let file = json!({
        "bitpack_schema": 3,
        "root": {"type": "named", "name": "Save"},
        "types": types,
        "word_lists": {"Item": ["Sword", "", "A long bow"]},
    });
    SchemaFile::from_json(&file.to_string()).map_err(|error| error.to_string())
}

fn codec(types: Vec<Value>, fields: Value) -> Codec {
    Codec::new(&file(types, fields).unwrap()).unwrap()
}

fn field(layout: Value) -> Value {
    json!([{"name": "x", "layout": layout}])
}

fn item() -> Value {
    json!({"type": "string", "max_len": 7, "words": "Item"})
}

fn small() -> Value {
    json!({"type": "integer", "min": 0, "max": 7})
}

fn option(item: Value) -> Value {
    json!({"type": "option", "item": item})
}

fn named(name: &str) -> Value {
    json!({"type": "named", "name": name})
}

#[test]
fn words_are_an_enum_whose_first_variant_holds_other_text() {
    let words = codec(vec![], field(item()));
    let other = json!({"name": "Other", "fields": field(json!({"type": "string", "max_len": 7}))});
    let variants = json!([other, {"name": "A"}, {"name": "B"}, {"name": "C"}]);
    let spelled = codec(
        vec![json!({"name": "E", "variants": variants})],
        field(named("E")),
    );
    // Seven bits of version, two of tag, and then three of length before other text.
    for (text, variant, bytes) in [
        ("Sword", json!("A"), &[0x82, 0x00][..]),
        ("", json!("B"), &[0x02, 0x01]),
        ("A long bow", json!("C"), &[0x82, 0x01]),
        ("A", json!({"Other": {"x": "A"}}), &[0x02, 0x12, 0x04]),
    ] {
        let (value, code) = (
            json!({"x": text}),
            spelled.to_code(&json!({"x": variant})).unwrap(),
        );
        assert_eq!(words.to_bytes(&value).unwrap(), bytes, "{text}");
        assert_eq!(words.to_code(&value).unwrap(), code);
        assert_eq!(words.from_code(&code).unwrap(), value);
        let rows = words.explain(&code).unwrap().to_string();
        assert!(
            rows.contains(&format!("{text:?}")) && !rows.contains("(text)"),
            "{rows}"
        );
    }
    let twice = spelled
        .to_bytes(&json!({"x": {"Other": {"x": "Sword"}}}))
        .unwrap();
    assert_eq!(
        words.from_bytes(&twice).unwrap_err().kind(),
        ErrorKind::InvalidValue
    );
    let long = words.to_bytes(&json!({"x": "A long axe"})).unwrap_err();
    assert_eq!(
        (long.kind(), long.path()),
        (ErrorKind::TooManyElements, "x")
    );
}

#[test]
fn an_appended_word_is_other_text_in_the_version_before() {
    let mut older = item();
    older["word_count"] = json!(1);
    let was = json!([{"version": 1, "layout": older}]);
    let words = codec(vec![], json!([{"name": "x", "layout": item(), "was": was}]));
    let bytes = words.to_bytes_at_version(&json!({"x": ""}), 1).unwrap();
    assert_eq!(bytes, [0x01, 0x00]);
    assert_eq!(words.from_bytes(&bytes).unwrap(), json!({"x": ""}));
}

#[test]
fn a_removed_field_is_read_and_dropped() {
    let fields = |hat: Value| json!([hat, {"name": "x", "layout": small()}]);
    let saves = codec(
        vec![],
        fields(json!({"name": "hat", "until": 1, "layout": small()})),
    );
    let (old, new) = (json!({"hat": 5, "x": 3}), json!({"x": 3}));
    assert_eq!(saves.to_bytes_at_version(&old, 1).unwrap(), [0x81, 0x0E]);
    assert_eq!(saves.from_bytes(&[0x81, 0x0E]).unwrap(), new);
    assert_eq!(saves.to_bytes(&old).unwrap(), [0x82, 0x01]);
    assert_eq!(saves.to_bytes(&new).unwrap(), [0x82, 0x01]);
    let lacking = saves.to_bytes_at_version(&new, 1).unwrap_err();
    assert_eq!(
        (lacking.kind(), lacking.path()),
        (ErrorKind::NotInVersion, "hat")
    );

    let hat = json!({"name": "hat", "until": 1, "default": 5, "layout": small()});
    let bytes = codec(vec![], fields(hat)).to_bytes_at_version(&new, 1);
    assert_eq!(bytes.unwrap(), [0x81, 0x0E]);
}

#[test]
fn keys_that_differ_only_in_a_removed_field_are_refused() {
    let key = json!({"name": "Key", "fields": [
        {"name": "hat", "until": 1, "layout": small()}, {"name": "n", "layout": small()},
    ]});
    let set = codec(
        vec![key],
        field(json!({"type": "set", "max_len": 3, "item": named("Key")})),
    );
    let old = json!({"x": [{"hat": 1, "n": 0}, {"hat": 2, "n": 0}]});
    let code = set.to_code_at_version(&old, 1).unwrap();
    assert_eq!(
        set.from_code(&code).unwrap_err().kind(),
        ErrorKind::Rejected
    );
}

#[test]
fn other_forms_of_json_change_no_code() {
    let part = |tag_key: Value| {
        let spike = json!({"name": "spike", "fields": field(small())});
        vec![json!({"name": "Part", "tag_key": tag_key, "variants": [{"name": "goal"}, spike]})]
    };
    let fields = |is_new: bool| {
        json!([
            {"name": "a", "optional": is_new, "layout": option(option(small()))},
            {"name": "b", "layout": {"type": "map", "max_len": 3, "object": is_new, "key": small(), "value": named("Part")}},
        ])
    };
    let (new, old) = (
        codec(part(json!("type")), fields(true)),
        codec(part(Value::Null), fields(false)),
    );
    for (text, spelled) in [
        (r#"{"b":{}}"#, json!({"a": null, "b": []})),
        (
            r#"{"a":null,"b":{"7":{"type":"goal"}}}"#,
            json!({"a": [null], "b": [[7, "goal"]]}),
        ),
        (
            r#"{"a":2,"b":{"1":{"type":"spike","x":4}}}"#,
            json!({"a": [2], "b": [[1, {"spike": {"x": 4}}]]}),
        ),
    ] {
        let code = old.to_code(&spelled).unwrap();
        assert_eq!(new.to_code(&text.parse().unwrap()).unwrap(), code);
        assert_eq!(new.code_to_json(&code).unwrap(), text);
        assert!(new.to_code(&json!({"b": spelled["b"]})).is_ok());
    }
    for (value, message) in [
        (
            json!({"b": {"1": {"type": "spik"}}}),
            r#"did you mean "spike"?"#,
        ),
        (
            json!({"b": {"1": {"x": 1}}}),
            r#"an object whose "type" is one of "goal", "spike""#,
        ),
        (
            json!({"b": {"1": {"type": "goal", "x": 1}}}),
            r#"there is no field "x""#,
        ),
        (json!({"b": {"8": "goal"}}), "b.8"),
    ] {
        let error = new.to_code(&value).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn null_does_not_pass_for_an_absent_key() {
    let fields = json!([{"name": "x", "optional": true, "layout": option(small())}]);
    let error = codec(vec![], fields)
        .to_code(&json!({"x": null}))
        .unwrap_err();
    assert!(
        error.to_string().ends_with("found null; leave the key out"),
        "{error}"
    );
}

#[test]
fn mistakes_in_the_file_are_named() {
    let text = |more: Value| {
        let mut layout = json!({"type": "string", "max_len": 7});
        (layout.as_object_mut().unwrap()).extend(more.as_object().unwrap().clone());
        field(layout)
    };
    let tagged = |fields| {
        vec![json!({"name": "E", "tag_key": "x", "variants": [{"name": "A", "fields": fields}]})]
    };
    let holds = |name, inner| json!({"name": name, "fields": field(option(named(inner)))});
    let by_flags = json!({"type": "map", "max_len": 1, "object": true, "key": {"type": "bool"}, "value": small()});
    for (types, fields, message) in [
        (
            vec![],
            text(json!({"words": ["a", "b", "a"]})),
            r#""a" is listed twice"#,
        ),
        (
            vec![],
            text(json!({"words": "Items"})),
            "has no list `Items`",
        ),
        (
            vec![],
            text(json!({"words": ["a"], "word_count": 2})),
            "the list has only 1",
        ),
        (
            vec![],
            text(json!({"word_count": 2})),
            "`word_count` needs `words`",
        ),
        (
            vec![],
            json!([{"name": "x", "until": 2, "layout": small()}]),
            "raise it to 3",
        ),
        (
            vec![],
            json!([{"name": "x", "until": 0, "layout": small()}]),
            "the last version that has",
        ),
        (
            vec![],
            json!([{"name": "0", "until": 1, "layout": small()}]),
            "need fields with names",
        ),
        (
            vec![],
            json!([{"name": "x", "optional": true, "layout": small()}]),
            "of the type `option`",
        ),
        (
            vec![],
            field(by_flags),
            "must be a string, an integer or an enum",
        ),
        (
            tagged(field(small())),
            json!([]),
            "a field has the same name",
        ),
        (
            tagged(json!([{"name": "0", "layout": small()}])),
            json!([]),
            "its fields need names",
        ),
        (vec![], field(option(named("Save"))), "`Save` holds itself"),
        (
            vec![holds("A", "B"), holds("B", "A")],
            json!([]),
            "`B` holds itself",
        ),
    ] {
        let error = file(types, fields).unwrap_err();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn only_a_file_that_needs_the_third_format_has_it() {
    let text = |format: u8, words: &str| {
        let root = format!(r#"{{"type": "string", "max_len": 1{words}}}"#);
        SchemaFile::from_json(&format!(
            r#"{{"bitpack_schema": {format}, "root": {root}}}"#
        ))
    };
    let error = text(2, r#", "words": []"#).unwrap_err().to_string();
    assert!(
        error.ends_with("it has `words`; set `bitpack_schema` to 3"),
        "{error}"
    );
    assert!(
        text(3, "")
            .unwrap()
            .to_json()
            .contains(r#""bitpack_schema": 1"#)
    );
}

#[test]
fn a_key_that_would_come_back_in_another_spelling_is_refused() {
    let map = |object: bool| {
        let key = json!({"type": "integer", "rust": "i64", "min": -7, "max": 7});
        let map =
            json!({"type": "map", "max_len": 3, "object": object, "key": key, "value": small()});
        codec(vec![], field(map))
    };
    let (object, pairs) = (map(true), map(false));
    for key in ["007", "+7", " 7", "-0", "\"7\""] {
        let value = json!({"x": {key: 1}});
        let error = object.to_code(&value).unwrap_err().to_string();
        assert!(error.contains("a key in plain digits"), "{error}");
        assert!(pairs.to_code(&value).is_ok());
    }
    let value = json!({"x": {"-7": 1, "0": 2, "7": 3}});
    assert_eq!(
        object.from_code(&object.to_code(&value).unwrap()).unwrap(),
        value
    );
}

#[test]
fn older_data_loads_in_the_newest_form() {
    let map = |max_len: u8, object: bool| json!({"type": "map", "max_len": max_len, "object": object, "key": small(), "value": small()});
    let was = json!([{"version": 1, "layout": map(1, false)}]);
    let saves = codec(
        vec![],
        json!([{"name": "x", "layout": map(3, true), "was": was}]),
    );
    assert_eq!(
        saves.from_bytes(&[0x81, 0x15]).unwrap(),
        json!({"x": {"5": 2}})
    );
}

#[test]
fn an_optional_array_grows() {
    let array =
        |length: u8| option(json!({"type": "array", "length": length, "item": option(small())}));
    let was = json!([{"version": 1, "layout": array(1), "fill": {"some": 4}}]);
    let saves = codec(
        vec![],
        json!([{"name": "x", "optional": true, "layout": array(2), "was": was}]),
    );
    let (old, new) = (json!({"x": [null]}), json!({"x": [null, 4]}));
    assert_eq!(saves.to_bytes_at_version(&new, 1).unwrap(), [0x81, 0x00]);
    assert_eq!(saves.from_bytes(&[0x81, 0x00]).unwrap(), new);
    assert_eq!(saves.to_bytes(&old).unwrap(), saves.to_bytes(&new).unwrap());
    assert_eq!(saves.from_bytes(&[0x01]).unwrap(), json!({}));
}
