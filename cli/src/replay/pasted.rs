//! A share code in the place of a replay's file.

use std::path::Path;

use anyhow::{Result, anyhow, bail};
use codec_core::{CodeFormat, ErrorKind as CodecKind};
use replay_format::{Error, ErrorKind, Limits, find_code, from_code};

use super::limits::reworded;
use super::rereadable::Rereadable;
use crate::format::{Spelling, other_formats};
use crate::io::Input;
use crate::text::shortened;

/// The bare replay in `text`, which is its code or a message that holds the code.
pub fn read_code(text: &str, format: CodeFormat) -> Result<Vec<u8>, Error> {
    from_code(text, format).or_else(|_| from_code(&find_code(text, format)?, format))
}

/// Opens a replay's file, a file that holds its code, or an argument that is no file but a code.
/// Messages call such an argument by `name`.
pub fn open(input: &Input, name: &str, spelling: &Spelling, limits: Limits) -> Result<Rereadable> {
    if let Input::File(path) = input
        && !path.exists()
        && let Some(text) = path.to_str()
    {
        let name = Input::File(name.into());
        match find(text, spelling) {
            Ok(bare) => return Rereadable::of_bytes(&name, &bare),
            Err(Some(error)) if !is_like_a_file(path) => bail!(
                "cannot read {}: there is no such file\nhint: if it is a share code: {error}",
                shortened(text, 60)
            ),
            Err(_) => {}
        }
    }
    let source = Rereadable::open(input)?;
    let opened = replay_format::table::Reader::new(source.start()?, limits).map(drop);
    let (Some(error), Some(text)) = (
        opened.err().filter(|it| it.kind() == ErrorKind::NotAReplay),
        source.short_text(),
    ) else {
        return Ok(source);
    };
    match find(&text, spelling) {
        Ok(bare) => Rereadable::of_bytes(input, &bare),
        Err(Some(as_code)) => Err(anyhow!(
            "{}\nhint: if it holds a share code: {as_code}",
            source.blame(error)
        )),
        Err(None) => Ok(source),
    }
}

/// There is no error if nothing in `text` is even like a code.
fn find(text: &str, spelling: &Spelling) -> Result<Vec<u8>, Option<anyhow::Error>> {
    read_code(text, spelling.format()).map_err(|error| {
        let is_valid = |name| {
            spelling
                .with(name)
                .is_some_and(|it| read_code(text, it).is_ok())
        };
        let hints = other_formats(is_valid);
        (error.kind() != ErrorKind::Codec(CodecKind::EmptyCode) || !hints.is_empty())
            .then(|| anyhow!("{}{hints}", reworded(&error)))
    })
}

/// Whether an argument ends as `run.bpr` does, or is too short to hold any replay.
fn is_like_a_file(path: &Path) -> bool {
    const SHORTEST_CODE: usize = 15;
    let has_extension = path.extension().is_some_and(|it| matches!(it.len(), 1..=6));
    let name = path.file_name().unwrap_or_default();
    has_extension || name.len() < SHORTEST_CODE
}
