//! `bitpack schema init`.

mod numbers;
mod round_trips;
mod shapes;
mod words;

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
    root_fields(&schema)[0]["layout"].clone()
}

fn root_fields(schema: &Value) -> &Value {
    &schema["types"].as_array().unwrap().last().unwrap()["fields"]
}

/// What `decode` prints for the codes of `values`, under the schema that `samples` give.
#[track_caller]
fn through_codes(samples: &str, values: &str) -> String {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, init(samples).0.to_string()).unwrap();
    let path = file.path().to_str().unwrap();
    let code = |command, input| {
        run(
            &["code", command, path, "--max-characters", "1000000"],
            input,
        )
    };
    code("decode", code("encode", values.to_owned()).result()).result()
}

fn integer(min: i64, max: i64) -> Value {
    json!({"type": "integer", "min": min, "max": max})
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
fn every_refusal_has_its_line() {
    let tree = "{\"children\":[".repeat(30) + &"]}".repeat(30);
    for (text, expected) in [
        (
            samples(&["[1]", "[]", r#"["a"]"#], 1),
            "line 3: `x[]` is text, but on line 1 it is a number",
        ),
        (
            "{}\n{\"a\": true, \"\": 1}".to_owned(),
            r#"line 2: the value has the key "", which is no name for a field"#,
        ),
        (
            samples(&[r#"{"0": 1, "1": "a"}"#], 1),
            "line 1: `x[]` is text, but earlier in that sample it is a number",
        ),
        (
            samples(&["0.5", "9007199254740993"], 1),
            "line 2: `x` has a whole number that no layout holds exactly",
        ),
        (
            samples(&["1", &"9".repeat(40)], 1),
            "line 2: `x` has a whole",
        ),
        (format!("{{}}\n{tree}"), "line 2: `children[].children[]"),
        (tree, "as in a type that holds itself"),
    ] {
        let message = run(&["schema", "init", "-"], text).error();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn a_folder_or_several_files_hold_one_save_in_each() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir_all(folder.path().join("saves/older")).unwrap();
    for (name, text) in [
        ("saves/b.JSON", "[\n  {\"x\": 2}\n]"),
        ("saves/a.json", r#"[{"x": 1}, {"x": 0}]"#),
        ("saves/older/c.json", "[]"),
        ("saves/a.json.meta", "guid: 1"),
        ("saves/.hidden.json", "true"),
        ("odd.sav", "\n[{\"x\": true}]"),
    ] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let run = |line: &str, input: &str| {
        let arguments = Vec::from_iter(line.split(' '));
        feed(bitpack(&arguments).current_dir(&folder), input)
    };
    let notes = run("schema init saves -o saves/it.schema.json", "").stderr;
    assert!(notes.contains("guesses from 3 samples"), "{notes}");
    let codes = run("code encode saves/it.schema.json saves", "").result();
    assert_eq!(
        run("code decode saves/it.schema.json", &codes).result(),
        "[{\"x\":1},{\"x\":0}]\n[{\"x\":2}]\n[]\n"
    );
    let learn = "code learn saves/it.schema.json saves/a.json saves/older --presets saves -o out";
    assert!(
        run(learn, "")
            .result()
            .contains("from 2 samples and 3 presets")
    );

    let message = run("schema init saves/a.json odd.sav", "").error();
    let clash =
        "odd.sav, line 2: `[].x` is true or false, but in saves/a.json, line 1 it is a number";
    assert!(message.contains(clash), "{message}");
    fs::create_dir(folder.path().join("empty")).unwrap();
    assert!(
        run("schema init empty", "")
            .error()
            .contains("has no .json or .jsonl file")
    );
    let over_a_save = run("schema init saves -o saves/a.json --force", "").error();
    assert!(over_a_save.contains("is the input too"), "{over_a_save}");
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
