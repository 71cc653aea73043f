//! What an error says about JSON of the wrong form.

use std::collections::BTreeMap;
use std::num::NonZeroU8;

use codec_core::{BitPack, CodeFormat, ErrorKind};
use serde_json::{Value, json};

use crate::codec::codec_of;

#[derive(BitPack)]
enum Tyre {
    Soft,
    Wet(bool),
}

#[derive(BitPack)]
struct Kart {
    #[bitpack(was(name = "paint"))]
    body_color: u8,
    tyres: [Tyre; 1],
}

#[track_caller]
fn refusal<T: BitPack>(json: Value, kind: ErrorKind) -> String {
    let error = codec_of::<T>().to_code(&json).unwrap_err();
    assert_eq!(error.kind(), kind);
    error.to_string()
}

#[track_caller]
fn invalid<T: BitPack>(json: Value) -> String {
    refusal::<T>(json, ErrorKind::InvalidValue)
}

#[test]
fn fields_and_variants() {
    let kart = |tyre| json!({"body_color": 1, "tyres": [tyre]});
    for (json, message) in [
        (json!([]), "expected an object, found an array of 0"),
        (
            json!({"body_color": 1}),
            "tyres: the field is missing; add it",
        ),
        (
            json!({"BodyColour": 1}),
            r#"there is no field "BodyColour"; did you mean "body_color"?"#,
        ),
        (
            json!({"\u{1b}[2J": 1}),
            r#"there is no field "\u{1b}[2J"; the schema has "body_color", "tyres""#,
        ),
        (
            json!({"body_color": 1, "paint": 1}),
            r#"body_color: it is given twice, once as "paint"; remove one"#,
        ),
        (
            json!({"paint": 1, "tyres": []}),
            "tyres: expected an array of 1, found an array of 0",
        ),
        (
            kart(json!("soft")),
            r#"tyres[0]: there is no variant "soft"; did you mean "Soft"?"#,
        ),
        (
            kart(json!(0)),
            r#"tyres[0]: expected one of "Soft", "Wet", found 0"#,
        ),
        (
            kart(json!("Wet")),
            r#"tyres[0]: expected {"Wet": ...}, found the text "Wet""#,
        ),
        (
            kart(json!({"Wet": 1})),
            "tyres[0].Wet: expected true or false, found 1",
        ),
        (
            kart(json!({"Soft": {"a": 1}})),
            r#"tyres[0].Soft: there is no field "a"; remove it"#,
        ),
    ] {
        assert_eq!(invalid::<Kart>(json), message);
    }
}

#[test]
fn numbers() {
    assert_eq!(
        invalid::<u8>(json!(1.5)),
        "expected a whole number, found 1.5"
    );
    assert_eq!(
        invalid::<u8>(json!("1")),
        r#"expected a whole number, found the text "1""#
    );
    assert_eq!(invalid::<f32>(json!(null)), "expected a number, found null");
    assert_eq!(
        invalid::<char>(json!("ab")),
        r#"expected one character, found the text "ab""#
    );
    assert_eq!(
        invalid::<NonZeroU8>(json!(0)),
        "the field cannot be 0; give it another number"
    );
    assert!(
        invalid::<u128>(json!(1e30))
            .ends_with("may have lost digits; write all its digits, in quotes")
    );
    assert!(
        refusal::<u8>(json!(256), ErrorKind::OutOfRange).starts_with("256 is outside 0..=255;")
    );
    assert!(
        refusal::<f32>(json!(1e39), ErrorKind::OutOfRange)
            .ends_with("is too large for a float of 32 bits")
    );

    #[derive(BitPack)]
    struct Weight(#[quantize(0.0..1.0)] f32);
    assert_eq!(
        refusal::<Weight>(json!(50), ErrorKind::OutOfRange),
        "50.0 is outside 0.0..=1.0; divide a percentage, such as a Unity weight, by 100"
    );
}

#[test]
fn maps() {
    #[derive(BitPack)]
    struct Laps(#[bitpack(max_len = 3)] BTreeMap<u8, bool>);

    assert_eq!(
        invalid::<Laps>(json!([[1, true], [1, false]])),
        "[1]: two keys are stored alike; remove one"
    );
    assert_eq!(
        invalid::<Laps>(json!([1])),
        "[0]: expected an array of 2, found 1"
    );
    assert_eq!(
        invalid::<Laps>(json!({"10": 0, "9": true})),
        "[1]: expected true or false, found 0"
    );
}

#[test]
fn advice_names_no_rust_function() {
    let codec = codec_of::<u8>().with_format(CodeFormat::default().with_limit(2));
    assert_eq!(
        codec.from_bytes(&[1, 2]).unwrap_err().to_string(),
        "the value ends after 1 of 2 bytes; give the bytes of one value, and nothing else"
    );
    assert_eq!(
        codec.to_code(&json!(1)).unwrap_err().to_string(),
        "the value needs more than the 2 characters allowed; store it as bytes, or raise the limit"
    );
}
