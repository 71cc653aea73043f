//! The JSON form: what it writes, what it forgives and what it refuses.

use avatar_schema::{Avatar, AvatarDocument, Color, JsonError, JsonErrorKind};
use serde::{Deserialize, Serialize};

const SAMPLE: &str = include_str!("../../sample.json");

fn load(json: impl AsRef<[u8]>) -> Avatar {
    AvatarDocument::from_json(json)
        .unwrap()
        .complete()
        .unwrap()
        .clone()
}

fn refuse(json: impl AsRef<[u8]>) -> JsonError {
    AvatarDocument::from_json(json).unwrap_err()
}

#[track_caller]
fn assert_refused(kind: JsonErrorKind, cases: &[(&str, &str)]) {
    for (json, message) in cases {
        let error = refuse(json);
        assert_eq!(
            (error.kind(), error.to_string().as_str()),
            (kind, *message),
            "{json}"
        );
    }
}

#[test]
fn writes_the_version_and_every_key_in_wire_order() {
    let expected = r#"{
  "version": 1,
  "gender": true,
  "skin_color": {"r": 0.5529412, "g": 0.3529412, "b": 0.23529412},
  "hair": 5,
  "hair_color": {"r": 0.11764706, "g": 0.078431375, "b": 0.1254902},
  "hair_color2": {"r": 0.6901961, "g": 0.22745098, "b": 0.54901963},
  "top": 3,
  "top_color": {"r": 0.95, "g": 0.75, "b": 0.2},
  "bottom": 2,
  "bottom_color": {"r": 0.15, "g": 0.15, "b": 0.2},
  "accessory": 4,
  "accessory_color": {"r": 0.78431374, "g": 0.8, "b": 0.83137256},
  "body_blends": {"Belly": 0.2, "Chest": 0.55, "Waist": 0.3, "Thigh": 0.6, "Butt": 0.45},
  "face": 2,
  "nose": 1,
  "eye": 6,
  "eye_color": {"r": 0.24705882, "g": 0.49019608, "b": 0.30588236},
  "lips": 3,
  "lips_color": {"r": 0.47843137, "g": 0.18039216, "b": 0.22745098}
}"#;
    assert_eq!(
        AvatarDocument::from_json(SAMPLE)
            .unwrap()
            .to_json()
            .unwrap(),
        expected
    );
}

#[test]
fn floats_come_back_bit_for_bit() {
    let mut random = fastrand::Rng::with_seed(1);
    let any_bits = (0..2000).map(|_| f32::from_bits(random.u32(..=1.0f32.to_bits())));
    // The shortest decimal of this one rounds to its neighbour when read through an `f64`.
    for weight in any_bits.chain([f32::from_bits(0x15AE_43FD)]) {
        let mut avatar = Avatar::default();
        avatar.body_blends.waist = weight;
        avatar.eye_color.g = 1.0 - weight;
        assert_eq!(
            load(AvatarDocument::from(avatar.clone()).to_json().unwrap()),
            avatar
        );
    }
}

#[test]
fn a_missing_key_takes_the_default() {
    let mut expected = Avatar::default();
    assert_eq!(load("{}"), expected);
    expected.top_color.g = 0.5;
    expected.body_blends.butt = 1.0;
    assert_eq!(
        load(r#"{"top_color": {"g": 0.5}, "body_blends": {"Butt": 1}}"#),
        expected
    );
}

#[test]
fn reads_keys_as_unity_writes_them() {
    let avatar = load(
        r#"{"bodyBlends": {"chest": 0.25}, "HAIR": 3.0, "Hair_Color_2": [0, 1, 0],
            "skincolor": {"B": 0.800000011920929, "r": 0, "g": 1e-1, "a": 1.0},
            "acccolor": [1, 0, 0], "versioncode": 1.0}"#,
    );
    let mut expected = Avatar::default();
    expected.body_blends.chest = 0.25;
    expected.hair = 3;
    expected.hair_color2 = Color::new(0.0, 1.0, 0.0);
    expected.skin_color = Color::new(0.0, 0.1, 0.8);
    expected.accessory_color = Color::new(1.0, 0.0, 0.0);
    assert_eq!(avatar, expected);
}

