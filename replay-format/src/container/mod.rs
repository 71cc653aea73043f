//! The bytes around the coded inputs. See `docs/format-replay.md`.

pub(crate) mod bare;
pub(crate) mod bits;
pub(crate) mod block;
pub(crate) mod checkpoints;
mod description;
pub(crate) mod head;

use std::io::Read;

use block::{Blocks, Kind};
use head::Head;

use crate::{Error, ErrorKind, Limit, Limits};

/// The first byte cannot start a UTF-8 text.
pub(crate) const MAGIC: [u8; 4] = *b"\x89BPR";

pub(crate) const FORMAT_VERSION: u8 = 1;

/// What follows the head of a replay.
pub(crate) enum Body {
    /// Blocks, which are still to be read.
    Blocks,
    /// All the inputs, as the replay is bare.
    Bare { ticks: u64, inputs: Vec<u8> },
}

/// Reads the start of a replay in either form.
pub(crate) fn open<R: Read>(reader: R, limits: Limits) -> Result<(Blocks<R>, Head, Body), Error> {
    let mut blocks = Blocks::new(reader, limits);
    let mut start = blocks.read_up_to(MAGIC.len() as u64 + 1)?;
    if start.first().is_some_and(|&first| bare::is_tag(first)) {
        start.extend(blocks.read_up_to((limits.block_bytes as u64).saturating_add(1))?);
        limits.check(Limit::BlockBytes, start.len() as u128)?;
        let (head, ticks, inputs) = bare::read(&start, &limits)?;
        return Ok((blocks, head, Body::Bare { ticks, inputs }));
    }
    match start.strip_prefix(&MAGIC) {
        Some([FORMAT_VERSION]) => {}
        Some([0]) => return Err(Error::damaged_head("there is no format version 0")),
        Some(&[version]) => return Err(newer_format(version)),
        _ if !start.is_empty() && MAGIC.starts_with(&start) => return Err(cut_head()),
        _ => return Err(not_a_replay(start.is_empty())),
    }
    let head = blocks
        .heading()
        .and_then(|heading| match (heading.kind, heading.ticks) {
            (Kind::HEAD, 0) => blocks.payload(&heading),
            _ => Err(Error::damaged(0, "")),
        });
    let head = head.map_err(|error| match error.kind() {
        ErrorKind::Unfinished => cut_head(),
        ErrorKind::Damaged => Error::damaged_head("its first block fails the check"),
        _ => error,
    })?;
    Ok((blocks, Head::from_described(&head, &limits)?, Body::Blocks))
}

fn newer_format(version: u8) -> Error {
    Error::too_new(format_args!(
        "its format is version {version}, and only up to {FORMAT_VERSION} can be read"
    ))
}

fn cut_head() -> Error {
    let message =
        "the replay is unfinished: it was cut short before its first tick; get another copy";
    Error::new(ErrorKind::Unfinished, message)
}

fn not_a_replay(is_empty: bool) -> Error {
    let reason = if is_empty {
        "it is empty"
    } else {
        "it does not start like one"
    };
    let message = format_args!("this is not a replay: {reason}; check that it is the right file");
    Error::new(ErrorKind::NotAReplay, message)
}
