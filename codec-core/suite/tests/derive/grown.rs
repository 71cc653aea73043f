//! Arrays that have grown: their data, their schema files and their locks.

use codec_core::{BitPack, ErrorKind};
use codec_schema::{Codec, SchemaFile};
use serde_json::json;

#[derive(BitPack)]
#[bitpack(version = 1)]
struct First(#[bits(4)] [u8; 2]);

#[derive(BitPack, Debug, PartialEq)]
#[bitpack(version = 3)]
struct Third<T: From<u8>>(
    #[bitpack(was(version = 1, len = 2, bits = 4, fill = T::from(9)), was(version = 2, len = 3))]
    [T; 4],
);

#[test]
fn older_data_loads_with_each_fill() {
    let (first, third) = (First([2, 1]), Third([2u8, 1, 9, 0]));
    let (bytes, code) = ([0x01, 0x09], first.to_code().unwrap());
    assert_eq!(first.to_bytes().unwrap(), bytes);
    assert_eq!(Third::from_bytes(&bytes).as_ref(), Ok(&third));
    assert_eq!(Third::from_code(&code).as_ref(), Ok(&third));
    assert_eq!(third.to_bytes_at_version(1).unwrap(), bytes);
    let error = Third([2u8, 1, 9, 1]).to_bytes_at_version(2).unwrap_err();
    assert_eq!(
        (error.kind(), error.path()),
        (ErrorKind::NotInVersion, "[3]")
    );

    let codec = Codec::new(&SchemaFile::of::<Third<u8>>().unwrap()).unwrap();
    assert_eq!(codec.from_code(&code).unwrap(), json!([2, 1, 9, 0]));
    assert_eq!(codec.to_bytes(&json!([2, 1])), third.to_bytes());
    assert!(codec.to_bytes(&json!([2])).is_err());
}

#[test]
fn the_schema_file_checks_and_locks_the_fill() {
    let third = SchemaFile::of::<Third<u8>>().unwrap();
    assert_eq!(third.check().unwrap(), [""; 0]);
    assert_eq!(third.breaks_since(&SchemaFile::of::<First>().unwrap()), []);
    let edited = |old, new| SchemaFile::from_json(&third.to_json().replace(old, new));
    let breaks = edited(r#""fill": 9"#, r#""fill": 8"#)
        .unwrap()
        .breaks_since(&third);
    assert!(
        breaks[0].to_string().contains("from 9 to 8 in version 1"),
        "{breaks:?}"
    );
    for (old, new, problem) in [
        (r#""fill": 9"#, r#""fill": 256"#, "`fill` is not a value"),
        (r#""length": 2"#, r#""length": 3"#, "`fill` is for"),
        (
            r#"schema": 2"#,
            r#"schema": 1"#,
            "set `bitpack_schema` to 2",
        ),
        (r#", "fill": 9"#, "", "with a `fill`"),
    ] {
        let error = edited(old, new).and_then(|it| it.check()).unwrap_err();
        assert!(error.to_string().contains(problem), "{error}");
    }
}
