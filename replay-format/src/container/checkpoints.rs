//! The payload of a block of state hashes.

use super::bits::{BitReader, BitWriter};
use crate::Error;

/// The hash of the game's state after `tick` inputs.
#[derive(Clone, Copy)]
pub(crate) struct Checkpoint {
    pub(crate) tick: u64,
    pub(crate) hash: u64,
}

impl Checkpoint {
    /// Whether this adds to the checkpoints that end in `last`. A tick can have only one hash.
    pub(crate) fn is_new_after(self, last: Option<&Self>) -> Result<bool, Error> {
        match last.filter(|last| last.tick == self.tick) {
            Some(last) if last.hash != self.hash => Err(Error::invalid(
                format_args!("tick {} has another hash already", self.tick),
                "give it only one",
            )),
            same_tick => Ok(same_tick.is_none()),
        }
    }
}

/// `checkpoints` rise from `first_tick`, which is that of the block.
pub(crate) fn write(first_tick: u64, checkpoints: &[Checkpoint]) -> Vec<u8> {
    let (mut writer, mut before) = (BitWriter::default(), first_tick);
    for checkpoint in checkpoints {
        writer.number(checkpoint.tick - before);
        writer.put(checkpoint.hash, 64);
        before = checkpoint.tick;
    }
    writer.finish()
}

pub(crate) fn read(first_tick: u64, payload: &[u8]) -> Result<Vec<Checkpoint>, Error> {
    parse(first_tick, payload).ok_or_else(|| Error::damaged(first_tick, "its hashes make no sense"))
}

fn parse(first_tick: u64, payload: &[u8]) -> Option<Vec<Checkpoint>> {
    let (mut reader, mut tick) = (BitReader::new(payload), first_tick);
    let mut checkpoints = Vec::new();
    while !reader.rest().is_empty() {
        tick = tick.checked_add(reader.number()?)?;
        let hash = reader.take(64)? as u64;
        checkpoints.push(Checkpoint { tick, hash });
    }
    Some(checkpoints)
}
