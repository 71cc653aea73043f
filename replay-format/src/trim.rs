//! Cutting a clip out of a replay.

use std::io::{Read, Seek, Write};
use std::ops::{Bound, Range, RangeBounds};

use crate::container::block::Kind;
use crate::container::start::Start;
use crate::stream::{RowReader, RowWriter};
use crate::{Error, Limits};

/// What [`trim`] wrote.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Trimmed {
    /// The ticks of the original run that the new replay holds.
    pub ticks: Range<u64>,
    /// Whether the new replay starts from a state. If not, no snapshot was early enough, and it
    /// starts a new game at tick 0.
    pub has_start_state: bool,
}

/// Writes a range of a replay's ticks as a complete replay, with their hashes and snapshots. It
/// needs none of the game's types.
///
/// The result starts at the last snapshot at or before the range, which becomes its start state.
/// Its ticks keep their numbers. A range may reach past the end of a complete replay. The summary is
/// kept only if every tick is, since it describes the whole run.
///
/// # Errors
///
/// If the range holds no tick of the replay, the replay is bare or is not sound within the range, or
/// reading or writing fails. What was written by then is not a finished replay.
pub fn trim(
    reader: impl Read + Seek,
    writer: impl Write,
    ticks: impl RangeBounds<u64>,
    limits: Limits,
) -> Result<Trimmed, Error> {
    let wanted = half_open(&ticks);
    let (head, mut from) = RowReader::open(reader, limits)?;
    from.read_start()?;
    let held = from.tick_range()?;
    if wanted.start.max(held.start) >= wanted.end.min(held.end) {
        let advice = format_args!("choose one within {held:?}");
        return Err(Error::invalid(
            "the range holds no tick of the replay",
            advice,
        ));
    }
    let resume = from.seek(wanted.start)?;
    let has_start_state = resume.snapshot.is_some();
    let mut to = RowWriter::new(writer, &head, limits)?;
    if let Some(state) = resume.snapshot {
        to.start(&Start::new(resume.tick, state, &limits)?)?;
    }
    loop {
        let is_inside = from.tick() < wanted.end;
        while let Some(extra) = from.next_extra() {
            if extra.kind == Kind::SNAPSHOT && is_inside {
                to.extra(extra.kind, &extra.payload)?;
            }
        }
        if let Some(hash) = from.recorded_hash() {
            to.checkpoint(hash)?;
        }
        if !is_inside {
            break;
        }
        match from.row()? {
            Some(row) => to.row(row)?,
            None => break,
        }
    }
    if let Some(summary) = from.summary().filter(|_| resume.tick == held.start) {
        to.summary(summary)?;
    }
    let ticks = resume.tick..to.tick();
    to.finish()?;
    Ok(Trimmed {
        ticks,
        has_start_state,
    })
}

fn half_open(ticks: &impl RangeBounds<u64>) -> Range<u64> {
    let start = match ticks.start_bound() {
        Bound::Included(&tick) => tick,
        Bound::Excluded(&tick) => tick.saturating_add(1),
        Bound::Unbounded => 0,
    };
    let end = match ticks.end_bound() {
        Bound::Included(&tick) => tick.saturating_add(1),
        Bound::Excluded(&tick) => tick,
        Bound::Unbounded => u64::MAX,
    };
    start..end
}
