//! The most that a replay can cost to decode, from what it says before anything is decoded.
//!
//! The weights are part of the public [`Limits::work`](crate::Limits::work). The `replay` benchmark
//! times the worst file for each weight.

use crate::model::Range;

/// Every change of a row is compared with the runs before it, however few columns there are.
const TICK: u64 = 8;
/// An axis that changes is compared with its past moves.
const AXIS: u64 = 4;
/// Finding an axis's new value takes up to two decisions for each bit.
const AXIS_BIT: u64 = 2;
const BLOCK: u64 = 10;
/// A snapshot clears the model's tables. It also rebuilds every column, so it costs a tick as well.
const SNAPSHOT: u64 = 200;
/// This many bytes of the file are one unit of work.
pub(crate) const BYTES_PER_UNIT: u64 = 4;

/// The work of one tick with these columns, if every column changes.
pub(crate) fn of_tick(ranges: &[Range]) -> u64 {
    let of_column = |range: &Range| match range.last {
        0 | 1 => 1,
        last => AXIS + AXIS_BIT * u64::from(last.ilog2() + 1),
    };
    TICK + ranges.iter().map(of_column).sum::<u64>()
}

/// The work of one tick with these columns, if no column changes.
pub(crate) fn of_idle_tick(ranges: &[Range]) -> u64 {
    TICK + ranges.len() as u64
}

/// How much a replay holds of everything that costs work.
#[derive(Clone, Copy, Default)]
pub(crate) struct Tally {
    pub(crate) ticks: u64,
    pub(crate) blocks: u64,
    pub(crate) snapshots: u64,
    pub(crate) bytes: u64,
}

impl Tally {
    /// The sum stops at `u64::MAX`, so the default limit refuses nothing.
    #[inline]
    pub(crate) fn work(self, tick_work: u64) -> u64 {
        let parts = [
            self.ticks.saturating_mul(tick_work),
            self.blocks.saturating_mul(BLOCK),
            self.snapshots.saturating_mul(SNAPSHOT + tick_work),
            self.bytes / BYTES_PER_UNIT,
        ];
        parts.into_iter().fold(0, u64::saturating_add)
    }
}

/// A first block with more ticks than this for each byte is idle, repeats itself or is forged.
pub(crate) const MAX_PLAIN_TICKS_PER_BYTE: u64 = 1000;
