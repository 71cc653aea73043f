//! `bitpack code learn`.

use std::fs;

use crate::common::{Run, bitpack, feed};
use codec_core::BitPack;
use codec_schema::SchemaFile;
use serde_json::Value;
use tempfile::TempDir;

/// Spaced as no export is.
const SCHEMA: &str = r#"{ "root": {"type":"named", "name":"Face"},
	"types": [{"name": "Face", "version": 1, "fields": [
		{"name": "left",  "layout": {"type": "integer", "min": 0, "max": 255}},
		{"name": "right", "layout": {"type": "integer", "min": 0, "max": 255}},
		{"name": "skin",  "layout": {"type": "integer", "min": 0, "max": 16777215}}
	]}],
	"bitpack_schema": 1
}
"#;
const LEARN: &str = "code learn face.json faces.jsonl -o face.json";

#[derive(BitPack)]
#[bitpack(version = 1)]
struct Face {
    left: u8,
    right: u8,
    #[bits(24)]
    skin: u32,
}

fn faces() -> Vec<Face> {
    let skins = [0xF1C27D, 0x8D5524];
    let face = |eye: u8| Face {
        left: eye * 6,
        right: eye * 6,
        skin: skins[usize::from(eye % 2)],
    };
    (0..40).map(face).collect()
}

/// A folder with the schema as `face.json`, and its samples as `faces.jsonl`.
struct Project(TempDir);

impl Project {
    fn new() -> Self {
        let project = Self(tempfile::tempdir().unwrap());
        let line = |Face { left, right, skin }| {
            format!("{{\"left\": {left}, \"right\": {right}, \"skin\": {skin}}}\n")
        };
        project.write("face.json", SCHEMA);
        project.write(
            "faces.jsonl",
            &String::from_iter(faces().into_iter().map(line)),
        );
        project
    }

    fn run(&self, command: &str) -> Run {
        let arguments = Vec::from_iter(command.split(' '));
        feed(bitpack(&arguments).current_dir(&self.0), "")
    }

    fn read(&self, file: &str) -> String {
        fs::read_to_string(self.0.path().join(file)).unwrap()
    }

    fn write(&self, file: &str, text: &str) {
        fs::write(self.0.path().join(file), text).unwrap();
    }

    fn edit_schema(&self, from: &str, to: &str) {
        let text = self.read("face.json");
        assert!(text.contains(from), "{from}");
        self.write("face.json", &text.replacen(from, to, 1));
    }

    fn codes(&self) -> String {
        self.run("code encode face.json faces.jsonl").result()
    }

    fn sections(&self) -> Vec<Value> {
        let schema: Value = self.read("face.json").parse().unwrap();
        schema["models"].as_array().unwrap().clone()
    }
}

#[test]
fn the_section_is_the_one_that_the_library_learns_and_shortens_codes() {
    let project = Project::new();
    let dense = project.codes();
    let report = project.run(LEARN).result();
    assert!(report.starts_with("learned a model for version 1 from 40 samples\ncodes take "));
    assert!(
        report.ends_with(" dense, on 5 samples that were left out\n"),
        "{report}"
    );
    assert!(project.codes().len() < dense.len() * 3 / 4);

    let model = codec_learn::learn(&faces()).unwrap().to_string();
    assert_eq!(
        project.sections()[0]["lines"],
        Value::from_iter(model.lines().skip(1))
    );
}

#[test]
fn the_rest_of_a_hand_written_file_keeps_its_text() {
    for line_end in ["\n", "\r\n"] {
        let project = Project::new();
        project.write("face.json", &SCHEMA.replace('\n', line_end));
        project.run(LEARN).result();
        let written = project.read("face.json");
        let start = SCHEMA.replace(
            "1\n}\n",
            "2,\n  \"models\": [\n    {\"version\": 1, \"lines\": [\n",
        );
        assert!(
            written.starts_with(&start.replace('\n', line_end)),
            "{written}"
        );
        assert_eq!(
            written.matches('\n').count(),
            written.matches(line_end).count()
        );
    }
}

#[test]
fn an_export_stays_as_an_export_is_written_and_gets_a_note() {
    let project = Project::new();
    project.write("face.json", &SchemaFile::of::<Face>().unwrap().to_json());
    let outcome = project.run("code learn face.json faces.jsonl -o -");
    assert_eq!(
        SchemaFile::from_json(&outcome.stdout).unwrap().to_json(),
        outcome.stdout
    );
    assert!(
        outcome.stderr.contains("use `codec_learn::learn`"),
        "{}",
        outcome.stderr
    );
    assert!(outcome.stderr.contains("codes take "), "{}", outcome.stderr);
}

