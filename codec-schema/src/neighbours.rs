//! The schema files that a new one will lie beside.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

/// The kinds of the other schema files in the folder of `path`, each with a file that has it.
/// A new type needs another kind, so that its codes and theirs are told apart. `read` gives the
/// text of a file.
pub fn kinds_beside(path: &Path, read: fn(&Path) -> Option<String>) -> BTreeMap<u8, PathBuf> {
    let folder = path.parent().filter(|it| !it.as_os_str().is_empty());
    let entries = fs::read_dir(folder.unwrap_or(Path::new("."))).into_iter();
    let could_be_schema = |other: &Path| {
        let is_json = (other.extension()).is_some_and(|it| it.eq_ignore_ascii_case("json"));
        (is_json || other.extension() == path.extension()) && other.file_name() != path.file_name()
    };
    let others = entries.flatten().flatten().map(|entry| entry.path());
    // Opening a named pipe would wait for its other end.
    let others = others.filter(|it| could_be_schema(it) && it.is_file());
    others
        .filter_map(|it| Some((kind_in(&read(&it)?)?, it)))
        .collect()
}

/// Reads only the keys that it needs, so that a schema with a fault or in a later format counts too.
fn kind_in(text: &str) -> Option<u8> {
    let text = text.contains("\"bitpack_schema\"").then_some(text)?;
    let json: Value = text.trim_start_matches('\u{FEFF}').parse().ok()?;
    json.get("kind")
        .map_or(Some(0), Value::as_u64)?
        .try_into()
        .ok()
}