#[test]
fn reads_blendshapes_as_unity_and_newtonsoft_write_them() {
    for blends in [
        r#"[{"name": "Belly", "value": 0.3}, {"name": "Tail", "value": 2}]"#,
        r#"[{"Key": "belly", "Value": 0.3}, {"weight": 2, "name": "Tail"}]"#,
        r#"{"$id": "2", "$type": "Dictionary`2", "Belly": 0.3, "Tail": 2}"#,
        r#"{"$id": "2", "$values": [{"$id": "3", "key": "Belly", "weight": 0.3},
                                    {"$id": "4", "key": "Tail", "weight": 2}]}"#,
    ] {
        let json = format!(r#"{{"$id": "1", "$type": "Save, Game", "bodyBlends": {blends}}}"#);
        let document = AvatarDocument::from_json(json).unwrap();
        let mut expected = Avatar::default();
        expected.body_blends.belly = 0.3;
        assert_eq!(document.known(), &expected, "{blends}");
        assert_eq!(document.unknown(), [("Tail".to_owned(), 2.0)]);
    }
    assert_eq!(load(r#"{"bodyBlends": []}"#), Avatar::default());
}

#[test]
fn a_blendshape_named_like_newtonsofts_keys_is_kept() {
    let json = r#"{"body_blends": {"$id": 1, "$ref": 2, "$values": 3}}"#;
    assert_eq!(AvatarDocument::from_json(json).unwrap().unknown().len(), 3);
}

#[test]
fn a_blendshape_with_its_nodes_name_in_front_gets_a_suggestion() {
    let json = r#"{"body_blends": {"BS_node.Belly": 0.5, "BS_node.Tail": 1}}"#;
    let document = AvatarDocument::from_json(json).unwrap();
    assert_eq!(
        document.complete().unwrap_err().to_string(),
        r#"`body_blends`: a code has no slot for "BS_node.Belly" (did you mean "Belly"?), "BS_node.Tail""#
    );
}

#[test]
fn reads_every_form_of_a_colour() {
    for form in [
        r#"{"r": 1, "g": 0.2, "b": 0}"#,
        r#"{"r": 1, "g": 0.2, "b": 0, "a": 1}"#,
        "[1, 0.2, 0]",
        "[1, 0.2, 0, 1]",
        r##""#FF3300""##,
        r##""#ff3300ff""##,
        r#""FF3300""#,
        r#""FF3300FF""#,
        r#"{"r": 1, "g": 0.2, "b": 0, "a": 0.99999994}"#,
        "[1, 0.2, 0, 1.0000001]",
        r#"{"$type": "UnityEngine.Color, UnityEngine", "r": 1, "g": 0.2, "b": 0}"#,
        r#"{"$id": "2", "$values": [1, 0.2, 0]}"#,
    ] {
        let avatar = load(format!(r#"{{"eye_color": {form}}}"#));
        assert_eq!(avatar.eye_color, Color::new(1.0, 0.2, 0.0), "{form}");
    }
}

/// `text` in UTF-16 and in UTF-32, each in both byte orders.
fn wide(text: &str) -> [Vec<u8>; 4] {
    let points = text.chars().map(u32::from);
    [
        text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        points.clone().flat_map(u32::to_le_bytes).collect(),
        points.flat_map(u32::to_be_bytes).collect(),
    ]
}

#[test]
fn reads_utf8_and_what_a_byte_order_mark_names() {
    let plain = SAMPLE.replace("\"Belly\"", "\"尻尾🦊\u{FFFD}\": 1, \"Belly\"");
    let expected = AvatarDocument::from_json(&plain).unwrap();
    assert_eq!(expected.unknown(), [("尻尾🦊\u{FFFD}".to_owned(), 1.0)]);
    let marked = format!("\u{FEFF}{}", plain.replace('\n', "\r\n"));
    let [little, big, ..] = wide(&marked);
    for bytes in [marked.into_bytes(), little, big] {
        assert_eq!(AvatarDocument::from_json(bytes).unwrap(), expected);
    }
}

#[test]
fn other_text_is_refused_with_its_line_and_the_cure() {
    let [_, _, little, big] = wide(&format!("\u{FEFF}{SAMPLE}"));
    let whole_files = wide(SAMPLE).into_iter().chain([little, big]);
    let windows_1252 = b"{\r\n\"hair\": 1,\r\n\"caf\xE9\": 1}".to_vec();
    for (bytes, line) in whole_files.map(|it| (it, 1)).chain([(windows_1252, 3)]) {
        let error = refuse(bytes);
        assert_eq!(error.kind(), JsonErrorKind::Syntax);
        assert_eq!(
            error.to_string(),
            format!("line {line} is not UTF-8 text; save the file as UTF-8")
        );
    }
}

#[test]
fn unknown_blendshapes_are_written_back_unchanged() {
    let json =
        r#"{"body_blends": {"tail_Length": 0.12345678901234568, "Belly": 1, "E\"ar": -40.5}}"#;
    let written = AvatarDocument::from_json(json).unwrap().to_json().unwrap();
    let line = r#""body_blends": {"Belly": 1.0, "Chest": 0.0, "Waist": 0.0, "Thigh": 0.0, "Butt": 0.0, "tail_Length": 0.12345678901234568, "E\"ar": -40.5},"#;
    assert!(written.contains(line), "{written}");
}

#[test]
fn unknown_blendshapes_bar_a_code_until_dropped() {
    let json = r#"{"body_blends": {"Tail": 0.5, "Bely": 1, "Chest": 0.25}}"#;
    let mut document = AvatarDocument::from_json(json).unwrap();
    let error = document.complete().unwrap_err();
    assert_eq!(error.kind(), JsonErrorKind::UnknownBlendshapes);
    assert_eq!(
        error.to_string(),
        r#"`body_blends`: a code has no slot for "Tail", "Bely" (did you mean "Belly"?)"#
    );
    assert_eq!(
        document.drop_unknown(),
        [("Tail".to_owned(), 0.5), ("Bely".to_owned(), 1.0)]
    );
    assert_eq!(document.complete().unwrap().body_blends.chest, 0.25);
}

#[test]
fn every_version_is_read_and_the_first_is_written() {
    for version in 1..=3 {
        let json = format!(r#"{{"version": {version}, "hair": 5}}"#);
        let document = AvatarDocument::from_json(json).unwrap();
        assert_eq!(document.known().hair, 5);
        assert!(document.to_json().unwrap().contains(r#""version": 1,"#));
    }
}

#[test]
fn a_newer_version_is_reported_before_any_field() {
    for key in ["version", "versionCode"] {
        let error = refuse(format!(r#"{{"wings": 1, "hair": 11, "{key}": 4}}"#));
        assert_eq!(
            error.kind(),
            JsonErrorKind::NewerVersion {
                found: 4,
                supported: 3
            }
        );
        assert_eq!(error.path(), key);
    }
}

#[test]
fn an_unknown_key_is_named_with_the_nearest_one() {
    assert_refused(
        JsonErrorKind::UnknownKey,
        &[
            (
                r#"{"hairColour": [0, 0, 0]}"#,
                "`hairColour`: unknown key; did you mean `hair_color`?",
            ),
            (r#"{"eyes": 1}"#, "`eyes`: unknown key; did you mean `eye`?"),
            (
                r#"{"lips-color": 1}"#,
                "`lips-color`: unknown key; did you mean `lips_color`?",
            ),
            (
                r#"{"top\u200b": 1}"#,
                "`top\\u{200b}`: unknown key; did you mean `top`?",
            ),
            (
                r#"{"body_blends": [{"name": "Butt", "wieght": 1}]}"#,
                "`body_blends.0.wieght`: unknown key; did you mean `weight`?",
            ),
            (
                r#"{"eye_color": {"$ref": "2"}}"#,
                "`eye_color.$ref`: references are not followed; write the value out, or save with PreserveReferencesHandling.None",
            ),
            (
                r#"{"eye_color": {"x": 1}}"#,
                "`eye_color.x`: unknown key; the keys here are r, g, b, a",
            ),
        ],
    );
    let unrelated = refuse(r#"{"wings": 1}"#).to_string();
    assert!(
        unrelated.starts_with("`wings`: unknown key; the keys here are version, gender,"),
        "{unrelated}"
    );
}

#[test]
fn a_repeated_key_is_refused_in_any_spelling() {
    assert_refused(
        JsonErrorKind::RepeatedKey,
        &[
            (
                r#"{"hair": 1, "hair": 1}"#,
                "`hair`: this key is repeated; keep one",
            ),
            (
                r#"{"version": 1, "versioncode": 1}"#,
                "`versioncode`: this key repeats `version`; keep one",
            ),
            (
                r#"{"acccolor": {}, "accessoryColor": {}}"#,
                "`accessoryColor`: this key repeats `acccolor`; keep one",
            ),
            (
                r#"{"eye_color": {"r": 0, "R": 1}}"#,
                "`eye_color.R`: this key repeats `r`; keep one",
            ),
            (
                r#"{"body_blends": {"Butt": 0, "butt": 1}}"#,
                "`body_blends.butt`: this key repeats `Butt`; keep one",
            ),
            (
                r#"{"body_blends": [{"key": "Butt", "value": 0}, {"key": "butt", "value": 1}]}"#,
                "`body_blends.butt`: this key repeats `Butt`; keep one",
            ),
            (
                r#"{"body_blends": [{"name": "Butt", "value": 0, "weight": 1}]}"#,
                "`body_blends.0.weight`: this key repeats `value`; keep one",
            ),
            (
                r#"{"body_blends": {"Tail": 0, "Tail": 1}}"#,
                "`body_blends.Tail`: this key is repeated; keep one",
            ),
        ],
    );
}

#[test]
fn a_value_out_of_range_is_named_with_its_range() {
    assert_refused(
        JsonErrorKind::OutOfRange,
        &[
            (r#"{"hair": 8}"#, "`hair`: 8 is outside the range 0 to 7"),
            (r#"{"hair": -1}"#, "`hair`: -1 is outside the range 0 to 7"),
            (
                r#"{"hair": 256}"#,
                "`hair`: 256 is outside the range 0 to 7",
            ),
            (
                r#"{"hair": 1e30}"#,
                "`hair`: 1e30 is outside the range 0 to 7",
            ),
            (
                r#"{"topColor": [0, 255, 0]}"#,
                "`topColor.g`: 255 is outside the range 0.0 to 1.0; if your channels run to 255, divide them by 255",
            ),
            (
                r#"{"top_color": {"b": 1e300}}"#,
                "`top_color.b`: 1e300 is outside the range 0.0 to 1.0",
            ),
            (
                r#"{"body_blends": {"Butt": -0.01}}"#,
                "`body_blends.Butt`: -0.01 is outside the range 0.0 to 1.0",
            ),
            (
                r#"{"body_blends": {"Butt": 35}}"#,
                "`body_blends.Butt`: 35 is outside the range 0.0 to 1.0; if your weights run to 100, divide them by 100",
            ),
            (
                r#"{"body_blends": [{"name": "Butt", "weight": 100.0}]}"#,
                "`body_blends.Butt`: 100.0 is outside the range 0.0 to 1.0; if your weights run to 100, divide them by 100",
            ),
            (
                r#"{"top_color": "000000FE"}"#,
                "`top_color.a`: alpha is 0.99607843, but colours are opaque; make it 1 or leave it out",
            ),
            (
                r#"{"top_color": {"a": 0.5}}"#,
                "`top_color.a`: alpha is 0.5, but colours are opaque; make it 1 or leave it out",
            ),
            (
                r##"{"top_color": "#00000000"}"##,
                "`top_color.a`: alpha is 0.0, but colours are opaque; make it 1 or leave it out",
            ),
        ],
    );
}

#[test]
fn a_value_of_the_wrong_form_says_what_was_expected() {
    assert_refused(
        JsonErrorKind::InvalidValue,
        &[
            (
                r#"{"hair": 2.5}"#,
                "`hair`: expected a whole number from 0 to 7, found 2.5",
            ),
            (
                r#"{"hair": "3"}"#,
                r#"`hair`: expected a whole number from 0 to 7, found the text "3""#,
            ),
            (
                r#"{"gender": null}"#,
                "`gender`: expected true or false, found null",
            ),
            (
                r#"{"version": 0}"#,
                "`version`: expected a version number, 1 or more, found 0",
            ),
            (
                r#"{"body_blends": [1]}"#,
                r#"`body_blends.0`: expected a blendshape such as {"name": "Belly", "value": 0.3}, found 1"#,
            ),
            (
                r#"{"body_blends": [{"name": "Butt", "value": 0}, {"name": "Belly"}]}"#,
                r#"`body_blends.1`: `value` is missing; expected a blendshape such as {"name": "Belly", "value": 0.3}"#,
            ),
            (
                r#"{"body_blends": [{"key": 2, "value": 0}]}"#,
                "`body_blends.0.key`: expected a blendshape's name, found 2",
            ),
            (
                r#"{"body_blends": 1}"#,
                "`body_blends`: expected an object or a list of blendshape names and weights, found 1",
            ),
            (
                r#"{"body_blends": {"Tail": true}}"#,
                "`body_blends.Tail`: expected a number, found true",
            ),
            (
                "[{}, {}]",
                r#"expected one avatar, as an object such as {"hair": 3}, found a list of 2"#,
            ),
        ],
    );
    for color in [
        "[1, 0]",
        "0.5",
        r#""red""#,
        r##""#F80""##,
        r##""#+1+2+3""##,
        r##""#ééé""##,
    ] {
        let error = refuse(format!(r#"{{"eye_color": {color}}}"#));
        assert_eq!(
            (error.kind(), error.path()),
            (JsonErrorKind::InvalidValue, "eye_color")
        );
    }
}

#[test]
fn broken_text_is_a_syntax_error_that_says_where() {
    let deep = "[".repeat(100_000);
    let cases: [(&[u8], &str); 11] = [
        (b"```json\n{}\n```", "line 1 column 1; remove the backticks"),
        (
            b"{\r\n  // mine\r\n}",
            "line 2 column 3; JSON has no comments",
        ),
        ("{“hair”: 1}".as_bytes(), "use straight double quotes"),
        (b"{\"hair\": -Infinity}", "a number must be finite"),
        (b"{\"hair\": 1,}", "trailing comma at line 1"),
        (b" \r\n", "the input is empty"),
        (b"{\n\"hair\": 1\n\"top\": 2}", "line 3 column 1"),
        (b"{} {}", "line 1 column 4"),
        (b"{\n\"caf\xE9\": 1}", "line 2 is not UTF-8"),
        (b"\xFF\xFE{\0\n\0}", "line 2 is not UTF-8"),
        (deep.as_bytes(), "recursion limit"),
    ];
    for (bytes, part) in cases {
        let error = refuse(bytes);
        assert_eq!(error.kind(), JsonErrorKind::Syntax);
        assert!(error.to_string().contains(part), "{error}");
    }
}

#[test]
fn no_cut_of_a_document_loads() {
    for length in 0..SAMPLE.trim_end().len() {
        assert_eq!(refuse(&SAMPLE[..length]).kind(), JsonErrorKind::Syntax);
    }
}

#[test]
fn a_document_that_would_not_load_is_not_written() {
    let mut document = AvatarDocument::default();
    document.known_mut().lips_color.b = f32::NAN;
    assert_eq!(document.to_json().unwrap_err().path(), "lips_color.b");
    document.known_mut().nose = 8;
    assert_eq!(document.to_json().unwrap_err().path(), "nose");
    assert!(serde_json::to_string(&document).is_err());
}

#[test]
fn a_document_is_a_field_of_a_larger_save() {
    #[derive(Debug, Deserialize, PartialEq, Serialize)]
    struct Save {
        player: AvatarDocument,
    }

    let save: Save =
        serde_json::from_str(r#"{"player": {"Hair": 6, "bodyBlends": {"Tail": 0.5}}}"#).unwrap();
    assert_eq!(save.player.known().hair, 6);
    let written = serde_json::to_string(&save).unwrap();
    assert!(
        written.starts_with(r#"{"player":{"version":1,"gender":false,"#),
        "{written}"
    );
    assert_eq!(serde_json::from_str::<Save>(&written).unwrap(), save);

    let error = serde_json::from_str::<Save>(r#"{"player": {"hair": 9}}"#).unwrap_err();
    assert!(
        error.to_string().starts_with("`hair`: 9 is outside"),
        "{error}"
    );
}
