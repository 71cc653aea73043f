//! Rows into blocks.

use std::io::Write;

use crate::container::block::{Chain, Kind};
use crate::container::checkpoints::{self, Checkpoint};
use crate::container::head::Head;
use crate::container::{FORMAT_VERSION, MAGIC};
use crate::model::{Encoder, Model};
use crate::{Column, Error, ErrorKind, Limit, Limits};

/// A block ends at about this size whatever the interval, which bounds memory on both sides.
const BLOCK_BYTES: usize = 64 << 10;

/// The most that one checkpoint takes.
const CHECKPOINT_BYTES: usize = 18;

pub(crate) struct RowWriter<W: Write> {
    /// Gone once it has failed or is finished. What follows a lost block could never be read.
    writer: Result<W, Error>,
    limits: Limits,
    chain: Chain,
    model: Model,
    /// The ticks and checkpoints since the last block.
    encoder: Encoder,
    pending_ticks: u64,
    checkpoints: Vec<Checkpoint>,
    last_checkpoint: Option<Checkpoint>,
    /// The ticks after which a block is written.
    pub(crate) interval: Option<u64>,
}

impl<W: Write> RowWriter<W> {
    /// Writes the head at once, so that a crash in the first interval still leaves a replay.
    pub(crate) fn new(writer: W, head: &Head, limits: Limits) -> Result<Self, Error> {
        let columns = head.columns.as_deref().unwrap_or_default();
        limits.check(Limit::Columns, columns.len() as u128)?;
        let mut this = Self {
            writer: Ok(writer),
            limits,
            chain: Chain::default(),
            model: Model::new(&Vec::from_iter(columns.iter().map(Column::indices))),
            encoder: Encoder::new(),
            pending_ticks: 0,
            checkpoints: Vec::new(),
            last_checkpoint: None,
            interval: None,
        };
        let (head, mut bytes) = (head.to_bytes(), [&MAGIC[..], &[FORMAT_VERSION]].concat());
        limits.check(Limit::BlockBytes, head.len() as u128)?;
        this.chain.append(&mut bytes, Kind::HEAD, 0, &head);
        this.write(&bytes)?;
        Ok(this)
    }

    /// The ticks so far.
    pub(crate) fn tick(&self) -> u64 {
        self.chain.tick + self.pending_ticks
    }

    #[inline]
    fn usable(&mut self) -> Result<&mut W, Error> {
        self.writer.as_mut().map_err(|error| error.clone())
    }

    fn stop(&mut self, error: Error) -> Error {
        self.writer = Err(error.clone());
        error
    }

    fn write(&mut self, bytes: &[u8]) -> Result<(), Error> {
        let writer = self.usable()?;
        let written = writer.write_all(bytes).and_then(|()| writer.flush());
        written.map_err(|error| {
            let message = format_args!(
                "the replay could not be written, and recording has stopped: {error}; the blocks \
                 before this one can still be played"
            );
            self.stop(Error::new(ErrorKind::Io(error.kind()), message))
        })
    }

    /// The size at which a block is written, which leaves room for one more tick under the limit.
    fn full_block(&self) -> usize {
        BLOCK_BYTES.min(self.limits.block_bytes / 2)
    }

    #[inline]
    pub(crate) fn row(&mut self, row: &[u64]) -> Result<(), Error> {
        self.usable()?;
        self.limits
            .check(Limit::Ticks, u128::from(self.tick()) + 1)?;
        self.model.encode(&mut self.encoder, row);
        self.pending_ticks += 1;
        let is_due = self
            .interval
            .is_some_and(|interval| self.pending_ticks >= interval);
        if is_due || self.encoder.len() >= self.full_block() {
            self.flush()?;
        }
        Ok(())
    }

    pub(crate) fn checkpoint(&mut self, hash: u64) -> Result<(), Error> {
        self.usable()?;
        let tick = self.tick();
        match self.last_checkpoint {
            Some(last) if last.tick == tick && last.hash == hash => return Ok(()),
            Some(last) if last.tick == tick => {
                let message =
                    format_args!("tick {tick} has another hash already; give it only one");
                return Err(Error::new(ErrorKind::InvalidInput, message));
            }
            _ => {}
        }
        self.last_checkpoint = Some(Checkpoint { tick, hash });
        self.checkpoints.extend(self.last_checkpoint);
        if self.checkpoints.len() * CHECKPOINT_BYTES >= self.full_block() {
            self.flush()?;
        }
        Ok(())
    }

    /// Writes a block that holds no ticks, after all that is pending.
    pub(crate) fn extra(&mut self, kind: Kind, payload: &[u8]) -> Result<(), Error> {
        kind.check_len(payload.len() as u128, &self.limits)?;
        // The hash of this very tick goes after the block, where a player that seeks here finds it.
        let tick = self.tick();
        let current = self.checkpoints.pop_if(|newest| newest.tick == tick);
        let mut bytes = self.pending_blocks(Kind::INPUTS)?;
        self.checkpoints.extend(current);
        self.chain.append(&mut bytes, kind, 0, payload);
        if kind == Kind::SNAPSHOT {
            self.model.restart();
        }
        self.write(&bytes)
    }

    pub(crate) fn flush(&mut self) -> Result<(), Error> {
        let bytes = self.pending_blocks(Kind::INPUTS)?;
        self.write(&bytes)
    }

    pub(crate) fn finish(mut self) -> Result<W, Error> {
        let bytes = self.pending_blocks(Kind::LAST_INPUTS)?;
        self.write(&bytes)?;
        let finished = Error::new(ErrorKind::InvalidInput, "the replay is finished");
        std::mem::replace(&mut self.writer, Err(finished))
    }

    /// Checkpoints come first, so that a player has them before it plays their ticks.
    fn pending_blocks(&mut self, kind: Kind) -> Result<Vec<u8>, Error> {
        self.usable()?;
        let mut bytes = Vec::new();
        let hashes = checkpoints::write(self.chain.tick, &std::mem::take(&mut self.checkpoints));
        let inputs = std::mem::replace(&mut self.encoder, Encoder::new()).finish();
        let fits = self
            .limits
            .check(Limit::BlockBytes, hashes.len().max(inputs.len()) as u128);
        fits.map_err(|error| self.stop(error))?;
        if !hashes.is_empty() {
            self.chain.append(&mut bytes, Kind::CHECKPOINTS, 0, &hashes);
        }
        let ticks = std::mem::take(&mut self.pending_ticks);
        if ticks > 0 || kind == Kind::LAST_INPUTS {
            self.chain.append(&mut bytes, kind, ticks, &inputs);
        }
        Ok(bytes)
    }
}

/// A game that panics or returns early keeps its last ticks, in a replay that says it is unfinished.
impl<W: Write> Drop for RowWriter<W> {
    fn drop(&mut self) {
        // There is no caller left to tell of a failure.
        let _ = self.flush();
    }
}
