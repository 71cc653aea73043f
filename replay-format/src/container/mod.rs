//! The bytes around the coded inputs. See `docs/format-replay.md`.

pub(crate) mod bare;
pub(crate) mod bits;
pub(crate) mod block;
pub(crate) mod checkpoints;
mod description;
pub(crate) mod head;
mod reader;
pub(crate) mod start;
mod survey;

use std::io::Read;

pub(crate) use bare::Body;
use block::Kind;
use head::{FIRST_FORMAT_VERSION, Head, readable_version};
pub(crate) use reader::{Arrival, Blocks, Bookmark};

use crate::{Error, ErrorKind, Limit, Limits};

/// The first byte cannot start a UTF-8 text.
pub(crate) const MAGIC: [u8; 4] = *b"\x89BPR";

/// Reads the start of a replay in either form.
pub(crate) fn open<R: Read>(reader: R, limits: Limits) -> Result<(Blocks<R>, Head, Body), Error> {
    let mut blocks = Blocks::new(reader, limits, Arrival::Whole);
    let (head, body) = read_head(&mut blocks)?;
    Ok((blocks, head, body))
}

/// Reads the head. The call can be repeated while a live replay has too few bytes.
pub(crate) fn read_head(blocks: &mut Blocks<impl Read>) -> Result<(Head, Body), Error> {
    let known_version = blocks.format_version;
    let (head, body) = match known_version {
        Some(version) => (read_head_block(blocks, version)?, Body::Blocks),
        None if blocks.hold(1)?.first().copied().is_some_and(bare::is_tag) => read_bare(blocks)?,
        None => {
            let version = read_magic(blocks)?;
            (read_head_block(blocks, version)?, Body::Blocks)
        }
    };
    blocks.set_columns(&head.ranges(), &body)?;
    Ok((head, body))
}

/// A bare replay has no length, so it ends where its reader does, even in a growing file.
fn read_bare(blocks: &mut Blocks<impl Read>) -> Result<(Head, Body), Error> {
    let limits = blocks.limits;
    let bytes = blocks.hold_available((limits.block_bytes as u64).saturating_add(1))?;
    limits.check(Limit::BlockBytes, bytes.len() as u128)?;
    let (head, bare) = bare::read(bytes, &limits)?;
    blocks.take_held();
    Ok((head, Body::Bare(bare)))
}

/// Returns the format version. No file needs a later one than the first so far.
fn read_magic(blocks: &mut Blocks<impl Read>) -> Result<u8, Error> {
    let start = blocks.hold(MAGIC.len() as u64 + 1)?;
    let version = match start.strip_prefix(&MAGIC) {
        Some(&[version]) => readable_version(version, FIRST_FORMAT_VERSION)?,
        _ if !start.is_empty() && MAGIC.starts_with(start) => return Err(cut_head()),
        _ => return Err(not_a_replay(start.is_empty())),
    };
    blocks.take_held();
    blocks.format_version = Some(version);
    Ok(version)
}

fn read_head_block(blocks: &mut Blocks<impl Read>, version: u8) -> Result<Head, Error> {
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
    Head::from_described(version, &head, &blocks.limits)
}

fn cut_head() -> Error {
    let problem = "the replay is unfinished: it was cut short before its first tick";
    Error::new(ErrorKind::Unfinished, problem, "get another copy")
}

fn not_a_replay(is_empty: bool) -> Error {
    let reason = if is_empty {
        "it is empty"
    } else {
        "it does not start like one"
    };
    let problem = format_args!("this is not a replay: {reason}");
    Error::new(
        ErrorKind::NotAReplay,
        problem,
        "check that it is the right file",
    )
}
