//! What a replay holds, without decoding it.

use std::io::Read;

use crate::container::block::{Blocks, Kind};
use crate::container::{self, Body, checkpoints};
use crate::{Column, Error, ErrorKind, Limits, TickRate};

/// A summary of a replay, from [`inspect`]. Its counts are of the blocks that are sound.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Info {
    /// The ticks.
    pub ticks: u64,
    /// The ticks per second.
    pub rate: TickRate,
    /// The version of the frame type.
    pub frame_version: u8,
    /// The columns, or `None` if the replay is bare.
    pub columns: Option<Vec<Column>>,
    /// The size of the whole file.
    pub file_bytes: u64,
    /// The size of the coded inputs alone.
    pub input_bytes: u64,
    /// The game's header as it is stored, which is enough to compare two. Empty for `()`.
    pub header: Vec<u8>,
    /// The state hashes.
    pub checkpoints: u64,
    /// The snapshots.
    pub snapshots: u64,
    /// Why playback would stop after `ticks`, or `None` if the replay is complete.
    pub problem: Option<Error>,
}

/// Verifies every checksum of a replay and sums up what it holds.
///
/// # Errors
///
/// If reading fails, or the start of the replay is not sound. Later damage is [`Info::problem`].
pub fn inspect(reader: impl Read, limits: Limits) -> Result<Info, Error> {
    let (mut blocks, head, body) = container::open(reader, limits)?;
    let mut info = Info {
        ticks: 0,
        rate: head.rate,
        frame_version: head.frame.version,
        columns: head.columns,
        file_bytes: 0,
        input_bytes: 0,
        header: head.header,
        checkpoints: 0,
        snapshots: 0,
        problem: None,
    };
    match body {
        Body::Bare { ticks, inputs } => {
            (info.ticks, info.input_bytes) = (ticks, inputs.len() as u64)
        }
        Body::Blocks => match count_blocks(&mut blocks, &mut info) {
            Err(error) if matches!(error.kind(), ErrorKind::Io(_)) => return Err(error),
            counted => info.problem = counted.err(),
        },
    }
    info.file_bytes = blocks.into_len()?;
    Ok(info)
}

fn count_blocks(blocks: &mut Blocks<impl Read>, info: &mut Info) -> Result<(), Error> {
    loop {
        let (heading, payload) = blocks.next()?;
        match heading.kind {
            Kind::SNAPSHOT => info.snapshots += 1,
            Kind::CHECKPOINTS => {
                info.checkpoints += checkpoints::read(info.ticks, &payload)?.len() as u64
            }
            kind if kind.has_inputs() => {
                info.ticks += heading.ticks;
                info.input_bytes += payload.len() as u64;
            }
            _ => {}
        }
        if heading.kind == Kind::LAST_INPUTS {
            return blocks.end();
        }
    }
}
