//! Schema files written by hand: the keys that they leave out, their checks and their advice.

use codec_core::BitPack;
use codec_schema::{ErrorKind, SchemaFile};
use serde_json::{Value, json};

/// A file whose root, at `version`, has `field` under the name `x`.
fn file(version: u8, mut field: Value) -> SchemaFile {
    field["name"] = json!("x");
    let types = json!([
        {"name": "Suit", "variants": [{"name": "Hearts"}, {"name": "Spades"}]},
        {"name": "Perk", "variants": [{"name": "Boost", "fields": [{"name": "0", "layout": {"type": "bool"}}]}]},
        {"name": "Pet", "version": 1, "fields": []},
        {"name": "Nothing", "fields": []},
        {"name": "Kart", "version": version, "fields": [field]},
    ]);
    let json = json!({"bitpack_schema": 1, "root": named("Kart"), "types": types});
    SchemaFile::from_json(&json.to_string()).unwrap()
}

fn holding(layout: Value) -> SchemaFile {
    file(1, json!({"layout": layout}))
}

fn grown(old: Value, new: Value) -> SchemaFile {
    file(
        2,
        json!({"layout": new, "was": [{"version": 1, "layout": old}]}),
    )
}

fn named(name: &str) -> Value {
    json!({"type": "named", "name": name})
}

fn integer(min: i64, max: i64) -> Value {
    json!({"type": "integer", "min": min, "max": max})
}

fn levels(min: f64, max: f64, levels: u64) -> Value {
    json!({"type": "quantized", "min": min, "max": max, "levels": levels})
}

fn list(max_len: u32, item: Value) -> Value {
    json!({"type": "list", "max_len": max_len, "item": item})
}

fn with(mut layout: Value, key: &str, value: impl Into<Value>) -> Value {
    layout[key] = value.into();
    layout
}

#[track_caller]
fn assert_passes(file: SchemaFile) {
    assert_eq!(file.check(), Ok(Vec::new()));
}

#[track_caller]
fn assert_fault(file: SchemaFile, expected: &str) {
    let error = file.check().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::InvalidFile);
    let message = error.to_string();
    assert!(message.contains("type `Kart`: field `x`: "), "{message}");
    assert!(message.contains(expected), "{message}");
}

#[test]
fn keys_that_are_left_out_mean_what_the_derive_writes() {
    #[derive(BitPack)]
    #[bitpack(version = 1)]
    struct Kart {
        #[range(1..=99)]
        number: i32,
        #[quantize(1.4..2.1, step = 0.05)]
        height: f32,
    }
    let text = r#"{"bitpack_schema": 1, "root": {"type": "named", "name": "Kart"}, "types": [
        {"name": "Kart", "version": 1, "fields": [
            {"name": "number", "layout": {"type": "integer", "min": 1, "max": 99}},
            {"name": "height", "layout": {"type": "quantized", "min": 1.4, "max": 2.1, "levels": 15}}
        ]}]}"#;
    let file = SchemaFile::from_json(text).unwrap();
    assert_eq!(file.to_json(), SchemaFile::of::<Kart>().unwrap().to_json());
    assert_passes(file);
}

