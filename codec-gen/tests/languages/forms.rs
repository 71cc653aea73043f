//! Generated TypeScript takes and gives the JSON that the program does.

use std::fmt::Write;
use std::fs;

use codec_schema::engine::{Sample, draft};
use codec_schema::{Codec, SchemaFile};
use serde_json::{Value, json};
use test_support::random_json::{self, are_equal};

use crate::games::{self, Game};

/// The most samples of one schema that are also compiled as literals.
const MAX_LITERALS: usize = 30;

/// Drafts a schema for each set of lines, and asserts that its module gives each line the program's
/// code and reads that back as the line.
fn assert_come_back(sets: &[Vec<String>]) {
    let mut program = "declare const console: { log(text: string): void };\n".to_owned();
    let (mut game, mut codes) = (Game::empty(), Vec::new());
    for (at, lines) in sets.iter().enumerate() {
        let samples = Vec::from_iter((1..).zip(lines).map(|(line, text)| Sample {
            file: format!("set {at}"),
            line,
            tree: serde_json::from_str(text).unwrap(),
        }));
        let file =
            SchemaFile::from_json(&draft("Save", &samples, &[], None).unwrap().json).unwrap();
        let codec = Codec::new(&file)
            .unwrap()
            .with_format(codec_core::CodeFormat::default().with_limit(100_000));
        codes.extend(
            lines
                .iter()
                .map(|it| codec.to_code(&it.parse().unwrap()).unwrap()),
        );
        game = game.with_typescript(&format!("save{at}"), &file);
        // The compiler expects a function under a map's key `constructor`, and so sees no tuple there.
        let literals = lines.iter().filter(|it| !it.contains(r#""constructor":"#));
        let literals = Vec::from_iter(literals.take(MAX_LITERALS).cloned()).join(",\n");
        let texts = json!(lines);
        writeln!(
            program,
            "import * as save{at} from \"./save{at}.js\";
            export const literals{at} = (): save{at}.Save[] => [{literals}];
            for (const text of {texts}) {{
              const code = save{at}.encodeSave(JSON.parse(text), {{ limit: 100000 }});
              console.log(`${{code}} ${{JSON.stringify(save{at}.decodeSave(code, {{ limit: 100000 }}))}}`);
            }}"
        )
        .unwrap();
    }
    let printed = game.typescript_lines(&program);
    assert_eq!(printed.len(), codes.len());
    for ((given, expected), printed) in sets.iter().flatten().zip(codes).zip(printed) {
        let (code, loaded) = printed.split_once(' ').unwrap();
        assert_eq!(code, expected, "{given}");
        let is_equal = are_equal(&given.parse().unwrap(), &loaded.parse().unwrap());
        assert!(is_equal, "{given}\n{loaded}");
    }
}

#[test]
#[ignore = "needs Node and `npm ci`"]
fn random_json_comes_back() {
    let lines = |seed| Vec::from_iter(random_json::samples(seed).iter().map(Value::to_string));
    assert_come_back(&Vec::from_iter((0..48).map(lines)));
}

#[test]
#[ignore = "needs Node, `npm ci` and `../shared`"]
fn real_samples_come_back() {
    let files = test_support::corpus::json_files();
    let lines = |file| Vec::from_iter(fs::read_to_string(file).unwrap().lines().map(str::to_owned));
    assert_come_back(&Vec::from_iter(files.iter().map(lines)));
}

/// Each takes the place of the same keys in the least value of `level.schema.json`.
const EDITS: &[&str] = &[
    r#"{}"#,
    r#"{"note": null}"#,
    r#"{"note": 3, "constructor": 1, "__proto__": 2}"#,
    r#"{"constructor": null}"#,
    r#"{"hint": 4, "gravity": 9.8}"#,
    r#"{"gravity": "NaN"}"#,
    r#"{"tip": 4}"#,
    r#"{"tip": 4, "hint": 4}"#,
    r#"{"Hint": 4}"#,
    r#"{"hat": 6}"#,
    r#"{"hat": 8}"#,
    r#"{"seed": 9007199254740991}"#,
    r#"{"seed": "9007199254740993"}"#,
    r#"{"seed": "seven"}"#,
    r#"{"seed": 1.5}"#,
    r#"{"stock": {"__proto__": 1, "constructor": 2, "": 3}}"#,
    r#"{"stock": [["Axe", 1]]}"#,
    r#"{"stock": []}"#,
    r#"{"stock": {"Axe": 8}}"#,
    r#"{"stock": {"": 8}}"#,
    r#"{"stock": [["Axe", 8]]}"#,
    r#"{"stock": {"much too long a name": 1}}"#,
    r#"{"pairs": {"10": 1, "-9": 2}}"#,
    r#"{"pairs": {"10": 1, "-9": 8}}"#,
    r#"{"pairs": {"1.5": 1}}"#,
    r#"{"paint": {"Blue": 1}}"#,
    r#"{"paint": {"Green": 1}}"#,
    r#"{"parts": {}}"#,
    r#"{"parts": [{"type": "goal"}, {"x": 1, "type": "spike"}, {"type": "thorn", "x": 2}]}"#,
    r#"{"parts": ["goal", {"spike": {"x": 1}}]}"#,
    r#"{"parts": ["spike"]}"#,
    r#"{"parts": [{"type": "spike"}]}"#,
    r#"{"parts": [{"type": "spike", "x": 8}]}"#,
    r#"{"parts": [{"type": "goal", "x": 1}]}"#,
    r#"{"parts": [{"type": "lava"}]}"#,
    r#"{"parts": [{"type": 1}]}"#,
    r#"{"parts": [{"x": 1}]}"#,
    r#"{"flags": [false]}"#,
    r#"{"flags": [false, false]}"#,
    r#"{"flags": []}"#,
    r#"{"size": 3}"#,
    r#"{"size": [3]}"#,
    r#"{"size": [3, 4]}"#,
    r#"{"size": [3, 4, 5]}"#,
];

#[test]
#[ignore = "needs Node and `npm ci`"]
fn every_form_is_taken_or_refused_as_by_the_program() {
    let file = games::schema("level");
    let codec = Codec::new(&file).unwrap();
    let (mut cases, mut expected) = (Vec::new(), Vec::new());
    for (edit, version) in EDITS.iter().flat_map(|edit| [(edit, 1), (edit, 2)]) {
        let mut value = json!({"seed": 1, "stock": {}, "pairs": [], "parts": [], "flags": [true, true], "size": [1, 2]});
        let edit: serde_json::Map<_, _> = serde_json::from_str(edit).unwrap();
        value.as_object_mut().unwrap().extend(edit);
        cases.push(json!([value.to_string(), version]));
        expected.push(match codec.to_code_at_version(&value, version) {
            Ok(code) => {
                let mut loaded = codec.from_code(&code).unwrap();
                loaded["seed"] = loaded["seed"].to_string().into();
                json!([code, loaded])
            }
            Err(error) => json!([format!("{:?}", error.kind()), error.path()]),
        });
    }
    let program = format!(
        "const cases: [string, number][] = {};\n{}",
        json!(cases),
        games::read("forms.ts")
    );
    let printed = Game::empty()
        .with_typescript("level", &file)
        .typescript_lines(&program);
    let (answers, others) = printed.split_at(cases.len());
    for ((case, expected), answer) in cases.iter().zip(expected).zip(answers) {
        assert!(
            are_equal(&expected, &answer.parse().unwrap()),
            "{case}\n{expected}\n{answer}"
        );
    }
    assert_eq!(
        others,
        [
            "true",
            r#"there is no field "Hint"; did you mean "hint"?"#,
            r#"parts[0].goal: there is no field "x"; the schema has none"#,
            "parts: expected an array, not this object",
            "3 9.8 false",
        ]
    );
}
