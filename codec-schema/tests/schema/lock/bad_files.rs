//! Files that are damaged, or made to be costly.

use codec_schema::{ErrorKind, SchemaFile};
use serde_json::{Value, json};

const GOOD: &str = include_str!("everything.schema.json");

#[track_caller]
fn assert_refused(text: &str, expected: &str) {
    let error = SchemaFile::from_json(text).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::InvalidFile, "{error}");
    assert!(error.to_string().contains(expected), "{error}");
}

#[test]
fn what_is_no_schema_file_is_told_so() {
    assert_refused("", "line 1 column 0");
    assert_refused(&GOOD[..200], "EOF while parsing");
    assert_refused(
        r#"{"hair": 3}"#,
        r#"it does not start with `"bitpack_schema": 1`"#,
    );
    assert_refused(&"[".repeat(100_000), "recursion limit exceeded");
}

#[test]
fn a_later_format_asks_for_an_update() {
    let error = SchemaFile::from_json(r#"{"bitpack_schema": 4, "new": true}"#).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::NewerFormat);
    assert_eq!(
        error.to_string(),
        "the schema file is in format 4, and only formats up to 3 can be read; update BitPack"
    );
}

#[test]
fn each_slip_is_placed() {
    let model = |lines| format!(r#""models": [{{"version": 1, "lines": [{lines}]}}]"#);
    for (from, to, expected) in [
        (
            r#""kind": 7"#,
            r#""kind": 7, "knid": 7"#,
            "unknown field `knid`",
        ),
        (
            r#""kind": 7"#,
            r#""kind": 7, "kind": 7"#,
            "duplicate field `kind` at line 4",
        ),
        (r#""kind": 7"#, r#""kind": 32"#, "`kind` must be 0 to 31"),
        (
            r#"{"type": "bool"}"#,
            r#"{"type": "bool", "bits": 1}"#,
            "unknown field `bits`",
        ),
        (
            r#"{"type": "bool"}"#,
            r#"["bool"]"#,
            "layout` must be an object",
        ),
        (
            r#""max": 11"#,
            r#""max": 11, "mx": 1"#,
            "unknown field `mx`",
        ),
        (
            r#""max": 11"#,
            r#""max": "11""#,
            "in quotes only if it is past 2^53 - 1 at line",
        ),
        (
            r#""max": 11"#,
            r#""max": 9007199254740993"#,
            "must be in quotes",
        ),
        (
            r#""max": 11"#,
            r#""max": 256"#,
            "type `Garage`: field `hair`: `min` to `max`",
        ),
        (
            r#""min": -16"#,
            r#""min": -15"#,
            "field `lean`: `twos_complement` needs",
        ),
        (
            r#""levels": 127"#,
            r#""levels": 1"#,
            "field `trim`: `levels` must be",
        ),
        (
            r#""default": 6"#,
            r#""default": 24"#,
            "field `heading`: `default` is not a value",
        ),
        (
            r#""default": 6, "#,
            "",
            "field `heading`: `since` and `default` go together",
        ),
        (
            r#""tag": 9"#,
            r#""tag": 16"#,
            "type `Perk`: variant `Shield`: `tag`",
        ),
        (
            r#""name": "lean""#,
            r#""name": "style""#,
            "the name `style` is used twice",
        ),
        (
            r#""name": "lean""#,
            r#""name": "\u001b[2J""#,
            "without control characters",
        ),
        (
            r#""version": 3"#,
            r#""version": 2"#,
            "type `Garage`: a `since`, `until` or `was` inside",
        ),
        (
            r#""name": "Pet"}"#,
            r#""name": "Garage"}"#,
            "`Garage` holds itself",
        ),
        (
            r#""name": "Pet"}"#,
            r#""name": "Pets"}"#,
            "no type `Pets` comes before it",
        ),
        (
            r#""models": []"#,
            &model(r#""a 0..=7", "b 0..=7 base 8""#),
            "line 2 of the model",
        ),
        (
            r#""models": []"#,
            &model(r#""a 0..=7 weights 1:1""#),
            "line 1 of the model",
        ),
    ] {
        assert!(GOOD.contains(from), "{from}");
        assert_refused(&GOOD.replacen(from, to, 1), expected);
    }
}

/// Replaces one value, at any depth.
fn damage(json: &mut Value, random: &mut fastrand::Rng) {
    let inside = match json {
        Value::Array(items) => random.choice(items),
        Value::Object(entries) if entries.contains_key("types") => entries.get_mut("types"),
        Value::Object(entries) => random.choice(entries.values_mut()),
        _ => None,
    };
    match inside {
        Some(inside) if random.u8(..20) > 0 => damage(inside, random),
        _ => {
            let odd = json!([
                null, true, 0, 1, 2, 3, -1, 127, 128, 255, u32::MAX, 1e308, -1e308, "", "0", "Pet",
                "u128", "set", u128::MAX.to_string(), i128::MIN.to_string(), [], {"type": "bool"},
            ]);
            *json = random.choice(odd.as_array().unwrap()).unwrap().clone();
        }
    }
}

#[test]
fn random_damage_is_refused_or_can_be_shown_and_compared() {
    let (good, json) = (
        SchemaFile::from_json(GOOD).unwrap(),
        GOOD.parse::<Value>().unwrap(),
    );
    let mut random = fastrand::Rng::with_seed(5);
    let mut accepted = 0;
    for _ in 0..1500 {
        let mut json = json.clone();
        damage(&mut json, &mut random);
        let Ok(schema) = SchemaFile::from_json(&json.to_string()) else {
            continue;
        };
        accepted += 1;
        assert_eq!(SchemaFile::from_json(&schema.to_json()).unwrap(), schema);
        assert_eq!(schema.breaks_since(&schema), []);
        if let Err(error) = schema.check() {
            assert_eq!(error.kind(), ErrorKind::InvalidFile);
        }
        assert!(
            schema
                .table(schema.version())
                .unwrap()
                .contains("(version)")
        );
        for each in [schema.breaks_since(&good), good.breaks_since(&schema)].concat() {
            assert!(each.to_string().contains(": "), "{each}");
        }
    }
    assert!(accepted > 50, "{accepted}");
}

/// Types that each hold the one before twice, inside a set.
fn doubling(depth: usize) -> String {
    let named = |at: usize| json!({"type": "named", "name": format!("T{at}")});
    let types = (0..depth).map(|at| {
        let layout = at
            .checked_sub(1)
            .map_or(json!({"type": "tuple", "items": []}), named);
        let fields = ["a", "b"].map(|name| json!({"name": name, "layout": layout}));
        json!({"name": format!("T{at}"), "fields": fields})
    });
    let root = json!({"type": "set", "max_len": 1, "item": named(depth - 1)});
    file(root, types.collect())
}

fn file(root: Value, types: Vec<Value>) -> String {
    json!({"bitpack_schema": 1, "root": root, "kind": 0, "msb_first": false, "types": types, "models": []}).to_string()
}

#[test]
fn a_small_file_with_a_trillion_fields_ends_in_an_error() {
    let schema = SchemaFile::from_json(&doubling(40)).unwrap();
    assert_eq!(schema.table(1).unwrap_err().kind(), ErrorKind::TooLarge);
    let message = schema.breaks_since(&schema).pop().unwrap().to_string();
    assert!(
        message.starts_with("the schemas are too large to compare"),
        "{message}"
    );
    assert_refused(&doubling(1000), "type `T47`: types nest more than 48 deep");
}

#[test]
fn a_flood_of_breaks_is_cut_short() {
    let [old, new] = [32, 64].map(|bits| {
        let items = vec![json!({"type": "float", "bits": bits}); 5000];
        SchemaFile::from_json(&file(json!({"type": "tuple", "items": items}), vec![])).unwrap()
    });
    let breaks = new.breaks_since(&old);
    assert_eq!(breaks.len(), 1001);
    assert_eq!(
        breaks[1000].to_string(),
        "there may be more breaks: mend these first"
    );
}

#[test]
fn layouts_of_any_depth_leave_the_stack_alone() {
    let nested = |depth| {
        let (open, close) = (
            r#"{"type":"option","item":"#.repeat(depth),
            "}".repeat(depth),
        );
        file(json!("?"), vec![]).replace(r#""?""#, &format!(r#"{open}{{"type":"bool"}}{close}"#))
    };
    assert!(SchemaFile::from_json(&nested(47)).is_ok());
    assert_refused(&nested(48), "types nest more than 48 deep");
    assert_refused(&nested(125), "types nest more than 48 deep");
    assert_refused(&nested(100_000), "recursion limit exceeded");
}

#[test]
fn a_default_that_rust_cannot_hold_is_refused() {
    for (from, to, expected) in [
        (
            r#""default": 233"#,
            r#""default": 55296"#,
            "field `initial`: `default` is not a value",
        ),
        (
            r#""0x7ff0"#,
            r#""0x+ff0"#,
            "field `raw`: `default` is not a value",
        ),
        (
            r#"{"some": null}"#,
            r#"{"some": 1, "some": null}"#,
            "duplicate key `some` at line",
        ),
    ] {
        assert!(GOOD.contains(from), "{from}");
        assert_refused(&GOOD.replacen(from, to, 1), expected);
    }
}
