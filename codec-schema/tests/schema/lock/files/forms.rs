//! A change to the form of JSON is a break just when the JSON of the release no longer loads.

use codec_schema::Codec;

use super::*;

/// Compares the lock's verdict on each pair of `files` with what becomes of the JSON that the
/// older file writes for each of `all_bytes`. Returns the breaks.
#[track_caller]
fn verdicts(files: &[SchemaFile], all_bytes: &[&[u8]]) -> Vec<String> {
    let mut all = Vec::new();
    for old in files {
        for new in files {
            let [writer, reader] = [old, new].map(|it| Codec::new(it).unwrap());
            let loads = |bytes: &&[u8]| {
                let saved = writer.from_bytes(bytes).unwrap();
                reader.to_bytes(&saved).is_ok_and(|it| it == *bytes)
            };
            let found = breaks(old, new);
            assert_eq!(found.is_empty(), all_bytes.iter().all(loads), "{found:?}");
            all.extend(found);
        }
    }
    all
}

const UNDO: &str =
    "undo that, or if no JSON was ever saved, make the same change in the released schema file";

#[test]
fn optional_may_go_unless_null_was_a_value() {
    let files = |layout: Value| {
        [false, true].map(|it| file(1, json!([with(field("x", layout.clone()), "optional", it)])))
    };
    let refused = "so saved JSON that has `null` there would be refused or misread";
    let became = format!("`x` became `optional`, {refused}: {UNDO}");
    let single = verdicts(&files(option(up_to(1))), &[&[0x01], &[0x81, 1]]);
    assert_eq!(single, [&*became]);
    let double = files(option(option(up_to(1))));
    assert_eq!(
        verdicts(&double, &[&[0x01], &[0x81, 0], &[0x81, 3]]),
        [
            became,
            format!("`x` is no longer `optional`, {refused}: {UNDO}")
        ]
    );
}

#[test]
fn a_newtype_cannot_stand_for_an_absent_key() {
    let optional = file(
        1,
        json!([with(field("x", option(up_to(1))), "optional", true)]),
    );
    let types = json!({"types": [{"name": "Maybe", "fields": [field("0", option(up_to(1)))]}]});
    let wrapped = file_with(1, json!([field("x", named("Maybe"))]), types);
    assert_eq!(
        verdicts(&[optional, wrapped], &[&[0x01], &[0x81, 1]]).len(),
        2
    );
}

#[test]
fn a_tag_key_may_come_but_not_change() {
    // The plain form of the second variant starts as the tagged form does.
    let variants = json!([{"name": "goal"}, {"name": "type", "fields": [field("n", up_to(1))]}]);
    let files = [Value::Null, json!("type"), json!("kind")].map(|key| {
        let types = json!({"types": [{"name": "Part", "tag_key": key, "variants": variants}]});
        file_with(1, json!([field("x", named("Part"))]), types)
    });
    let changes = [
        r#"lost its `tag_key` "type""#,
        r#"went from the `tag_key` "type" to "kind""#,
        r#"lost its `tag_key` "kind""#,
        r#"went from the `tag_key` "kind" to "type""#,
    ];
    assert_eq!(
        verdicts(&files, &[&[0x01], &[0x81, 1]]),
        changes.map(|it| format!("`x` {it}, so saved JSON would be refused: {UNDO}"))
    );
}

#[test]
fn object_and_all_digits_may_come_and_go() {
    let files = [false, true].map(|is_set| {
        let tenths = json!({"type": "quantized", "min": 0, "max": 1, "levels": 11});
        let map = json!({"type": "map", "max_len": 1, "object": is_set, "key": up_to(7), "value": tenths});
        file_with(1, json!([field("x", map)]), json!({"all_digits": is_set}))
    });
    assert!(verdicts(&files, &[&[0x01], &[0x81, 0x0D]]).is_empty());
}