#[test]
fn an_integer_gets_the_first_type_that_holds_it() {
    for (min, max, rust) in [
        (json!(i32::MIN), json!(i32::MAX), "i32"),
        (json!(0), json!(1u32 << 31), "i64"),
        (json!(0), json!(u64::MAX.to_string()), "u64"),
        (json!(-1), json!(u64::MAX.to_string()), "i128"),
        (json!(0), json!(u128::MAX.to_string()), "u128"),
    ] {
        let file = holding(json!({"type": "integer", "min": min, "max": max}));
        assert!(file.to_json().contains(&format!(r#""rust": "{rust}""#)));
        assert_passes(file);
    }
}

#[test]
fn an_old_layout_takes_the_type_of_the_newest() {
    let (old, new) = (integer(0, 7), integer(0, 1 << 40));
    assert_passes(grown(list(2, old.clone()), list(4, new)));
    assert_passes(grown(old, with(integer(0, 9), "rust", "u8")));
    let whole = json!({"type": "float", "bits": 64});
    assert_passes(grown(levels(0.1, 0.7, 7), whole));
}

#[test]
fn a_field_may_only_grow() {
    let non_zero = |min, max| with(integer(min, max), "non_zero", true);
    let choice = |count| json!({"type": "choice", "count": count});
    let text = |max_len| json!({"type": "string", "max_len": max_len});
    for (narrow, wide) in [
        (integer(0, 3), integer(0, 7)),
        (integer(0, 3), integer(-1, 3)),
        (non_zero(0, 3), integer(0, 3)),
        (choice(3), choice(4)),
        (levels(0.0, 1.0, 11), levels(0.0, 2.0, 11)),
        (levels(0.0, 1.0, 11), json!({"type": "float", "bits": 32})),
        (text(3), text(4)),
        (list(3, text(3)), list(4, text(3))),
        (list(3, text(3)), list(3, text(4))),
    ] {
        assert_passes(grown(narrow.clone(), wide.clone()));
        assert_fault(grown(wide, narrow), "its `was` for version 1 holds values");
    }
    assert_passes(grown(non_zero(0, 3), non_zero(1, 3)));
    assert_fault(grown(text(3), integer(0, 3)), "`was` has another type");
}

#[test]
fn a_field_that_shrank_in_a_shipped_version_can_be_widened_again() {
    let released = grown(integer(0, 7), integer(0, 3));
    let was =
        json!([{"version": 1, "layout": integer(0, 7)}, {"version": 2, "layout": integer(0, 3)}]);
    let mended = file(3, json!({"layout": integer(0, 7), "was": was}));
    assert_eq!(mended.breaks_since(&released), []);
    assert_eq!(
        mended.check().unwrap(),
        [
            "type `Kart`: field `x`: version 1 holds values that version 2 does not, so a game that \
             is still at version 2 can load them but not save them again"
        ]
    );
}

#[test]
fn unordered_elements_are_one_short_run() {
    let unordered = |item| holding(with(list(4, item), "unordered", true));
    let bits = |length| json!({"type": "array", "length": length, "item": {"type": "bool"}});
    for item in [named("Suit"), levels(0.0, 1.0, 3), bits(128)] {
        assert_passes(unordered(item));
    }
    for item in [
        bits(129),
        with(bits(2), "unordered", true),
        named("Perk"),
        named("Pet"),
        list(1, named("Suit")),
        json!({"type": "float", "bits": 32}),
        json!({"type": "option", "item": named("Suit")}),
    ] {
        assert_fault(unordered(item), "`unordered` needs elements");
    }
}

#[test]
fn elements_without_bits_are_limited() {
    assert_passes(holding(list(255, named("Nothing"))));
    assert_passes(holding(list(256, named("Pet"))));
    for item in [named("Nothing"), integer(5, 5)] {
        assert_fault(holding(list(256, item)), "lower `max_len` to 255");
    }
}

#[test]
fn numbers_that_the_derive_refuses_are_refused() {
    let clamped = || with(integer(0, 3), "clamp", true);
    let map =
        |key, value| holding(json!({"type": "map", "max_len": 2, "key": key, "value": value}));
    assert_passes(map(integer(0, 3), clamped()));
    assert_fault(map(clamped(), integer(0, 3)), "`clamp` on a map's `key`");
    assert_fault(holding(with(integer(0, 0), "non_zero", true)), "only 0");
    let past_i128 = with(integer(1, 1), "max", u128::MAX.to_string());
    assert_fault(holding(past_i128), "`max` can pass 2^127 - 1");

    let too_fine = levels(0.0, 1.0, 1 << 25);
    assert_passes(holding(levels(0.0, 1.0, 1 << 24)));
    assert_passes(holding(with(too_fine.clone(), "rust", "f64")));
    assert_fault(holding(too_fine.clone()), "cannot tell 33554432 levels");
    assert_fault(grown(too_fine, levels(0.0, 1.0, 3)), "key `was`: an `f32`");
    let too_large = with(levels(0.0, 1e300, 2), "rust", "f32");
    assert_fault(holding(too_large), "cannot tell 2 levels");
}

#[test]
fn a_tag_has_at_most_64_bits() {
    let check = |bits: u32| {
        let tagged =
            json!({"name": "Perk", "tag_bits": bits, "variants": [{"name": "A", "tag": 0}]});
        let json = json!({"bitpack_schema": 1, "root": named("Perk"), "types": [tagged]});
        SchemaFile::from_json(&json.to_string()).unwrap().check()
    };
    assert_eq!(check(64), Ok(Vec::new()));
    let message = check(65).unwrap_err().to_string();
    assert!(message.ends_with("type `Perk`: `tag_bits` must be 1 to 64"));
}

#[test]
fn advice_names_the_keys_of_the_file() {
    let released = holding(integer(0, 7));
    let edited = |from: &str, to: &str| {
        let text = released.to_json().replace(from, to);
        SchemaFile::from_json(&text.replace(r#""msb_first": false,"#, "")).unwrap()
    };
    for (new, expected) in [
        (
            holding(integer(0, 9)),
            r#"`x` went from 0..=7 to 0..=9 in version 1: raise `version` to 2 and copy the field's released layout into `was`, as in `"was": [{"version": 1, "layout": ...}]`"#,
        ),
        (
            holding(integer(0, 3)),
            r#"`x` went from 0..=7 to 0..=3 in version 1: undo that, or raise `version` to 2 and keep a copy of the released type under another name, as in `"previous": {"type": "named", "name": ...}`"#,
        ),
        (
            grown(integer(0, 6), integer(0, 9)),
            "`x` went from 0..=7 to 0..=6 in version 1: correct its `was` for version 1, which needs the released `layout`",
        ),
        (
            edited(
                r#"{"name": "x""#,
                r#"{"name": "y", "layout": {"type": "bool"}}, {"name": "x""#,
            ),
            r#"`y` was added in version 1: raise `version` to 2 and give it `"since": 2`, with a `default` if it is a field"#,
        ),
        (
            edited(r#""x""#, r#""y""#),
            r#"`x` became `y` in version 1: if it means the same, add `"former_names": ["x"]`; if not, put it back and make the change in a new version"#,
        ),
        (
            edited(r#""kind": 0"#, r#""kind": 1"#),
            r#"`kind` went from 0 to 1, so every saved code fails its check: put back `"kind": 0`"#,
        ),
    ] {
        let breaks = new.breaks_since(&released);
        let breaks = Vec::from_iter(breaks.iter().map(ToString::to_string));
        assert_eq!(breaks, [expected]);
    }
}
