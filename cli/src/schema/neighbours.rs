//! The schema files that a new one will lie beside.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use serde_json::Value;

use super::INPUT_LIMIT_MIB;
use crate::io::{Input, Output, folder};

/// The `kind` of each other schema file in the folder of `output`. Standard output counts as lying
/// in the current folder, unless the system tells which file the shell sends it to.
pub fn kinds(output: &Output) -> Result<Vec<u8>> {
    let redirected = || {
        fs::canonicalize("/dev/stdout")
            .ok()
            .filter(|it| it.is_file())
    };
    let own = output.replaced_file().or_else(redirected);
    let own = own.unwrap_or_default();
    let folder = folder(&own);
    let entries = fs::read_dir(folder);
    let entries = entries.with_context(|| format!("cannot list {}", folder.display()))?;
    let others = entries.flatten().map(|entry| entry.path()).filter(|path| {
        let is_json = path
            .extension()
            .is_some_and(|it| it.eq_ignore_ascii_case("json"));
        (is_json || path.extension() == own.extension()) && path.file_name() != own.file_name()
    });
    Ok(others.filter_map(|path| kind_of(&path)).collect())
}

/// Reads only the keys that it needs, so that a schema with a fault or in a later format counts too.
fn kind_of(path: &Path) -> Option<u8> {
    // Opening a named pipe would wait for its other end.
    let file = path.is_file().then(|| Input::File(path.to_owned()))?;
    let text = file.read_text(INPUT_LIMIT_MIB).ok();
    let text = text.filter(|text| text.contains("\"bitpack_schema\""))?;
    let kind = text.parse::<Value>().ok()?.get("kind")?.as_u64()?;
    kind.try_into().ok()
}
