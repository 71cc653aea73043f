//! `bitpack generate`.

use crate::common::run;
use codec_core::BitPack;
use codec_gen::{CSharp, ReplaySchemas, TypeScript};
use codec_schema::SchemaFile;

const AVATAR: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/../avatar-schema/avatar.schema.json"
);

#[test]
fn prints_what_the_library_generates() {
    let schema = SchemaFile::of::<avatar_schema::Avatar>().unwrap();
    let generate = |options: &[&str]| run(&[&["generate", AVATAR], options].concat(), "").result();
    assert_eq!(
        generate(&["--lang", "ts"]),
        TypeScript::new().generate(&schema).unwrap().text()
    );
    assert_eq!(
        generate(&["--lang", "csharp"]),
        CSharp::new().generate(&schema).unwrap().text()
    );
    let in_namespace = generate(&["--lang", "csharp", "--namespace", "Studio.Codes"]);
    assert!(in_namespace.contains("\nnamespace Studio.Codes\n{\n"));
}

#[test]
fn names_hooks_and_migrations_on_standard_error_and_in_the_file() {
    #[derive(BitPack)]
    #[bitpack(version = 2)]
    struct Old(u8);

    #[derive(BitPack)]
    #[bitpack(version = 3, previous = Old, validate = accept)]
    struct Kart(u8);

    fn accept(_: &Kart) -> Result<(), String> {
        Ok(())
    }

    impl From<Old> for Kart {
        fn from(old: Old) -> Self {
            Self(old.0)
        }
    }

    let schema = SchemaFile::of::<Kart>().unwrap().to_json();
    for (language, statement) in [
        ("ts", "upgrades.kartFromVersion2 = (old): Kart => ...;"),
        (
            "csharp",
            "KartCodeUpgrades.KartFromVersion2 = (KartVersion2 old) => new Kart { ... };",
        ),
    ] {
        let outcome = run(&["generate", "--lang", language, "-"], &schema);
        assert_eq!(outcome.status, Some(0));
        assert_eq!(
            outcome.stderr,
            format!(
                "note: the `validate` hook of `Kart` does not run, so values that Rust refuses will load\n\
                 note: `Kart` up to version 2 fails with `NeedsMigration` until the game runs \
                 `{statement}`\n"
            )
        );
        assert!(
            outcome
                .stdout
                .contains(&outcome.stderr.replace("note:", "// -"))
        );
    }
}

#[test]
fn refuses_a_namespace_that_it_cannot_use() {
    let refusal = |language, namespace| {
        run(
            &[
                "generate",
                "--lang",
                language,
                "--namespace",
                namespace,
                AVATAR,
            ],
            "",
        )
    };
    assert!(
        refusal("ts", "Studio")
            .trouble()
            .contains("--namespace is only for C#")
    );
    for namespace in ["", "Studio.", "3d", "A {} class B", "A\nB"] {
        assert!(
            refusal("csharp", namespace)
                .error()
                .contains("is not a namespace")
        );
    }
}

#[test]
fn refuses_what_is_no_schema_file() {
    let error = run(&["generate", "--lang", "ts", "-"], "{}").error();
    assert!(error.starts_with("error: standard input: "), "{error}");
    assert_eq!(run(&["generate", AVATAR], "").status, Some(2));
}

#[test]
fn writes_a_file_whole_and_never_over_the_schema() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out");
    let out = path.to_str().unwrap();
    let generate = |schema| run(&["generate", "--lang", "ts", schema, "-o", out], "{}");
    assert_eq!(generate(AVATAR).result(), "");
    assert!(generate(out).error().contains("is the input too"));
    assert!(generate("-").error().contains("not a valid schema file"));
    assert_eq!(
        std::fs::read_to_string(out).unwrap(),
        run(&["generate", "--lang", "ts", AVATAR], "").result()
    );
}

#[test]
fn replay_options_add_what_the_library_generates() {
    const KART: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases/kart.schema.json");
    let [avatar, kart] = [AVATAR, KART]
        .map(|path| SchemaFile::from_json(&std::fs::read_to_string(path).unwrap()).unwrap());
    let generate = |options: &[&str]| {
        let arguments = [&["generate", "--lang", "csharp", "--schema", KART], options].concat();
        run(&arguments, "").stdout
    };
    let library = |root, replays| CSharp::new().generate_with_replays(root, replays).unwrap();
    let frames = ReplaySchemas::new(&kart);
    assert!(generate(&[]) == library(&kart, frames).text());
    assert!(
        generate(&[AVATAR, "--header-schema", AVATAR, "--summary-schema", KART])
            == library(&avatar, frames.with_header(&avatar).with_summary(&kart)).text()
    );
    let module = codec_gen::TypeScript::new().generate_with_replays(&avatar, frames);
    let arguments = ["generate", "--lang", "ts", AVATAR, "--schema", KART];
    assert!(run(&arguments, "").stdout == module.unwrap().text());
}

#[test]
fn replay_options_that_make_no_sense_are_refused() {
    let cases: [(&[&str], &str); 4] = [
        (&["ts", AVATAR, "--summary-schema", AVATAR], "--schema"),
        (&["csharp", AVATAR, "--header-schema", AVATAR], "--schema"),
        (&["csharp", "-", "--schema", "-"], "standard input"),
        (&["csharp"], "SCHEMA_FILE"),
    ];
    for (options, words) in cases {
        let outcome = run(&[&["generate", "--lang"], options].concat(), "");
        assert_eq!(outcome.status, Some(2));
        assert!(outcome.stderr.contains(words), "{}", outcome.stderr);
    }
}
