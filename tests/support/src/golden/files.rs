//! Reading the golden files, and holding them to their checksums.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::Write;
use std::path::PathBuf;

const CHECKSUMS: &str = "CHECKSUMS";

fn folder() -> PathBuf {
    crate::repository().join("tests/golden")
}

/// Each file in the folder of a format version, by a name such as `1/save.bytes`, and `CHECKSUMS`.
#[cfg(not(target_family = "wasm"))]
fn all() -> BTreeMap<String, Vec<u8>> {
    let mut names = vec![CHECKSUMS.to_owned()];
    for version in fs::read_dir(folder()).unwrap().map(Result::unwrap) {
        if version.file_type().unwrap().is_dir() {
            for file in fs::read_dir(version.path()).unwrap().map(Result::unwrap) {
                let (version, file) = (version.file_name(), file.file_name());
                names.push(format!("{}/{}", version.display(), file.display()));
            }
        }
    }
    let read = |name: String| (name.clone(), fs::read(folder().join(name)).unwrap());
    names.into_iter().map(read).collect()
}

/// WebAssembly has no file system, so the files are in the program.
#[cfg(target_family = "wasm")]
fn all() -> BTreeMap<String, Vec<u8>> {
    let folder = include_dir::include_dir!("$CARGO_MANIFEST_DIR/../golden");
    let files = folder.dirs().flat_map(|version| version.files());
    (files.chain(folder.get_file(CHECKSUMS)))
        .map(|file| (file.path().display().to_string(), file.contents().to_vec()))
        .collect()
}

/// No CRC-32: that is the same for every bare replay, as each ends in its own.
fn entry(name: &str, bytes: &[u8]) -> String {
    format!("{:016x} {name}", xxhash_rust::xxh3::xxh3_64(bytes))
}

/// The golden file `name`. With `BITPACK_GOLDEN=add`, one that is missing is made from `today`.
pub fn stored(name: &str, today: impl AsRef<[u8]>) -> Vec<u8> {
    let path = folder().join(name);
    if std::env::var_os("BITPACK_GOLDEN").is_some_and(|value| value == "add") && !path.exists() {
        fs::write(&path, &today).unwrap();
        let mut list = fs::File::options()
            .append(true)
            .open(folder().join(CHECKSUMS))
            .unwrap();
        list.write_all(format!("{}\n", entry(name, today.as_ref())).as_bytes())
            .unwrap();
    }
    (all().remove(name))
        .unwrap_or_else(|| panic!("{name} is missing; add it with BITPACK_GOLDEN=add"))
}

/// `stored`, for a format that is still the one written: today's bytes must be the same.
pub fn unchanged(name: &str, today: impl AsRef<[u8]>) -> Vec<u8> {
    let stored = stored(name, &today);
    assert!(
        stored == today.as_ref(),
        "{name} is written differently now"
    );
    stored
}

/// Asserts that the golden files are exactly those that `CHECKSUMS` lists.
pub fn assert_checksums() {
    let mut files = all();
    let listed = String::from_utf8(files.remove(CHECKSUMS).unwrap()).unwrap();
    let found = BTreeSet::from_iter(files.iter().map(|(name, bytes)| entry(name, bytes)));
    let listed: BTreeSet<String> = listed.lines().map(String::from).collect();
    assert!(!listed.is_empty());
    assert_eq!(
        found, listed,
        "restore the file: saved data must open as it is"
    );
}
