//! The JSON that Unity's `JsonUtility` writes for a generated class.

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::common::{Run, run};

/// A schema file whose root is at version 2.
struct Kart {
    folder: TempDir,
}

impl Kart {
    fn with(fields: &[(&str, Value)]) -> Self {
        Self::of(
            fields
                .iter()
                .map(|(name, layout)| field(name, layout.clone()))
                .collect(),
        )
    }

    fn of(fields: Value) -> Self {
        let types = json!([
            {"name": "Tyre", "variants": [{"name": "soft"}, {"name": "wet", "since": 2}, {"name": "hard"}]},
            {"name": "Gear", "tag_bits": 4, "variants": [{"name": "Low", "tag": 3}, {"name": "High", "tag": 9}]},
            {"name": "Gold", "fields": [field("0", small())]},
            {"name": "Lap", "fields": [field("0", small()), field("1", named("Tyre"))]},
            {"name": "Perk", "variants": [{"name": "Boost", "fields": [field("0", small())]}]},
            {"name": "Kart", "version": 2, "fields": fields},
        ]);
        let file = json!({"bitpack_schema": 3, "root": named("Kart"), "types": types});
        let kart = Self {
            folder: tempfile::tempdir().unwrap(),
        };
        fs::write(kart.path(), file.to_string()).unwrap();
        kart
    }

    fn path(&self) -> String {
        self.folder
            .path()
            .join("kart.schema.json")
            .display()
            .to_string()
    }

    fn encode(&self, json: &str) -> Run {
        run(&["code", "encode", &self.path()], json)
    }

    #[track_caller]
    fn reads(&self, json: &str, expected: &str) {
        let decoded = run(
            &["code", "decode", &self.path()],
            self.encode(json).result(),
        );
        assert_eq!(decoded.result().trim_end(), expected);
    }

    #[track_caller]
    fn refuses(&self, json: &str, expected: &str) {
        let error = self.encode(json).error();
        assert!(error.contains(expected), "{error}");
    }
}

fn field(name: &str, layout: Value) -> Value {
    json!({"name": name, "layout": layout})
}

fn named(name: &str) -> Value {
    json!({"type": "named", "name": name})
}

fn small() -> Value {
    json!({"type": "integer", "min": 0, "max": 7})
}

fn text() -> Value {
    json!({"type": "string", "max_len": 7})
}

fn list(item: Value) -> Value {
    json!({"type": "list", "max_len": 3, "item": item})
}

fn option(item: Value) -> Value {
    json!({"type": "option", "item": item})
}

#[test]
fn members_and_numbers_are_those_of_the_generated_class() {
    let kart = Kart::with(&[
        ("spare_tyres", list(named("Tyre"))),
        ("gear", named("Gear")),
        ("kart", named("Gold")),
        ("to_code", named("Lap")),
        ("wear", json!({"type": "float", "bits": 32})),
        ("marker", json!({"type": "tuple", "items": []})),
    ]);
    let unity = r#"{"SpareTyres":[0,1,2],"Gear":9,"Kart_2":{"Value":5},"ToCode_2":{"Item1":1,"Item2":2},"Wear":0.10000000149011612}"#;
    let plain = r#"{"spare_tyres":["soft","hard","wet"],"gear":"High","kart":5,"to_code":[1,"wet"],"wear":0.1,"marker":[]}"#;
    kart.reads(unity, plain);
    kart.refuses(
        &unity.replace("[0,1,2]", "[0,3]"),
        "line 1: as JSON from Unity: SpareTyres[1]: 3 is no number of the C# enum",
    );
    kart.refuses(
        &unity.replace("Gear", "Gears"),
        r#"the C# class has no member "Gears""#,
    );
    kart.refuses(
        &plain.replace(r#""High""#, "9"),
        r#"expected one of "Low", "High", found 9"#,
    );

    let learn = |json| {
        run(
            &["code", "learn", &kart.path(), "--presets", "-", "-o", "-"],
            json,
        )
    };
    let learned = learn(unity).stdout;
    assert!(learned.contains("lines"), "{learned}");
    assert_eq!(learned, learn(plain).stdout);
}

#[test]
fn a_save_of_an_older_class_loads() {
    let kart = Kart::of(json!([
        {"name": "hat", "until": 1, "layout": named("Tyre")},
        field("number", small()),
        {"name": "horn", "since": 2, "default": 4, "layout": small()},
    ]));
    kart.reads(r#"{"Hat":1,"Number":7}"#, r#"{"number":7,"horn":4}"#);
    kart.refuses(r#"{"Horn":7}"#, "Number: the member is missing");
}

#[test]
fn a_field_that_unity_leaves_out_is_not_guessed() {
    for (layout, cause) in [
        (option(small()), "a nullable value"),
        (list(list(small())), "a collection of collections"),
        (named("Perk"), "an abstract class"),
        (
            json!({"type": "map", "max_len": 1, "key": small(), "value": small()}),
            "a dictionary",
        ),
    ] {
        let expected =
            format!("Lost: Unity leaves this field out, as it holds {cause}; save codes");
        Kart::with(&[("number", small()), ("lost", layout)]).refuses(r#"{"Number":1}"#, &expected);
    }
}

#[test]
fn a_null_is_read_only_where_nothing_else_is_written_alike() {
    let letter = json!({"type": "integer", "rust": "char", "min": 0, "max": 127});
    let pair = json!({"type": "array", "length": 2, "item": small()});
    for (item, json, expected) in [
        (text(), r#""Zoe""#, Ok(r#""Zoe""#)),
        (text(), r#""""#, Err("an empty value")),
        (list(named("Tyre")), "[1]", Ok(r#"["hard"]"#)),
        (list(small()), "[]", Err("an empty value")),
        (letter.clone(), r#""Z""#, Ok(r#""Z""#)),
        (letter, r#""""#, Ok("null")),
        (pair, "[]", Ok("null")),
        (named("Gold"), r#"{"Value":0}"#, Err("an object")),
    ] {
        let (kart, json) = (
            Kart::with(&[("x", option(item))]),
            format!(r#"{{"X":{json}}}"#),
        );
        match expected {
            Ok(value) => kart.reads(&json, &format!(r#"{{"x":{value}}}"#)),
            Err(alike) => kart.refuses(&json, &format!("X: Unity writes a null here as {alike}")),
        }
    }
}

#[test]
fn a_key_that_could_mean_two_fields_is_an_error() {
    let added = |name| json!({"name": name, "since": 2, "default": 0, "layout": small()});
    let kart = Kart::of(json!([added("speed"), added("Speed")]));
    kart.refuses(
        r#"{"Speed":1}"#,
        "some fields in the schema and others in the generated C# class",
    );
    kart.reads(r#"{"Speed":1,"Speed_2":2}"#, r#"{"speed":1,"Speed":2}"#);
    kart.reads(r#"{"Speed":1,"speed":2}"#, r#"{"speed":2,"Speed":1}"#);
}

#[test]
fn a_schema_in_pascal_case_keeps_its_own_json() {
    let kart = Kart::with(&[("Tyre", named("Tyre")), ("Name", option(text()))]);
    kart.reads(
        r#"{"Tyre":"hard","Name":""}"#,
        r#"{"Tyre":"hard","Name":""}"#,
    );
    kart.reads(
        r#"{"Tyre":1,"Name":"Zoe"}"#,
        r#"{"Tyre":"hard","Name":"Zoe"}"#,
    );
}
