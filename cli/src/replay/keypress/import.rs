//! A keypress format as a replay.

use std::io::Write;

use anyhow::Result;
use replay_format::keypress::{Format, Reader};
use replay_format::{Limits, Recorder, TickRate};

use crate::io::Utf8;
use crate::progress::Progress;
use crate::replay::rereadable::Rereadable;

/// Records `source` as a replay of `SixKeys`, and returns notes for the user.
pub fn pack(
    source: &Rereadable,
    format: Format,
    writer: &mut dyn Write,
    rate: TickRate,
    limits: Limits,
) -> Result<Vec<String>> {
    let blame = |error| source.blame(error);
    let mut reader = Reader::new(Utf8::new(source.start()?), format, limits);
    let mut recorder = Recorder::with_limits(writer, &(), rate, limits).map_err(blame)?;
    recorder.set_flush_interval(None);
    let mut progress = Progress::new("packing", None);
    let mut is_empty = true;
    for keys in &mut reader {
        is_empty = false;
        recorder.record(&keys.map_err(blame)?).map_err(blame)?;
        progress.advance(1);
    }
    recorder.finish().map_err(blame)?;
    let irregular = reader.first_irregular_tick().map(|tick| {
        format!(
            "a state in record {} does not follow from the record before; only up or down is \
             kept, so it will unpack as another",
            tick + 1
        )
    });
    // It is a valid text, but also what a failed export leaves.
    let empty = is_empty.then(|| "it is empty, so the replay has no ticks".to_owned());
    Ok(irregular.into_iter().chain(empty).collect())
}
