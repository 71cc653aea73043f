//! The forms that a value is written in, and the others that it is read from.

use std::collections::BTreeMap;

use codec_core::{Alphabet, BitPack, CodeFormat};
use codec_schema::engine::{choices_of, newest_plan};
use serde::Serialize;
use serde_json::{Value, json};

use crate::codec::codec_of;

#[test]
fn the_codes_and_bytes_that_the_docs_give() {
    #[derive(BitPack)]
    struct Level {
        seed: u32,
    }
    #[derive(BitPack)]
    struct Wheel(#[bits(3)] u8, bool, #[bits(10)] i16);
    #[derive(BitPack)]
    #[bitpack(msb_first)]
    struct Network(Wheel);

    let spoken = CodeFormat::new(Alphabet::CROCKFORD).with_groups(3);
    let (codec, level) = (
        codec_of::<Level>().with_format(spoken),
        json!({"seed": 2024}),
    );
    assert_eq!(codec.to_code(&level).unwrap(), "400-00Z-M4P");
    assert_eq!(codec.from_code("`4oo ooz m4p`").unwrap(), level);

    let wheel = json!([0b110, true, -3]);
    for (codec, bytes) in [
        (codec_of::<Wheel>(), [0xDE, 0x3F]),
        (codec_of::<Network>(), [0xDF, 0xF4]),
    ] {
        assert_eq!(codec.to_bytes(&wheel).unwrap(), bytes);
        assert_eq!(codec.from_bytes(&bytes).unwrap(), wheel);
    }
}

#[test]
fn a_plain_struct_is_printed_as_serde_prints_it() {
    #[derive(BitPack, Serialize)]
    struct Kart {
        wear: f32,
        seed: u64,
        #[bitpack(max_len = 9)]
        driver: String,
        #[quantize(0.0..1.0, step = 0.1)]
        boost: [f32; 2],
        hat: Option<char>,
    }
    let kart = Kart {
        wear: 0.1,
        seed: u64::MAX,
        driver: "Zoë\n".into(),
        boost: [0.3, 1.0],
        hat: Some('é'),
    };
    let text = codec_of::<Kart>()
        .code_to_json(&kart.to_code().unwrap())
        .unwrap();
    assert_eq!(
        text,
        r#"{"wear":0.1,"seed":18446744073709551615,"driver":"Zoë\n","boost":[0.3,1.0],"hat":"é"}"#
    );
    assert_eq!(text, serde_json::to_string(&kart).unwrap());
}

#[test]
fn what_serde_writes_is_read() {
    #[derive(BitPack, Serialize, PartialEq, Eq, PartialOrd, Ord)]
    enum Tyre {
        Soft,
        Bare(),
        Plain {},
        Wet(bool),
        Mixed(u8, i8),
        Studded { studs: u8 },
    }
    #[derive(BitPack, Serialize, PartialEq, Eq, PartialOrd, Ord)]
    struct Id(i16);
    #[derive(BitPack, Serialize)]
    struct Marker;
    #[derive(BitPack, Serialize)]
    struct Garage {
        tyres: [Tyre; 6],
        #[bitpack(max_len = 4)]
        maps: Maps,
        twice: Option<Option<u8>>,
        #[serde(skip_serializing_if = "Option::is_none")]
        hat: Option<u8>,
        nothing: ((), Marker),
    }
    type Maps = (
        BTreeMap<Id, u8>,
        BTreeMap<String, u8>,
        BTreeMap<bool, u8>,
        BTreeMap<Tyre, u8>,
        BTreeMap<u128, u8>,
        BTreeMap<char, u8>,
    );
    let garage = Garage {
        tyres: [
            Tyre::Soft,
            Tyre::Bare(),
            Tyre::Plain {},
            Tyre::Wet(true),
            Tyre::Mixed(1, -1),
            Tyre::Studded { studs: 9 },
        ],
        maps: (
            [(Id(-2), 1), (Id(9), 2), (Id(10), 3)].into(),
            [("10".into(), 1), ("9".into(), 2)].into(),
            [(true, 1)].into(),
            [(Tyre::Soft, 1)].into(),
            [(u128::MAX - 1, 1)].into(),
            [('7', 1)].into(),
        ),
        twice: Some(Some(4)),
        hat: None,
        nothing: ((), Marker),
    };
    let json = serde_json::to_string(&garage).unwrap().parse().unwrap();
    assert_eq!(codec_of::<Garage>().to_bytes(&json), garage.to_bytes());
}

/// Asserts that `value` is written as `json`, and read from it and from each of `others`.
#[track_caller]
fn spelled<T: BitPack>(value: T, json: Value, others: &[Value]) {
    let (codec, bytes) = (codec_of::<T>(), value.to_bytes().unwrap());
    assert_eq!(codec.from_bytes(&bytes).unwrap(), json);
    for json in [&json].into_iter().chain(others) {
        assert_eq!(codec.to_bytes(json).unwrap(), bytes, "{json}");
    }
}

#[test]
fn what_json_has_no_form_for() {
    spelled(3_u8, json!(3), &[json!(3.0)]);
    spelled(i64::MIN, json!(i64::MIN), &[json!("-9223372036854775808")]);
    spelled(1_u128 << 64, json!("18446744073709551616"), &[]);
    spelled(f32::NAN, json!("NaN"), &[json!("0x7fc00000")]);
    spelled(f32::from_bits(0x7F80_0001), json!("0x7f800001"), &[]);
    spelled(f64::NEG_INFINITY, json!("-Infinity"), &[]);
    spelled(-0.0_f32, json!(-0.0), &[]);
    spelled(Some(None::<u8>), json!([null]), &[]);
    spelled(Some(Some([7_u8])), json!([[7]]), &[]);
}

#[test]
fn a_values_choices_follow_the_newest_plan() {
    #[derive(BitPack)]
    #[bitpack(version = 3)]
    struct Kart {
        #[range(1..=99)]
        number: u8,
        hat: Option<bool>,
    }
    let codec = codec_of::<Kart>();
    let labels = Vec::from_iter(newest_plan(&codec).slots.iter().map(|slot| &slot.label));
    assert_eq!(labels, ["number", "hat?", "hat"]);
    assert_eq!(
        choices_of(&codec, &json!({"number": 42, "hat": false})).unwrap(),
        [41, 1, 0]
    );
}
