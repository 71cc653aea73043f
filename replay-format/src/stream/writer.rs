//! Rows into blocks.

use std::io::{self, Write};

use crate::container::MAGIC;
use crate::container::block::{CHECKSUM_BYTES, Kind, MAX_HEADING, Mark};
use crate::container::checkpoints::{self, Checkpoint};
use crate::container::head::Head;
use crate::container::start::Start;
use crate::model::{Encoder, Model};
use crate::work;
use crate::{Error, ErrorKind, Limit, Limits};

/// A block ends at about this size whatever the interval, which bounds memory on both sides.
const BLOCK_BYTES: usize = 64 << 10;

/// The most that one checkpoint takes.
const CHECKPOINT_BYTES: usize = 18;

/// The most blocks that one call and then `finish` write: hashes and inputs twice, and a snapshot.
const MAX_BLOCKS_TO_FINISH: u64 = 5;

/// A tick makes at most one decision for each unit of its work, and each takes about two bytes at
/// worst.
const MAX_BYTES_PER_WORK: u64 = 3;

pub(crate) struct RowWriter<W: Write> {
    /// An error replaces the writer after a failure, since no block after a lost one could be read.
    writer: Result<W, Error>,
    limits: Limits,
    /// The end of the blocks so far.
    at: Mark,
    /// The number of the first tick, which is 0 unless the replay is a clip.
    first_tick: u64,
    tick_work: u64,
    model: Model,
    /// The ticks and checkpoints since the last block.
    encoder: Encoder,
    pending_ticks: u64,
    checkpoints: Vec<Checkpoint>,
    last_checkpoint: Option<Checkpoint>,
    /// The ticks after which a block is written.
    interval: Option<u64>,
}

impl<W: Write> RowWriter<W> {
    /// Writes the head at once, so that a crash in the first interval still leaves a replay.
    pub(crate) fn new(writer: W, head: &Head, limits: Limits) -> Result<Self, Error> {
        let ranges = head.ranges();
        limits.check(Limit::Columns, ranges.len() as u128)?;
        let mut this = Self {
            writer: Ok(writer),
            limits,
            at: Mark::default(),
            first_tick: 0,
            tick_work: work::of_tick(&ranges),
            model: Model::new(&ranges),
            encoder: Encoder::new(),
            pending_ticks: 0,
            checkpoints: Vec::new(),
            last_checkpoint: None,
            interval: None,
        };
        let mut bytes = [&MAGIC[..], &[head.format_version]].concat();
        this.at.position = bytes.len() as u64;
        let head = head.to_bytes();
        limits.check(Limit::BlockBytes, head.len() as u128)?;
        this.check_work(Kind::HEAD, head.len() as u64)?;
        this.append(&mut bytes, Kind::HEAD, 0, &head);
        this.write(&bytes)?;
        Ok(this)
    }

    /// Makes the replay a clip.
    pub(crate) fn start(&mut self, start: &Start) -> Result<(), Error> {
        if !self.at.follows_head() || self.pending_ticks > 0 || self.last_checkpoint.is_some() {
            let advice = "give it once, before any frame, hash or snapshot";
            return Err(Error::invalid("the start state comes too late", advice));
        }
        self.extra(Kind::START, &start.to_bytes())?;
        self.first_tick = start.tick;
        Ok(())
    }

    /// The summary follows every tick, so a cut file that still has it has lost no tick.
    pub(crate) fn summary(&mut self, summary: &[u8]) -> Result<(), Error> {
        self.extra(Kind::SUMMARY, summary)
    }

    pub(crate) fn limits(&self) -> &Limits {
        &self.limits
    }

    /// The number of the next tick.
    pub(crate) fn tick(&self) -> u64 {
        self.first_tick + self.ticks_written()
    }

    fn ticks_written(&self) -> u64 {
        self.at.chain.tick + self.pending_ticks
    }

    pub(crate) fn set_interval(&mut self, ticks: Option<u64>) {
        self.interval = ticks.map(|ticks| ticks.max(2));
    }

    #[inline]
    fn usable(&mut self) -> Result<&mut W, Error> {
        self.writer.as_mut().map_err(|error| error.clone())
    }

    fn stop(&mut self, error: Error) -> Error {
        self.writer = Err(error.clone());
        error
    }

