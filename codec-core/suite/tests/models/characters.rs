//! Code lengths on 109 real characters.
//!
//! Their ranges and frequencies are other people's data, so the derived struct and its models are
//! made in a crate of their own each time, the way a user would make them.

use std::fmt::Write;
use std::fs;
use std::path::Path;
use std::process::Command;

const MAIN: &str = r#"
fn mean<T: BitPack + PartialEq>(values: impl Iterator<Item = T>) -> f64 {
    let format = CodeFormat::new(Alphabet::BASE62);
    let length = |value: T| {
        let code = format.encode(&value).unwrap();
        assert!(format.decode::<T>(&code).unwrap() == value);
        code.len() as f64
    };
    let lengths: Vec<f64> = values.map(length).collect();
    lengths.iter().sum::<f64>() / lengths.len() as f64
}

fn main() {
    let even: Vec<Character> = ROWS.into_iter().step_by(2).collect();
    Model::around(&DEFAULT).unwrap().add_to_file("around.model").unwrap();
    Model::fit(&even).unwrap().add_to_file("fitted.model").unwrap();
    let around = mean(ROWS.into_iter().map(Around));
    let fitted = mean(ROWS.into_iter().skip(1).step_by(2).map(Fitted));
    print!("{} {around} {fitted}", mean(ROWS.into_iter()));
}

#[derive(BitPack, PartialEq)]
#[bitpack(model = "around.model")]
struct Around(Character);

#[derive(BitPack, PartialEq)]
#[bitpack(model = "fitted.model")]
struct Fitted(Character);
"#;

fn source(corpus: &Path) -> String {
    let read = |name| fs::read_to_string(corpus.join(name)).unwrap();
    let (fields, rows) = (read("fields.csv"), read("miis.csv"));
    let fields: Vec<Vec<&str>> = fields
        .lines()
        .skip(1)
        .map(|line| line.split(',').collect())
        .collect();
    let names: Vec<&str> = fields.iter().map(|field| field[0]).collect();
    assert_eq!(rows.lines().next(), Some(&*names.join(",")));

    let mut source =
        String::from("use codec_core::*;\n#[derive(BitPack, PartialEq)]\nstruct Character(");
    for field in &fields {
        write!(source, "#[range({}..={})] u8,", field[1], field[2]).unwrap();
    }
    let defaults: Vec<&str> = fields.iter().map(|field| field[3]).collect();
    let rows: Vec<String> = rows
        .lines()
        .skip(1)
        .map(|row| format!("Character({row})"))
        .collect();
    writeln!(
        source,
        ");\nconst DEFAULT: Character = Character({});",
        defaults.join(",")
    )
    .unwrap();
    writeln!(
        source,
        "const ROWS: [Character; 109] = [{}];",
        rows.join(",\n")
    )
    .unwrap();
    source + MAIN
}

#[test]
#[ignore = "reads ../shared"]
fn real_characters_get_short_codes() {
    let root = test_support::repository();
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("characters");
    let manifest = format!(
        "[package]\nname = 'characters'\nedition = '2024'\n[workspace]\n\
         [dependencies]\ncodec-core.path = '{}'\n",
        root.join("codec-core").display()
    );
    fs::create_dir_all(folder.join("src")).unwrap();
    fs::copy(root.join("Cargo.lock"), folder.join("Cargo.lock")).unwrap();
    for (name, text) in [
        ("Cargo.toml", manifest),
        (
            "src/main.rs",
            source(&root.join("../shared/corpus/characters")),
        ),
        ("around.model", String::new()),
        ("fitted.model", String::new()),
    ] {
        fs::write(folder.join(name), text).unwrap();
    }
    let run = || -> Vec<f64> {
        let mut cargo = Command::new(env!("CARGO"));
        let output = cargo
            .args(["run", "-q", "--target-dir", "target"])
            .current_dir(&folder)
            .output()
            .unwrap();
        assert!(
            output.status.success(),
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
        String::from_utf8(output.stdout)
            .unwrap()
            .split(' ')
            .map(|mean| mean.parse().unwrap())
            .collect()
    };

    // The first run writes the models, and the second has them built in.
    let (without, with) = (run(), run());
    println!(
        "mean base 62 length: dense {:.2}, around {:.2}, fitted {:.2}",
        with[0], with[1], with[2]
    );
    assert_eq!(without[1], without[0]);
    assert!(with[1] <= 24.2 && with[2] <= 20.0, "{with:?}");
}
