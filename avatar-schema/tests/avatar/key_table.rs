//! Key tables as another crate declares and uses them.

use avatar_schema::{BodyBlends, Document, JsonErrorKind, KeyTable, key_table};
use codec_core::BitPack;

key_table! {
    #[bitpack(version = 1)]
    struct FaceV1 {
        0 => jaw: "Jaw",
        1 => brow: "Brow",
    }
}

key_table! {
    /// `FaceV1` with one key renamed twice and one added.
    #[bitpack(version = 2)]
    struct Face {
        0 => jaw: "Jaw",
        /// Raises both brows.
        1 => brow: "BrowHeight" was "Brow" was "Eyebrow",
        2 => cheeks: "Cheeks" since 2,
    }
}

#[test]
fn the_avatars_keys_are_in_their_released_slots() {
    let keys: Vec<_> = BodyBlends::KEYS
        .iter()
        .map(|key| (key.slot, key.name))
        .collect();
    assert_eq!(
        keys,
        [
            (0, "Belly"),
            (1, "Chest"),
            (2, "Waist"),
            (3, "Thigh"),
            (4, "Butt")
        ]
    );
}

#[test]
fn a_key_is_found_by_any_of_its_names() {
    for name in ["BrowHeight", "brow_height", "Brow", "EYEBROW"] {
        let key = Face::key(name).unwrap();
        assert_eq!((key.slot, key.name, key.since), (1, "BrowHeight", 1));
        assert_eq!(key.former_names, ["Brow", "Eyebrow"]);
    }
    assert_eq!(Face::key("Cheeks").unwrap().since, 2);
    for name in ["", "_", "Bro", "Brows"] {
        assert_eq!(Face::key(name), None);
    }
}

#[test]
fn weights_are_reached_by_name() {
    let mut face = Face::default();
    *face.get_mut("Cheeks").unwrap() = 0.75;
    assert_eq!(
        (face.cheeks, face.get("cheeks"), face.get("Ears")),
        (0.75, Some(0.75), None)
    );
    assert_eq!(
        face.pairs().collect::<Vec<_>>(),
        [("Jaw", 0.0), ("BrowHeight", 0.0), ("Cheeks", 0.75)]
    );
}

#[test]
fn copying_from_an_asset_reports_unknown_names() {
    let mut face = Face {
        jaw: 0.125,
        ..Face::default()
    };
    let unknown = face.copy_from_asset(&[("Cheeks", 1.0), ("Ears", 0.25), ("Brow", 0.5)]);
    assert_eq!(
        face,
        Face {
            jaw: 0.125,
            brow: 0.5,
            cheeks: 1.0
        }
    );
    assert_eq!(unknown, ["Ears"]);
}

#[test]
fn copying_to_an_asset_leaves_and_reports_unknown_names() {
    let face = Face {
        jaw: 0.125,
        brow: 0.5,
        cheeks: 1.0,
    };
    let mut asset = ["Brow", "Ears", "Jaw"].map(|name| (name.to_owned(), 0.25));
    assert_eq!(face.copy_to_asset(&mut asset), ["Ears"]);
    assert_eq!(asset.map(|(_, weight)| weight), [0.5, 0.25, 0.125]);
}

#[test]
fn the_present_name_wins_when_an_asset_has_two_for_a_key() {
    let mut face = Face::default();
    assert_eq!(
        face.copy_from_asset(&[("Brow", 0.25), ("BrowHeight", 0.5)]),
        ["Brow"]
    );
    assert_eq!(face.brow, 0.5);
}

