//! `bitpack schema init`.

use std::fs;

use crate::common::{bitpack, feed, run};
use codec_schema::{Codec, SchemaFile};
use serde_json::{Value, json};

/// The schema and the notes for `samples`.
#[track_caller]
fn init(samples: &str) -> (Value, String) {
    let outcome = run(&["schema", "init", "-"], samples);
    assert_eq!(outcome.status, Some(0), "{}", outcome.stderr);
    (outcome.stdout.parse().unwrap(), outcome.stderr)
}

/// JSON Lines in which the key `x` has each of `values`, `times` over.
fn samples(values: &[&str], times: usize) -> String {
    String::from_iter(values.iter().map(|it| format!("{{\"x\": {it}}}\n"))).repeat(times)
}

#[track_caller]
fn layout(values: &[&str], times: usize) -> Value {
    let (schema, _) = init(&samples(values, times));
    schema["types"].as_array().unwrap().last().unwrap()["fields"][0]["layout"].clone()
}

fn integer(min: i64, max: i64) -> Value {
    json!({"type": "integer", "min": min, "max": max})
}

fn levels(min: f64, max: f64, levels: u64) -> Value {
    json!({"type": "quantized", "min": min, "max": max, "levels": levels})
}

#[test]
fn integers_fill_their_bits_and_few_samples_get_more_room() {
    assert_eq!(layout(&["3", "100"], 10), integer(0, 127));
    assert_eq!(layout(&["3", "100"], 1), integer(0, 255));
    assert_eq!(layout(&["-128", "5"], 10), integer(-128, 127));
    assert_eq!(layout(&["0"], 20), integer(0, 1));
    assert_eq!(layout(&["1700000000"], 1), integer(0, i32::MAX.into()));
    let widest = layout(&["-1", "18446744073709551615"], 1);
    assert_eq!(widest["max"], u64::MAX.to_string());
}

#[test]
fn floats_keep_the_decimals_that_were_typed() {
    assert_eq!(layout(&["0.5", "1"], 1), levels(0.0, 1.0, 101));
    assert_eq!(layout(&["-12.125", "3"], 1), levels(-20.0, 20.0, 40_001));
    // As Unity writes the `float` 1.1.
    assert_eq!(layout(&["1.100000023841858"], 1), levels(0.0, 2.0, 21));
    for extreme in ["1e300", "0.000001"] {
        assert_eq!(layout(&[extreme], 1), json!({"type": "float", "bits": 64}));
    }
    assert_eq!(layout(&["0.7853982"], 1), levels(0.0, 1.0, 1001));
    let (_, notes) = init(&samples(&["0.7853982"], 1));
    assert!(notes.contains("many decimals in `x`"), "{notes}");
}

