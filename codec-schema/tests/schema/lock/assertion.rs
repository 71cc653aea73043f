//! `assert_locked` and its file. Each run is a process of its own, for its environment.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use codec_core::BitPack;
use codec_schema::{ErrorKind, SchemaFile, assert_locked};

#[derive(BitPack)]
#[bitpack(version = 1)]
struct Shipped {
    #[bits(3)]
    hair: u8,
}

#[derive(BitPack)]
#[bitpack(version = 2)]
struct Grown {
    #[bits(4)]
    #[bitpack(was(version = 1, bits = 3))]
    hair: u8,
}

#[derive(BitPack)]
#[bitpack(version = 1)]
struct Broken {
    #[bits(4)]
    hair: u8,
}

#[derive(BitPack)]
#[bitpack(version = 1, model = "tests/models/versions-lock.model")]
struct Misfit {
    #[bits(3)]
    hair: u8,
}

#[derive(BitPack)]
#[bitpack(version = 2, model = "tests/models/versions-lock.model")]
struct Unfitted {
    #[bits(3)]
    hair: u8,
    seed: u16,
}

#[derive(BitPack)]
#[bitpack(kind = 0)]
struct KindZero(bool);

const FILE: &str = "kart.schema.json";

/// Runs the lock of the type `name` in `folder`, and returns its standard error either way.
fn lock(folder: &Path, name: &str, setting: &str) -> Result<String, String> {
    let output = Command::new(env::current_exe().unwrap())
        .args([
            "--exact",
            "lock::assertion::passes_when_the_file_matches",
            "--nocapture",
        ])
        .envs([
            ("LOCKED_TYPE", name),
            ("BITPACK_LOCK", setting),
            ("RUST_BACKTRACE", "0"),
        ])
        .current_dir(folder)
        .output()
        .unwrap();
    assert!(
        String::from_utf8(output.stdout)
            .unwrap()
            .contains("running 1 test")
    );
    let message = String::from_utf8(output.stderr).unwrap();
    if output.status.success() {
        Ok(message)
    } else {
        Err(message)
    }
}

fn text(folder: &Path) -> String {
    assert_eq!(fs::read_dir(folder).unwrap().count(), 1, "a draft was left");
    fs::read_to_string(folder.join(FILE)).unwrap()
}

fn json<T: BitPack>() -> String {
    SchemaFile::of::<T>().unwrap().to_json()
}

fn folder_with(text: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(FILE), text).unwrap();
    folder
}

/// Also the process that `lock` runs.
#[test]
fn passes_when_the_file_matches() {
    match env::var("LOCKED_TYPE").as_deref() {
        Ok("Shipped") => assert_locked::<Shipped>(FILE),
        Ok("KindZero") => assert_locked::<KindZero>(FILE),
        Ok("Grown") => assert_locked::<Grown>(FILE),
        Ok("Broken") => assert_locked::<Broken>(FILE),
        Ok("Unfitted") => assert_locked::<Unfitted>(FILE),
        Ok("Misfit") => assert_locked::<Misfit>(FILE),
        _ => {
            // As a checkout or an editor on Windows may leave it.
            let text = format!("\u{FEFF}{}", json::<Shipped>().replace('\n', "\r\n"));
            assert_locked::<Shipped>(folder_with(&text).path().join(FILE));
        }
    }
}

#[test]
fn a_missing_file_fails_until_it_is_asked_for() {
    let folder = tempfile::tempdir().unwrap();
    let message = lock(folder.path(), "Shipped", "").unwrap_err();
    let expected = "kart.schema.json does not exist, so `Shipped` is not locked: run the tests \
                    with `BITPACK_LOCK=update`, and commit the file";
    assert!(message.contains(expected), "{message}");
    assert!(
        message.contains("assertion.rs"),
        "not at the caller: {message}"
    );
    assert!(!folder.path().join(FILE).exists());

    lock(folder.path(), "Shipped", "update").unwrap();
    assert_eq!(text(folder.path()), json::<Shipped>());
    lock(folder.path(), "Shipped", "").unwrap();
}

#[test]
fn a_new_version_passes_with_a_note_until_it_is_recorded() {
    let folder = folder_with(&json::<Shipped>());
    let message = lock(folder.path(), "Grown", "").unwrap();
    let expected = "note: the latest changes to `Grown` are not locked yet";
    assert!(message.contains(expected), "{message}");
    assert_eq!(text(folder.path()), json::<Shipped>());

    lock(folder.path(), "Grown", "update").unwrap();
    assert_eq!(text(folder.path()), json::<Grown>());
    assert_eq!(lock(folder.path(), "Grown", "").unwrap(), "");
}

