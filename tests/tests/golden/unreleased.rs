//! The files in `tests/unreleased`, whose formats can change until they are released.

use avatar_schema::{Avatar, AvatarDocument};
use codec_core::BitPack;
use codec_schema::{Codec, SchemaFile};
use serde_json::Value;

/// Words, a removed field and each form of JSON. Version 2 inherits the learned model of version 1.
#[test]
fn gear_keeps_its_codes_in_both_versions() {
    let file = SchemaFile::from_json(include_str!("../../unreleased/gear.schema.json"));
    let codec = Codec::new(&file.unwrap()).unwrap();
    let values = include_str!("../../unreleased/gear.jsonl");
    for (version, codes, count) in [
        (1, include_str!("../../unreleased/gear-version-1.codes"), 3),
        (2, include_str!("../../unreleased/gear.codes"), 4),
    ] {
        assert_eq!(codes.lines().count(), count);
        for (code, json) in codes.lines().zip(values.lines()) {
            let value: Value = json.parse().unwrap();
            assert_eq!(codec.from_code(code).unwrap(), value);
            assert_eq!(codec.to_code_at_version(&value, version).unwrap(), code);
        }
    }
}

#[test]
fn the_avatar_keeps_its_code_of_version_3() {
    let document = AvatarDocument::from_json(include_str!("../../../avatar-schema/sample.json"));
    let code = include_str!("../../unreleased/avatar.codes").trim();
    assert_eq!(
        document.unwrap().complete().unwrap().to_code().unwrap(),
        code
    );
    assert_eq!(Avatar::from_code(code).unwrap().to_code().unwrap(), code);
}
