//! `varint` and `wrap` in a schema file: its format, its checks and its table.

use codec_schema::{Codec, SchemaFile};
use serde_json::{Value, json};

fn text(format: u8, root: &Value) -> String {
    json!({"bitpack_schema": format, "root": root}).to_string()
}

fn varint() -> Value {
    json!({"type": "integer", "min": -1000, "max": 1000, "varint": true})
}

fn wrap() -> Value {
    json!({"type": "quantized", "min": 0, "max": 360, "levels": 4, "wrap": true})
}

fn refusal(text: &str) -> String {
    let checked = SchemaFile::from_json(text).and_then(|file| file.check());
    checked.unwrap_err().to_string()
}

#[test]
fn either_needs_format_2_with_or_without_a_model() {
    for (key, item) in [("varint", varint()), ("wrap", wrap())] {
        let root = json!({"type": "option", "item": item});
        let problem = refusal(&text(1, &root));
        assert!(
            problem.contains(&format!("`{key}`; set `bitpack_schema` to 2")),
            "{problem}"
        );
        let spliced = codec_schema::engine::with_model(&text(2, &root), 1, None).unwrap();
        let file = SchemaFile::from_json(&spliced).unwrap();
        assert!(file.to_json().contains("\"bitpack_schema\": 2"));
    }
}

#[test]
fn a_hand_written_file_gives_bytes_and_a_table() {
    let root = json!({"type": "tuple", "items": [varint(), wrap()]});
    let file = SchemaFile::from_json(&text(2, &root)).unwrap();
    let codec = Codec::new(&file).unwrap();
    assert_eq!(codec.to_bytes(&json!([-1, -90])).unwrap(), [0b111_1101]);
    assert_eq!(codec.from_bytes(&[0b111_1101]).unwrap(), json!([-1, 270.0]));
    let table = file.table(1).unwrap();
    assert!(
        table.contains("14  a varint in -1000..=1000, with fewer bits near 0"),
        "{table}"
    );
    assert!(
        table.contains(" 2  4 wrapping levels in 0.0..=360.0"),
        "{table}"
    );
}

#[test]
fn each_misuse_says_what_to_write() {
    let with = |mut layout: Value, key: &str| {
        layout[key] = json!(true);
        layout
    };
    let character = json!({"type": "integer", "rust": "char", "min": 0, "max": 99});
    let centred = json!({"type": "integer", "min": -8, "max": 7, "varint": true});
    let list = json!({"type": "list", "max_len": 3, "item": varint()});
    for (root, advice) in [
        (with(wrap(), "clamp"), "remove one"),
        (
            with(character, "varint"),
            "a `char` is not one; remove `varint`",
        ),
        (with(centred, "twos_complement"), "remove `twos_complement`"),
        (with(list, "unordered"), "integers without `varint`"),
        (with(varint(), "wrap"), "unknown field `wrap`"),
    ] {
        let problem = refusal(&text(2, &root));
        assert!(problem.contains(advice), "{problem}");
    }
}