#[test]
fn only_words_that_repeat_often_become_an_enum() {
    let words = [r#""Witch""#, r#""Knight""#];
    let (schema, notes) = init(&samples(&words, 10));
    let variants = json!([{"name": "Knight"}, {"name": "Witch"}]);
    assert_eq!(
        schema["types"][0],
        json!({"name": "X", "variants": variants})
    );
    assert!(notes.contains("a few words repeat in `x`"), "{notes}");

    let text = json!({"type": "string", "max_len": 15});
    assert_eq!(layout(&words, 9), text);
    assert_eq!(layout(&[r#""a b""#, r#""c""#], 10), text);
    for samples in [
        samples(&words, 10) + &samples(&[r#""Thief""#], 1),
        samples(&words, 10).replace('x', "petName"),
    ] {
        assert_eq!(init(&samples).0["types"][0]["fields"][0]["layout"], text);
    }
}

#[test]
fn arrays_are_fixed_only_if_many_have_one_length() {
    let item = json!({"type": "bool"});
    let list = |max_len| json!({"type": "list", "max_len": max_len, "item": item});
    let fixed = json!({"type": "array", "length": 2, "item": item});
    assert_eq!(layout(&["[true, false]"], 5), fixed);
    assert_eq!(layout(&["[true, false]"], 4), list(7));
    assert_eq!(layout(&["[true, false]", "[]"], 10), list(3));
    let tuple = json!({"type": "tuple", "items": [item, integer(0, 7)]});
    assert_eq!(layout(&["[true, 3]"], 1), tuple);
}

#[test]
fn null_and_missing_keys_are_options_and_fields_keep_their_order() {
    let (schema, notes) = init(
        r#"{"z": {"on": true}, "a": null, "later": []}
           {"z": null, "a": true, "later": [], "b": {"z": {}}}"#,
    );
    let types = schema["types"].as_array().unwrap();
    let names = |all: &[Value]| Value::from_iter(all.iter().map(|it| it["name"].clone()));
    assert_eq!(names(types), json!(["Z", "Z2", "B", "Value"]));
    let fields = types[3]["fields"].as_array().unwrap();
    assert_eq!(names(fields), json!(["z", "a", "later", "b"]));
    let kinds = Value::from_iter(fields.iter().map(|it| it["layout"]["type"].clone()));
    assert_eq!(kinds, json!(["option", "option", "list", "option"]));
    assert!(
        notes.contains("no sample has a value for `later[]`"),
        "{notes}"
    );
}

#[test]
fn an_array_holds_samples_only_if_they_are_objects() {
    let (schema, notes) = init(r#"[{"x": 1}, {"x": 2}]"#);
    assert_eq!(schema, init(&samples(&["1", "2"], 1)).0);
    assert!(notes.contains("each object in the array"), "{notes}");

    let (schema, notes) = init("[1, 2]");
    assert_eq!(schema["types"][0]["fields"][0]["layout"]["type"], "list");
    assert!(notes.contains("guesses from 1 sample;"), "{notes}");
}

#[test]
fn samples_that_no_schema_holds_are_refused() {
    for (text, expected) in [
        (
            samples(&["[1]", "[]", r#"["a"]"#], 1),
            "line 3: `x[]` is text, but on line 1 it is a number",
        ),
        (r#"{"": 1}"#.to_owned(), "a name must be 1 to 255 bytes"),
        (
            samples(&[r#"{"0": 1, "1": 5}"#], 1),
            "the keys of `x` look like data",
        ),
        (
            String::from_iter((0..1025).map(|it| format!("{{\"k{it}\": 1}}\n"))),
            "line 1025: the keys of the value",
        ),
        ("[".repeat(60) + &"]".repeat(60), "nest more than 48 deep"),
    ] {
        let message = run(&["schema", "init", "-"], text).error();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn a_file_is_replaced_only_by_force() {
    let folder = tempfile::tempdir().unwrap();
    let write = |samples| {
        let mut command = bitpack(&["schema", "init", "-", "-o", "race_kart.schema.json"]);
        feed(command.current_dir(&folder), samples)
    };
    assert_eq!(write("{}").status, Some(0));
    let read = || fs::read_to_string(folder.path().join("race_kart.schema.json")).unwrap();
    let first = read();
    assert!(
        first.contains(r#"{"name": "RaceKart", "version": 1"#),
        "{first}"
    );
    let message = write(r#"{"x": 1}"#).error();
    assert!(
        message.contains("race_kart.schema.json exists"),
        "{message}"
    );
    assert_eq!(read(), first);

    let mut forced = bitpack(&["schema", "init", "-", "-o", "race_kart.schema.json"]);
    feed(forced.arg("--force").current_dir(&folder), r#"{"x": 1}"#);
    assert!(read().contains(r#""name": "x""#));
}

/// Samples of two types whose codes are about as long.
fn karts_and_seeds() -> [String; 2] {
    let mut random = fastrand::Rng::with_seed(1);
    let (mut karts, mut seeds) = (String::new(), String::new());
    for _ in 0..500 {
        let kart = json!({
            "body": random.u8(..12),
            "number": random.u8(1..100),
            "wear": f64::from(random.u8(..=100)) / 100.0,
            "paint": random.u32(..1 << 24),
        });
        let seed = json!({"seed": random.u32(..), "difficulty": random.u8(1..=5), "size": random.u8(8..64)});
        karts += &format!("{kart}\n");
        seeds += &format!("{seed}\n");
    }
    [karts, seeds]
}

#[test]
fn no_code_of_one_new_schema_loads_as_the_other() {
    let folder = tempfile::tempdir().unwrap();
    let [karts, seeds] = karts_and_seeds();
    let saved = |name: &str, samples: &str| {
        let path = folder.path().join(name);
        run(
            &["schema", "init", "-", "-o", path.to_str().unwrap()],
            samples,
        );
        fs::read_to_string(path).unwrap()
    };
    let printed = |samples: &str| init(samples).0.to_string();
    for schemas in [
        [
            saved("kart.schema.json", &karts),
            saved("seed.schema.json", &seeds),
        ],
        // These two types have the same name.
        [saved("save.1.json", &karts), saved("save.2.json", &seeds)],
        [printed(&karts), printed(&seeds)],
    ] {
        let [kart, seed] =
            schemas.map(|it| Codec::new(&SchemaFile::from_json(&it).unwrap()).unwrap());
        for (own, other, samples) in [(&kart, &seed, &karts), (&seed, &kart, &seeds)] {
            for line in samples.lines() {
                let code = own.to_code(&line.parse().unwrap()).unwrap();
                assert!(
                    own.code_to_json(&code).is_ok() && other.code_to_json(&code).is_err(),
                    "{code}"
                );
            }
        }
    }
}

#[test]
fn the_kind_follows_the_name_and_avoids_those_in_the_folder() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    let kind = |json: &str| json.parse::<Value>().unwrap()["kind"].as_u64().unwrap();
    let init = |output: &str| {
        let mut command = bitpack(&["schema", "init", "-", "-o", output]);
        feed(command.current_dir(&folder), r#"{"x": 1}"#)
    };
    let take = |kind: u64| {
        let schema = json!({"bitpack_schema": 99, "kind": kind});
        fs::write(path(&format!("{kind}.json")), schema.to_string()).unwrap();
    };
    fs::write(path("sample.json"), r#"{"kind": 28}"#).unwrap();
    // The second run finds its own file, and the same kind.
    for _ in 0..2 {
        assert_eq!(init("kart.json").status, Some(0));
        assert_eq!(kind(&fs::read_to_string(path("kart.json")).unwrap()), 28);
    }

    (1..=30).filter(|&it| it != 7).for_each(take);
    assert_eq!(kind(&init("-").stdout), 7);
    #[cfg(target_os = "linux")]
    {
        // As `> folder/new.json` from another folder.
        let file = fs::File::create(path("new.json")).unwrap();
        feed(
            bitpack(&["schema", "init", "-"]).stdout(file),
            r#"{"y": 1}"#,
        );
        assert_eq!(kind(&fs::read_to_string(path("new.json")).unwrap()), 7);
    }
    take(7);
    assert!(init("last.json").error().contains("use every `kind`"));
}

#[test]
#[ignore = "reads ../shared"]
fn real_samples_come_back_unchanged_under_their_first_schema() {
    let corpus = concat!(env!("CARGO_MANIFEST_DIR"), "/../../shared/corpus/codes");
    let folder = tempfile::tempdir().unwrap();
    for name in ["decks", "designs", "faces"] {
        let text = fs::read_to_string(format!("{corpus}/{name}.jsonl")).unwrap();
        let lines = Vec::from_iter(text.lines().take(40));
        let path = folder.path().join(name);
        fs::write(&path, init(&lines.join("\n")).0.to_string()).unwrap();
        let code = |command, input| run(&["code", command, path.to_str().unwrap()], input).result();
        let decoded = code("decode", code("encode", lines.join("\n")));
        let parse = |line: &str| line.parse::<Value>().unwrap();
        assert!(
            decoded.lines().map(parse).eq(lines.into_iter().map(parse)),
            "{name}"
        );
    }
}
