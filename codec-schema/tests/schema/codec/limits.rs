//! A small input never makes a huge value.

use codec_core::{BitPack, ErrorKind};
use codec_schema::{Codec, SchemaFile};
use serde_json::{Value, json};

fn codec(root: Value, types: Value) -> Result<Codec, codec_schema::Error> {
    let file = json!({"bitpack_schema": 1, "root": root, "types": types});
    Codec::new(&SchemaFile::from_json(&file.to_string())?)
}

fn array(length: u32, item: Value) -> Value {
    json!({"type": "array", "length": length, "item": item})
}

#[test]
fn arrays_that_take_no_bits() {
    let (code, seven) = (
        ().to_code().unwrap(),
        json!({"type": "integer", "min": 7, "max": 7}),
    );
    let few = codec(array(3, seven.clone()), json!([])).unwrap();
    assert_eq!(few.from_code(&code).unwrap(), json!([7, 7, 7]));
    for item in [seven, json!({"type": "tuple", "items": []})] {
        let billions = codec(array(u32::MAX, array(u32::MAX, item)), json!([])).unwrap();
        assert_eq!(
            billions.from_bytes(&[]).unwrap_err().kind(),
            ErrorKind::TooManyElements
        );
        assert!(billions.from_code(&code).is_err() && billions.explain(&code).is_err());
    }
}

#[test]
fn a_large_default_in_every_element() {
    let types = json!([{"name": "Row", "version": 2, "fields": [
        {"name": "text", "since": 2, "default": "x".repeat(100_000), "layout": {"type": "string", "max_len": 100_000}}
    ]}]);
    let rows = json!({"type": "list", "max_len": 255, "item": {"type": "named", "name": "Row"}});
    let codec = codec(rows, types).unwrap();
    assert_eq!(
        codec.from_bytes(&[1, 1]).unwrap()[0]["text"]
            .as_str()
            .unwrap()
            .len(),
        100_000
    );
    let ones_of_seven_bits = [0x81, 0x40, 0x20, 0x10, 0x08, 0x04, 0x02];
    let loaded = codec.from_bytes(&[&[8], &ones_of_seven_bits[..]].concat());
    assert_eq!(loaded.unwrap_err().kind(), ErrorKind::TooManyElements);
    let saved = codec.to_bytes(&json!(vec![json!({}); 8]));
    assert_eq!(saved.unwrap_err().kind(), ErrorKind::TooManyElements);
}

#[test]
fn a_large_input_may_hold_a_large_value() {
    let codec = codec(array(600_000, json!({"type": "bool"})), json!([])).unwrap();
    let bytes = vec![0xFF; 75_000];
    assert_eq!(
        codec.to_bytes(&codec.from_bytes(&bytes).unwrap()).unwrap(),
        bytes
    );
}

#[test]
fn a_short_file_that_describes_trillions_of_fields() {
    let named = |depth: usize| json!({"type": "named", "name": format!("T{depth}")});
    let types = (0..40_usize).map(|depth| {
        let inner = depth.checked_sub(1).map_or(json!({"type": "bool"}), named);
        let fields = ["a", "b"].map(|name| json!({"name": name, "layout": inner}));
        json!({"name": format!("T{depth}"), "fields": fields})
    });
    let error = codec(named(39), types.collect()).unwrap_err();
    assert_eq!(error.kind(), codec_schema::ErrorKind::TooLarge);
}
