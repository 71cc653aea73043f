//! The text of a schema file, and its table.

use codec_core::BitPack;
use codec_schema::{ErrorKind, SchemaFile};

use crate::lock::everything::Garage;

#[test]
fn every_kind_of_field_is_written_like_this() {
    let schema = SchemaFile::of::<Garage>().unwrap();
    let text = include_str!("everything.schema.json").replace('\r', "");
    assert_eq!(schema.to_json(), text);
    assert_eq!(SchemaFile::from_json(&text).unwrap(), schema);
    assert_eq!(schema.breaks_since(&schema), []);
    assert_eq!(schema.check(), Ok(Vec::new()));
}

#[test]
fn the_table_lists_every_kind_of_field() {
    let schema = SchemaFile::of::<Garage>().unwrap();
    let table = schema.table(3).unwrap();
    assert_eq!(
        table,
        include_str!("everything.table.txt").replace('\r', "")
    );
    let size = format!(
        "At most {} bits ({} bytes)\n",
        Garage::MAX_BITS,
        Garage::MAX_BYTES
    );
    assert!(table.ends_with(&size), "{size}");
}

#[test]
fn the_table_of_an_older_version_has_its_layout() {
    let schema = SchemaFile::of::<Garage>().unwrap();
    assert_eq!(
        schema.table(1).unwrap(),
        "\
Garage, version 1 of 3: kind 7, most significant bit first, no model

Field      Bits  Values
(version)     7  1
(value)       8  0..=255

At most 15 bits (2 bytes)
"
    );
    for version in [0, 4] {
        assert_eq!(
            schema.table(version).unwrap_err().kind(),
            ErrorKind::NoSuchVersion
        );
    }
}

#[test]
fn numbers_are_strings_from_2_to_the_53() {
    let release = release! {
        struct Kart {
            #[range(-9_007_199_254_740_991..=9_007_199_254_740_991)]
            safe: i64,
            #[range(-9_007_199_254_740_992..=9_007_199_254_740_992)]
            beyond: i64,
        }
    };
    let json = release.schema().to_json();
    assert!(
        json.contains(r#""min": -9007199254740991, "max": 9007199254740991}"#),
        "{json}"
    );
    assert!(
        json.contains(r#""min": "-9007199254740992", "max": "9007199254740992"}"#),
        "{json}"
    );
}

#[test]
fn the_root_need_not_be_a_struct() {
    let schema = SchemaFile::of::<(bool, Option<i128>)>().unwrap();
    assert_eq!(SchemaFile::from_json(&schema.to_json()).unwrap(), schema);
    let breaks = SchemaFile::of::<bool>().unwrap().breaks_since(&schema);
    let message = breaks[0].to_string();
    assert!(
        message.starts_with("the value went from a tuple of 2 to a bool"),
        "{message}"
    );
}

#[test]
fn a_default_that_cannot_be_stored_is_an_error() {
    #[derive(BitPack)]
    #[bitpack(version = 2)]
    struct Kart {
        #[bitpack(since = 2, max_len = 2, default = "long".into())]
        driver: String,
    }

    let error = SchemaFile::of::<Kart>().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::InvalidType);
    let expected = "cannot export `Kart`: the default of `driver` cannot be stored: 4 bytes";
    assert!(error.to_string().starts_with(expected), "{error}");
}
