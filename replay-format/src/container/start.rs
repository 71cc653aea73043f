//! The payload of the block that makes a replay a clip.

use super::bits::{BitReader, BitWriter};
use crate::{Error, Limit, Limits};

/// Below this, a first tick plus any number of ticks that could be played fits a `u64`.
const FIRST_TICK_BOUND: u64 = 1 << 63;

/// The most that the first tick adds to the state.
pub(super) const MAX_TICK_BYTES: u128 = 9;

/// The state that a clip starts from, and the tick of the original run at which it was taken.
#[derive(Clone)]
pub(crate) struct Start {
    pub(crate) tick: u64,
    pub(crate) state: Vec<u8>,
}

impl Start {
    pub(crate) fn new(tick: u64, state: Vec<u8>, limits: &Limits) -> Result<Self, Error> {
        if tick >= FIRST_TICK_BOUND {
            let problem = format_args!("a clip cannot start at tick {tick}");
            return Err(Error::invalid(problem, "use one below 2^63"));
        }
        limits.check(Limit::SnapshotBytes, state.len() as u128)?;
        Ok(Self { tick, state })
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let mut tick = BitWriter::default();
        tick.number(self.tick);
        [&tick.finish()[..], &self.state].concat()
    }

    pub(crate) fn from_bytes(payload: &[u8], limits: &Limits) -> Result<Self, Error> {
        let mut reader = BitReader::new(payload);
        let tick = reader.number().filter(|&tick| tick < FIRST_TICK_BOUND);
        let tick = tick.ok_or_else(|| Error::damaged_head("its first tick makes no sense"))?;
        Self::new(tick, reader.rest().to_vec(), limits)
    }
}
