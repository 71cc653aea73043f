//! The schema files that a new one will lie beside.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

/// A larger file is no schema file, and is not read.
const MAX_BYTES: u64 = 16 << 20;

/// The kinds of the other schema files in the folder of `path`, each with a file that has it.
/// A new type needs another kind, so that its codes and theirs are told apart.
pub fn kinds_beside(path: &Path) -> BTreeMap<u8, PathBuf> {
    let folder = path.parent().filter(|it| !it.as_os_str().is_empty());
    let entries = fs::read_dir(folder.unwrap_or(Path::new("."))).into_iter();
    let could_be_schema = |other: &PathBuf| {
        let is_json = (other.extension()).is_some_and(|it| it.eq_ignore_ascii_case("json"));
        (is_json || other.extension() == path.extension()) && other.file_name() != path.file_name()
    };
    let others = entries.flatten().flatten().map(|entry| entry.path());
    let others = others.filter(could_be_schema);
    others.filter_map(|it| Some((kind_of(&it)?, it))).collect()
}

/// Reads only the keys that it needs, so that a schema with a fault or in a later format counts too.
fn kind_of(path: &Path) -> Option<u8> {
    // Opening a named pipe would wait for its other end.
    (fs::metadata(path).ok()).filter(|it| it.is_file() && it.len() <= MAX_BYTES)?;
    let text = fs::read_to_string(path).ok();
    let text = text.filter(|text| text.contains("\"bitpack_schema\""))?;
    let json: Value = text.trim_start_matches('\u{FEFF}').parse().ok()?;
    json.get("kind")
        .map_or(Some(0), Value::as_u64)?
        .try_into()
        .ok()
}
