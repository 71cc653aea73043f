//! The schema files that a new one will lie beside.

use std::fs;
use std::path::Path;

use codec_schema::engine::kinds_beside;

use super::INPUT_LIMIT_MIB;
use crate::io::{Input, Output};

/// The `kind` of each other schema file in the folder of `output`. Standard output counts as lying
/// in the current folder, unless the system tells which file the shell sends it to.
pub fn kinds(output: &Output) -> Vec<u8> {
    let redirected = || {
        fs::canonicalize("/dev/stdout")
            .ok()
            .filter(|it| it.is_file())
    };
    let own = output.replaced_file().or_else(redirected);
    let read = |other: &Path| {
        Input::File(other.to_owned())
            .read_text(INPUT_LIMIT_MIB)
            .ok()
    };
    kinds_beside(&own.unwrap_or_default(), read)
        .into_keys()
        .collect()
}
