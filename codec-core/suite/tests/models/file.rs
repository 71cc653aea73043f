//! `Model::add_to_file`.

use std::fs;

use codec_core::{BitPack, Model};

#[derive(BitPack)]
#[bitpack(version = 2)]
struct Second(bool);

#[test]
fn a_section_is_added_once_and_never_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.model");
    assert!(Model::around(&5_u8).unwrap().add_to_file(&path).unwrap());
    assert!(!Model::around(&6_u8).unwrap().add_to_file(&path).unwrap());
    assert!(
        Model::around(&Second(true))
            .unwrap()
            .add_to_file(&path)
            .unwrap()
    );
    assert_eq!(
        fs::read_to_string(&path).unwrap(),
        "# A BitPack model. Saved codes depend on every number: never edit a section that has shipped.\n\
         \n[version 1]\n(value) 0..=255 base 5\n\
         \n[version 2]\n(value) 0..=1 base 1\n"
    );
}

#[test]
fn a_file_as_a_windows_editor_saves_it_keeps_its_bytes() {
    let folder = tempfile::tempdir().unwrap();
    let (path, text) = (
        folder.path().join("a.model"),
        "\u{FEFF}[version 1]\r\nx 0..=255 base 5",
    );
    fs::write(&path, text).unwrap();
    assert!(!Model::around(&6_u8).unwrap().add_to_file(&path).unwrap());
    assert!(
        Model::around(&Second(false))
            .unwrap()
            .add_to_file(&path)
            .unwrap()
    );
    let expected = format!("{text}\n\n[version 2]\n(value) 0..=1 base 0\n");
    assert_eq!(fs::read_to_string(&path).unwrap(), expected);
}

#[test]
fn a_file_that_is_no_model_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("Cargo.toml");
    fs::write(&path, "[package]\n").unwrap();
    let error = Model::around(&5_u8)
        .unwrap()
        .add_to_file(&path)
        .unwrap_err();
    assert!(
        error
            .to_string()
            .contains("Cargo.toml: line 1: expected a heading"),
        "{error}"
    );
    assert_eq!(fs::read_to_string(&path).unwrap(), "[package]\n");
}

#[test]
fn a_read_only_file_that_has_the_section_is_accepted() {
    let folder = tempfile::tempdir().unwrap();
    let (path, text) = (folder.path().join("a.model"), "[version 1]\nx 0..=255\n");
    fs::write(&path, text).unwrap();
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    assert!(!Model::around(&6_u8).unwrap().add_to_file(&path).unwrap());
    assert_eq!(fs::read_to_string(&path).unwrap(), text);
}

#[test]
fn a_section_with_cr_line_ends_is_not_added_again() {
    let folder = tempfile::tempdir().unwrap();
    let (path, text) = (
        folder.path().join("a.model"),
        "# Ours\r[version 1]\rx 0..=255\r",
    );
    fs::write(&path, text).unwrap();
    assert!(!Model::around(&6_u8).unwrap().add_to_file(&path).unwrap());
    assert_eq!(fs::read_to_string(&path).unwrap(), text);

    let second = Model::around(&Second(true)).unwrap();
    assert!(second.add_to_file(&path).unwrap());
    assert!(!second.add_to_file(&path).unwrap());
    assert!(!Model::around(&6_u8).unwrap().add_to_file(&path).unwrap());
}
