//! Recognizing a file that is not what `pack` was told.

use std::io::Read;

use anyhow::{Result, bail};
use replay_format::Limits;
use replay_format::keypress::Format;

use crate::io::Utf8;
use crate::replay::rereadable::Rereadable;

/// Names the files that are likeliest to be given by mistake.
pub fn refuse_other_files(source: &Rereadable, limits: Limits) -> Result<()> {
    let mut start = Vec::new();
    source.start()?.take(4).read_to_end(&mut start)?;
    if start == b"PK\x03\x04" || start == b"\xD0\xCF\x11\xE0" {
        bail!("{source} is a workbook or an archive, not text; save the sheet as CSV");
    } else if replay_format::inspect(source.start()?, limits).is_ok() {
        bail!("{source} is a replay already; `bitpack replay unpack` prints it as text");
    }
    Ok(())
}

/// For a text that failed as CSV, but starts as a keypress format does.
pub fn format_hint(source: &Rereadable) -> Option<String> {
    let formats = [(Format::TEXT, "keypress"), (Format::CSV, "keypress-csv")];
    let (_, name) = formats.into_iter().find(|&(format, _)| {
        source.start().is_ok_and(|bytes| {
            let text = Utf8::new(bytes);
            let mut frames = replay_format::keypress::Reader::new(text, format, Limits::default());
            matches!(frames.next(), Some(Ok(_))) && frames.take(100_000).all(|keys| keys.is_ok())
        })
    })?;
    Some(format!(
        "\nhint: it looks like another format; try --from {name}"
    ))
}