#[test]
fn json_reads_former_names_and_writes_present_ones() {
    let document = Document::<Face>::from_json(r#"{"Ears": 2.5, "Brow": 0.5}"#).unwrap();
    let expected =
        "{\n  \"Jaw\": 0.0,\n  \"BrowHeight\": 0.5,\n  \"Cheeks\": 0.0,\n  \"Ears\": 2.5\n}";
    assert_eq!(document.to_json().unwrap(), expected);
    assert_eq!(
        document.complete().unwrap_err().to_string(),
        r#"a code has no slot for "Ears""#
    );

    let both = Document::<Face>::from_json(r#"{"Brow": 0.5, "BrowHeight": 1}"#).unwrap_err();
    assert_eq!(
        (both.kind(), both.path()),
        (JsonErrorKind::RepeatedKey, "BrowHeight")
    );
}

#[test]
fn json_carries_newer_keys_through_an_older_build() {
    let face = Face {
        jaw: 0.1,
        brow: 0.0,
        cheeks: 0.3,
    };
    let mut old = Document::<FaceV1>::from_json(r#"{"Jaw": 0.9, "Cheeks": 0.3}"#).unwrap();
    old.known_mut().jaw = 0.1;
    let new = Document::<Face>::from_json(old.to_json().unwrap()).unwrap();
    assert_eq!(new.complete().unwrap(), &face);
}

#[test]
fn slots_are_the_wire_order() {
    // 7 bits each: version 2, then levels 127, 0 and 127.
    let face = Face {
        jaw: 1.0,
        brow: 0.0,
        cheeks: 1.0,
    };
    assert_eq!(face.to_bytes().unwrap(), [0x82, 0x3F, 0xE0, 0x0F]);
}

#[test]
fn old_bytes_and_codes_survive_a_rename_and_a_new_key() {
    let old = FaceV1 {
        jaw: 0.0,
        brow: 1.0,
    };
    let expected = Face {
        jaw: 0.0,
        brow: 1.0,
        cheeks: 0.0,
    };
    assert_eq!(old.to_bytes().unwrap(), [0x01, 0xC0, 0x1F]);
    assert_eq!(Face::from_bytes(&[0x01, 0xC0, 0x1F]).unwrap(), expected);
    assert_eq!(Face::from_code(&old.to_code().unwrap()).unwrap(), expected);
}

#[test]
fn a_new_key_follows_the_version_of_the_type_around_it() {
    key_table! {
        struct Tail {
            0 => length: "Length",
            1 => curl: "Curl" since 2,
        }
    }

    #[derive(BitPack, Debug, PartialEq)]
    #[bitpack(version = 2)]
    struct Fox {
        tail: Tail,
    }

    let tail = Tail {
        length: 1.0,
        curl: 0.0,
    };
    assert_eq!(Fox::from_bytes(&[0x81, 0x3F]).unwrap(), Fox { tail });
    assert_eq!(Fox { tail }.to_bytes().unwrap(), [0x82, 0x3F, 0x00]);
}

#[test]
fn errors_and_explanations_use_the_keys_name() {
    let too_heavy = Face {
        brow: 2.0,
        ..Face::default()
    };
    assert_eq!(too_heavy.to_bytes().unwrap_err().path(), "BrowHeight");

    let format = codec_core::CodeFormat::new(codec_core::Alphabet::BASE36);
    let code = format.encode(&Face::default()).unwrap();
    let table = format.explain::<Face>(&code).unwrap().to_string();
    assert!(
        Face::KEYS.iter().all(|key| table.contains(key.name)),
        "{table}"
    );
}

#[test]
fn was_and_since_come_in_any_order() {
    key_table! {
        #[bitpack(version = 2)]
        struct Ears {
            0 => size: "Size",
            1 => tilt: "Tilt" was "Lean" since 2,
            2 => tip: "Tip" since 2 was "Point",
            3 => lobe: "Lobe" was "Flap" since 2 was "Drop",
        }
    }

    let keys = Vec::from_iter(Ears::KEYS.iter().map(|key| (key.since, key.former_names)));
    let expected: [(u8, &[&str]); 4] = [
        (1, &[]),
        (2, &["Lean"]),
        (2, &["Point"]),
        (2, &["Flap", "Drop"]),
    ];
    assert_eq!(keys, expected);
    let stored = Ears::SCHEMA.fields().iter();
    assert_eq!(
        Vec::from_iter(stored.map(|it| (it.since, it.former_names))),
        expected
    );
}

#[test]
fn a_weight_on_unitys_scale_is_told_to_divide() {
    let mut face = Face::default();
    assert!(face.copy_from_asset(&[("Jaw", 55.0)]).is_empty());
    let expected =
        "Jaw: 55.0 is outside 0.0..=1.0; divide a percentage, such as a Unity weight, by 100";
    assert_eq!(face.to_bytes().unwrap_err().to_string(), expected);
    assert_eq!(face.to_code().unwrap_err().to_string(), expected);
}