#[test]
fn a_new_version_inherits_the_model_with_no_samples() {
    const INHERIT: &str = "code learn face.json --inherit -o face.json";
    let project = Project::new();
    let refusal = project.run(INHERIT).stderr;
    assert!(
        refusal.contains("no version before version 1 has a model to inherit"),
        "{refusal}"
    );
    project.run(LEARN).result();
    let before = project.codes();
    project.edit_schema(
        r#""version": 1, "fields": ["#,
        r#""version": 2, "fields": [{"name": "hat", "since": 2, "default": true, "layout": {"type": "bool"}},"#,
    );
    let with_samples = project.run(&format!("{LEARN} --inherit")).stderr;
    assert!(
        with_samples.contains("cannot be used with"),
        "{with_samples}"
    );

    assert_eq!(
        project.run(INHERIT).result(),
        "version 2 inherits the model of version 1, in 46 bytes\n"
    );
    assert!(project.read("face.json").contains(r#""bitpack_schema": 3"#));
    for (old, new) in before.lines().zip(project.codes().lines()) {
        assert!(
            new != old && new.len() <= old.len() + 1,
            "{old} became {new}"
        );
    }
    assert!(
        project
            .run(INHERIT)
            .stderr
            .contains("has a model for version 2 already")
    );
}

#[test]
fn a_new_version_learns_from_old_samples_and_keeps_the_old_codes() {
    let project = Project::new();
    project.run(LEARN).result();
    let (released, code) = (project.sections(), project.codes());
    project.write("released.json", &project.read("face.json"));
    project.edit_schema(
        r#""version": 1, "fields": ["#,
        r#""version": 2, "fields": [{"name": "hat", "since": 2, "default": true, "layout": {"type": "bool"}},"#,
    );
    let check = "schema check released.json face.json";
    assert!(project.run(check).stderr.ends_with(
        "add a section with `bitpack code learn --inherit`, \
         which reuses the earlier model and needs no samples\n"
    ));

    project.run(LEARN).result();
    project.run(check).result();
    assert_eq!(
        (project.sections().len(), &project.sections()[0]),
        (2, &released[0])
    );
    for codes in [code, project.codes()] {
        let decode = format!("code decode face.json {}", codes.lines().nth(1).unwrap());
        assert_eq!(
            project.run(&decode).result(),
            "{\"hat\":true,\"left\":6,\"right\":6,\"skin\":9262372}\n"
        );
    }
}

#[test]
fn a_section_is_replaced_only_on_request_and_then_need_not_fit() {
    let project = Project::new();
    project.run(LEARN).result();
    project.edit_schema("\"max\": 255", "\"max\": 240");
    let before = project.read("face.json");
    assert_eq!(
        project.run(LEARN).error(),
        "error: face.json has a model for version 1 already, and saved codes may depend on it; \
         raise the type's `version` and learn again, or pass --replace if that model never shipped\n"
    );
    assert_eq!(project.read("face.json"), before);

    project.run(&format!("{LEARN} --replace")).result();
    assert_eq!(project.sections().len(), 1);
    assert_eq!(project.sections()[0]["lines"][0], "left 0..=240 learned 0");
}

#[test]
fn another_output_is_replaced_only_if_nothing_is_lost() {
    let project = Project::new();
    let learn = |rest: &str| project.run(&format!("code learn face.json {rest}"));
    learn("faces.jsonl -o out.json").result();
    learn("faces.jsonl -o out.json").result();
    project.write("notes.txt", "mine");
    let files = || ["out.json", "faces.jsonl", "notes.txt"].map(|it| project.read(it));
    let before = files();
    for (rest, problem) in [
        (
            "--presets faces.jsonl -o out.json --max-size 3000",
            "would break its saved codes",
        ),
        ("faces.jsonl -o faces.jsonl", "is the input too"),
        ("faces.jsonl -o notes.txt --replace", "is no schema file"),
    ] {
        let message = learn(rest).error();
        assert!(message.contains(problem), "{message}");
    }
    assert_eq!(files(), before);
    assert_eq!(project.read("face.json"), SCHEMA);
}

#[test]
fn presets_alone_are_enough() {
    let project = Project::new();
    project.write(
        "faces.jsonl",
        r#"{"left": 9, "right": 200, "skin": 1234567}"#,
    );
    let learn = "code learn face.json --presets faces.jsonl -o face.json";
    assert_eq!(
        project.run(learn).result(),
        "learned a model for version 1 from 1 preset\n"
    );
    assert!(project.codes().trim().len() <= 4);
}

#[test]
fn the_report_counts_in_the_given_format() {
    let report = |format| {
        let project = Project::new();
        project.run(&format!("{LEARN} --format {format}")).result()
    };
    let (base62, crockford) = (report("base62"), report("crockford"));
    assert!(base62.contains("against 9.0 dense"), "{base62}");
    assert!(crockford.contains("against 11.0 dense"), "{crockford}");
}

#[test]
fn bad_input_is_an_error_and_nothing_is_written() {
    let project = Project::new();
    project.write("bad.jsonl", "\n{\"left\": 300, \"right\": 0, \"skin\": 0}");
    project.write("empty.jsonl", "");
    for (rest, problem) in [
        ("bad.jsonl", "bad.jsonl, line 2: left: 300"),
        (
            "faces.jsonl --presets bad.jsonl",
            "bad.jsonl, line 2: left: 300",
        ),
        ("empty.jsonl", "holds no values"),
        ("faces.jsonl --max-size 10", "the limit is 10"),
    ] {
        let message = project
            .run(&format!("code learn face.json {rest} -o face.json"))
            .error();
        assert!(message.contains(problem), "{message}");
    }
    // The folder is missed before the samples are read.
    let message = project
        .run("code learn face.json bad.jsonl -o none/out.json")
        .error();
    assert!(
        message.contains("cannot write to none/out.json"),
        "{message}"
    );
    project.run("code learn face.json -o face.json").trouble();
    project
        .run("code learn face.json - --presets - -o face.json")
        .trouble();
    assert_eq!(project.read("face.json"), SCHEMA);
}