    /// Refuses `bytes` more in a block of this kind, and a tick if the block is for inputs, unless
    /// the replay could still be finished within the limit on work.
    #[inline]
    fn check_work(&self, kind: Kind, bytes: u64) -> Result<(), Error> {
        let mut tally = self.at.tally();
        tally.ticks += self.pending_ticks + u64::from(kind.has_inputs());
        tally.snapshots += u64::from(kind == Kind::SNAPSHOT);
        tally.blocks += MAX_BLOCKS_TO_FINISH;
        let pending = self.encoder.len() + self.checkpoints.len() * CHECKPOINT_BYTES;
        let framing = MAX_BLOCKS_TO_FINISH * (MAX_HEADING + CHECKSUM_BYTES) as u64;
        tally.bytes += pending as u64 + framing + bytes;
        self.limits
            .check(Limit::Work, tally.work(self.tick_work).into())
    }

    /// Adds the next block to `bytes`.
    fn append(&mut self, bytes: &mut Vec<u8>, kind: Kind, ticks: u64, payload: &[u8]) {
        let before = bytes.len();
        self.at.chain.append(bytes, kind, ticks, payload);
        self.at.position += (bytes.len() - before) as u64;
        self.at.count(kind);
    }

    fn write(&mut self, bytes: &[u8]) -> Result<(), Error> {
        let writer = self.usable()?;
        let written = writer.write_all(bytes).and_then(|()| flush_fully(writer));
        written.map_err(|error| {
            self.stop(Error::new(
                ErrorKind::Io(error.kind()),
                format_args!("the replay could not be written, and recording has stopped: {error}"),
                "the blocks before this one can still be played",
            ))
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
            .check(Limit::Ticks, u128::from(self.ticks_written()) + 1)?;
        self.check_work(Kind::INPUTS, MAX_BYTES_PER_WORK * self.tick_work)?;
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
        let checkpoint = Checkpoint { tick, hash };
        if !checkpoint.is_new_after(self.last_checkpoint.as_ref())? {
            return Ok(());
        }
        self.check_work(Kind::CHECKPOINTS, CHECKPOINT_BYTES as u64)?;
        self.last_checkpoint = Some(checkpoint);
        self.checkpoints.extend(self.last_checkpoint);
        if self.checkpoints.len() * CHECKPOINT_BYTES >= self.full_block() {
            self.flush()?;
        }
        Ok(())
    }

    /// Writes a block that holds no ticks, after all that is pending.
    pub(crate) fn extra(&mut self, kind: Kind, payload: &[u8]) -> Result<(), Error> {
        kind.check_len(payload.len() as u128, &self.limits)?;
        self.check_work(kind, payload.len() as u64)?;
        // The hash of this very tick goes after the block, where a player that seeks here finds it.
        let tick = self.tick();
        let current = self.checkpoints.pop_if(|newest| newest.tick == tick);
        let mut bytes = self.pending_blocks(Kind::INPUTS)?;
        self.checkpoints.extend(current);
        self.append(&mut bytes, kind, 0, payload);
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
        let finished = Error::invalid("the replay is finished", "");
        std::mem::replace(&mut self.writer, Err(finished))
    }

    /// Checkpoints come first, so that a player has them before it plays their ticks.
    fn pending_blocks(&mut self, kind: Kind) -> Result<Vec<u8>, Error> {
        self.usable()?;
        let mut bytes = Vec::new();
        let block_tick = self.first_tick + self.at.chain.tick;
        let hashes = checkpoints::write(block_tick, &std::mem::take(&mut self.checkpoints));
        let inputs = std::mem::replace(&mut self.encoder, Encoder::new()).finish();
        let fits = self
            .limits
            .check(Limit::BlockBytes, hashes.len().max(inputs.len()) as u128);
        fits.map_err(|error| self.stop(error))?;
        if !hashes.is_empty() {
            self.append(&mut bytes, Kind::CHECKPOINTS, 0, &hashes);
        }
        let ticks = std::mem::take(&mut self.pending_ticks);
        if ticks > 0 || kind == Kind::LAST_INPUTS {
            self.append(&mut bytes, kind, ticks, &inputs);
        }
        Ok(bytes)
    }
}

/// Flushes, and tries again whenever a signal interrupts it, as `write_all` does for writing.
pub(crate) fn flush_fully(writer: &mut impl Write) -> io::Result<()> {
    loop {
        match writer.flush() {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            flushed => return flushed,
        }
    }
}

/// A game that panics or returns early keeps its last ticks, in a replay that says it is unfinished.
impl<W: Write> Drop for RowWriter<W> {
    fn drop(&mut self) {
        // There is no caller left to tell of a failure.
        let _ = self.flush();
    }
}
