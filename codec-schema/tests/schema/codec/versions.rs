//! JSON, codes and bytes of older versions.

use std::collections::BTreeSet;

use codec_core::{BitPack, ErrorKind};
use codec_schema::{Codec, SchemaFile};
use serde_json::json;

use crate::codec::codec_of;

#[derive(BitPack)]
#[bitpack(version = 3)]
struct Kart {
    #[bitpack(was(name = "hull"))]
    body: Body,
    tyre: Tyre,
    #[quantize(0.0..1.0, step = 0.5)]
    #[bitpack(since = 2, default = 0.4)]
    gloss: f32,
    #[bitpack(since = 3, default = Some(7))]
    hat: Option<u8>,
}

#[derive(BitPack)]
struct Body(u8, #[bitpack(since = 2, default = true)] bool);

#[derive(BitPack)]
enum Tyre {
    #[bitpack(was(name = "Slick"))]
    Soft {
        #[bitpack(since = 3, default = 2)]
        wear: u8,
    },
}

#[test]
fn json_of_an_older_version_encodes_with_defaults_and_former_names() {
    let (codec, old) = (codec_of::<Kart>(), json!({"hull": 5, "tyre": "Slick"}));
    let kart = Kart {
        body: Body(5, true),
        tyre: Tyre::Soft { wear: 2 },
        gloss: 0.4,
        hat: Some(7),
    };
    for version in 1..=3 {
        assert_eq!(
            codec.to_code_at_version(&old, version).unwrap(),
            codec_core::CodeFormat::default()
                .encode_at_version(&kart, version)
                .unwrap()
        );
    }
    assert_eq!(codec.to_bytes_at_version(&old, 1).unwrap(), [0x81, 0x02]);
}

#[test]
fn a_default_loads_as_it_is_written_even_between_two_levels() {
    assert_eq!(
        codec_of::<Kart>().from_bytes(&[0x81, 0x02]).unwrap(),
        json!({"body": [5, true], "tyre": {"Soft": {"wear": 2}}, "gloss": 0.4, "hat": 7})
    );
}

#[test]
fn keys_of_two_versions_that_load_as_one_are_refused() {
    #[derive(BitPack, Debug, PartialEq, Eq, PartialOrd, Ord)]
    #[bitpack(version = 2)]
    struct Badge;
    #[derive(BitPack, Debug)]
    struct Badges(#[bitpack(max_len = 3)] BTreeSet<Badge>);

    let bytes = (2_u16 | 1 << 2 | 2 << 9).to_le_bytes();
    for error in [
        codec_of::<Badges>().from_bytes(&bytes).unwrap_err(),
        Badges::from_bytes(&bytes).unwrap_err(),
    ] {
        assert_eq!((error.kind(), error.path()), (ErrorKind::Rejected, "[1]"));
    }
}

#[test]
fn hooks_and_migrations_are_named() {
    #[derive(BitPack)]
    #[bitpack(version = 2)]
    struct OldPet;
    #[derive(BitPack)]
    #[bitpack(version = 3, previous = OldPet)]
    struct Pet;
    impl From<OldPet> for Pet {
        fn from(_: OldPet) -> Self {
            Self
        }
    }
    #[derive(BitPack)]
    #[bitpack(validate = accept)]
    struct Player {
        pet: Pet,
    }
    fn accept(_: &Player) -> Result<(), String> {
        Ok(())
    }

    let codec = codec_of::<Player>();
    assert_eq!(
        codec.rust_only(),
        [
            "the `validate` hook of `Player` does not run, so values that Rust refuses will load",
            "the migration of `Pet` from versions 1 to 2 does not run, so such codes fail with `NeedsMigration`"
        ]
    );
    let error = codec.from_bytes(&[2]).unwrap_err();
    assert_eq!(
        (error.kind(), error.path()),
        (ErrorKind::NeedsMigration { found: 2 }, "pet")
    );
    assert!(codec_of::<Kart>().rust_only().is_empty());
}

#[test]
fn a_default_that_repeats_a_key_opens_but_makes_no_codec() {
    let file = json!({"bitpack_schema": 1, "root": {"type": "named", "name": "Kart"}, "types": [
        {"name": "Kart", "version": 2, "fields": [
            {"name": "flags", "since": 2, "default": [true, true],
             "layout": {"type": "set", "max_len": 2, "item": {"type": "bool"}}}
        ]}
    ]});
    let error = Codec::new(&SchemaFile::from_json(&file.to_string()).unwrap()).unwrap_err();
    assert!(
        error
            .to_string()
            .contains("field `flags`: `default`: [1]: two keys"),
        "{error}"
    );
}

#[test]
fn a_typed_default_may_lie_a_little_over_half_a_step_outside() {
    let file = |default: f64| {
        let levels = json!({"type": "quantized", "min": 0.0, "max": 10.0, "levels": 11});
        let field = json!({"name": "size", "since": 2, "default": default, "layout": levels});
        let pet = json!({"name": "Pet", "version": 2, "fields": [field]});
        let root = json!({"type": "named", "name": "Pet"});
        let text = json!({"bitpack_schema": 1, "root": root, "types": [pet]}).to_string();
        codec_schema::SchemaFile::from_json(&text)
    };
    assert!(file(10.59).is_ok() && file(-0.59).is_ok());
    assert!(file(10.61).is_err());
}