#[test]
fn a_version_without_a_model_section_gets_a_note_that_fails_nothing() {
    let expected = "note: `Unfitted`: the model has a section for version 1 but none for version \
                    2, so new codes are dense, which is usually longer: add a section with \
                    `SchemaFile::inherit_model` and `Model::add_to_file`, \
         which reuses the earlier model and needs no samples\n";
    let folder = tempfile::tempdir().unwrap();
    for setting in ["update", "", "strict"] {
        assert_eq!(lock(folder.path(), "Unfitted", setting).unwrap(), expected);
    }
}

#[test]
fn a_break_is_never_recorded() {
    let folder = folder_with(&json::<Shipped>());
    let message = lock(folder.path(), "Broken", "update").unwrap_err();
    assert!(
        message.contains("- `hair` went from 3 to 4 bits"),
        "{message}"
    );
    assert_eq!(text(folder.path()), json::<Shipped>());
}

#[test]
fn a_model_that_does_not_fit_is_never_recorded() {
    let folder = folder_with(&json::<Shipped>());
    let message = lock(folder.path(), "Misfit", "update").unwrap_err();
    assert!(
        message.contains("the model of `Misfit` does not fit version 1"),
        "{message}"
    );
    assert_eq!(text(folder.path()), json::<Shipped>());
    assert_eq!(
        SchemaFile::of::<Misfit>().unwrap_err().kind(),
        ErrorKind::InvalidType
    );
}

#[test]
fn a_damaged_file_is_never_replaced() {
    let folder = folder_with("<<<<<<< HEAD\n");
    let message = lock(folder.path(), "Shipped", "update").unwrap_err();
    assert!(
        message.contains("kart.schema.json: not a valid schema file"),
        "{message}"
    );
    assert_eq!(text(folder.path()), "<<<<<<< HEAD\n");
}

#[test]
fn a_path_that_cannot_be_used_is_an_error() {
    let folder = tempfile::tempdir().unwrap();
    let schema = SchemaFile::of::<Shipped>().unwrap();
    for path in [
        folder.path().to_owned(),
        folder.path().join("absent").join(FILE),
    ] {
        assert_eq!(schema.save(path).unwrap_err().kind(), ErrorKind::Io);
    }
}

#[test]
fn strict_fails_until_a_compatible_change_is_recorded() {
    let folder = folder_with(&json::<Shipped>());
    assert_eq!(lock(folder.path(), "Shipped", "strict"), Ok(String::new()));
    let message = lock(folder.path(), "Grown", "strict").unwrap_err();
    assert!(message.contains("are not locked yet"), "{message}");
    assert_eq!(text(folder.path()), json::<Shipped>());

    lock(folder.path(), "Grown", "update").unwrap();
    assert_eq!(lock(folder.path(), "Grown", "strict"), Ok(String::new()));
}

#[test]
fn a_misspelt_setting_is_not_ignored() {
    let folder = folder_with(&json::<Shipped>());
    let message = lock(folder.path(), "Shipped", "check").unwrap_err();
    assert!(message.contains("`update` or `strict`"), "{message}");
}

#[test]
fn a_second_type_in_a_folder_must_declare_its_kind() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    let of_kind = |kind| json::<Broken>().replace("\"kind\": 0", kind);
    fs::write(path("package.json"), r#"{"kind": 0}"#).unwrap();
    fs::write(path("track.schema.json"), of_kind("\"kind\": 1")).unwrap();
    lock(folder.path(), "Shipped", "update").unwrap();

    // A file that exists stands for codes that have shipped, and stays as it is.
    fs::write(path("seed.schema.json"), json::<Broken>()).unwrap();
    lock(folder.path(), "Grown", "update").unwrap();

    fs::remove_file(path(FILE)).unwrap();
    let message = lock(folder.path(), "Shipped", "update").unwrap_err();
    let expected = "seed.schema.json has the default kind 0 already, so codes of one could load \
                    as the other: add `#[bitpack(kind = 2)]` to `Shipped`";
    assert!(message.contains(expected), "{message}");
    assert!(!path(FILE).exists());
    lock(folder.path(), "KindZero", "update").unwrap();
}
