//! The bytes of a game's header, which the library gives only to those who have its type.

use std::io::{Read, Seek};

use anyhow::{Context, Result};
use replay_format::Limits;

use super::rows::Replay;

const CHECKSUM_BYTES: u64 = 4;

/// In the bare form they come last before the inputs and the checksum.
pub fn read(replay: &Replay, limits: Limits) -> Result<Vec<u8>> {
    let (source, info) = (&replay.source, &replay.info);
    let blame = |error| source.blame(error);
    // Any start that holds the head will do, and a short one spares coding every tick again.
    let start = source.start()?.take(info.file_bytes - info.input_bytes);
    let mut finished = tempfile::tempfile()?;
    replay_format::repair(start, &mut finished, limits).map_err(blame)?;
    finished.rewind()?;
    let bare = replay_format::to_bare(finished, limits).map_err(blame)?;
    let sizes = replay_format::inspect(&bare[..], limits).map_err(blame)?;
    let end = sizes.file_bytes - sizes.input_bytes - CHECKSUM_BYTES;
    let header = bare.get((end - sizes.header_bytes) as usize..end as usize);
    Ok(header
        .context("the replay changed while it was read")?
        .to_vec())
}
