//! Reads blocks in turn, within the limits.

use std::io::{self, BufReader, Read, Seek};
use std::ops;

use super::bare::Body;
use super::block::{CHECKSUM_BYTES, Chain, Heading, Kind, Mark};
use super::start::Start;
use super::survey::{Survey, survey};
use crate::model::Range;
use crate::work::{self, Tally};
use crate::{Error, ErrorKind, Limit, Limits};

/// How a replay's bytes arrive, which decides what it means when the reader has none.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Arrival {
    /// The replay is all there, so it ends or has failed.
    Whole,
    /// More may come after `WouldBlock`, but not after the end.
    Stream,
    /// More may come even after the end.
    GrowingFile,
}

/// A call that fails for lack of bytes can be made again, and reads no byte twice.
pub(crate) struct Blocks<R> {
    reader: BufReader<R>,
    pub(crate) arrival: Arrival,
    /// The end of the last sound block.
    pub(crate) at: Mark,
    /// The bytes that have been read past `at`.
    held: Vec<u8>,
    pub(crate) limits: Limits,
    /// Known once the bytes before the first block have been read.
    pub(super) format_version: Option<u8>,
    tick_work: u64,
    has_ended: bool,
}

/// Where a reader was, which may be inside a block.
pub(crate) struct Bookmark {
    at: Mark,
    held: Vec<u8>,
}

impl<R: Read> Blocks<R> {
    pub(crate) fn new(reader: R, limits: Limits, arrival: Arrival) -> Self {
        Self {
            reader: BufReader::new(reader),
            arrival,
            at: Mark::default(),
            held: Vec::new(),
            limits,
            format_version: None,
            tick_work: work::of_tick(&[]),
            has_ended: false,
        }
    }

    /// Whether `error` only says that no more of a live replay has arrived yet.
    pub(crate) fn means_waiting(&self, error: &Error) -> bool {
        use io::ErrorKind::{TimedOut, WouldBlock};
        self.arrival != Arrival::Whole
            && matches!(error.kind(), ErrorKind::Io(WouldBlock | TimedOut))
    }

    /// Counts the work of a tick by these columns from now on. A bare replay has no blocks to come,
    /// so all its work is checked here.
    pub(crate) fn set_columns(&mut self, ranges: &[Range], body: &Body) -> Result<(), Error> {
        self.tick_work = work::of_tick(ranges);
        let mut tally = self.at.tally();
        if let Body::Bare(bare) = body {
            tally.ticks = bare.ticks;
        }
        self.check_work(tally)
    }

    fn check_work(&self, tally: Tally) -> Result<(), Error> {
        self.limits
            .check(Limit::Work, tally.work(self.tick_work).into())
    }

    /// Reads until `len` bytes are held or the reader ends, and returns all that are held. Memory
    /// grows with the bytes that are there, never with `len`.
    pub(super) fn hold_available(&mut self, len: u64) -> Result<&[u8], Error> {
        let missing = len.saturating_sub(self.held.len() as u64);
        (self.reader.by_ref().take(missing)).read_to_end(&mut self.held)?;
        Ok(&self.held)
    }

    /// As `hold_available`, but the end of a growing file is a reason to wait.
    pub(super) fn hold(&mut self, len: u64) -> Result<&[u8], Error> {
        let is_short = (self.hold_available(len)?.len() as u64) < len;
        if is_short && self.arrival == Arrival::GrowingFile {
            return Err(io::Error::from(io::ErrorKind::WouldBlock).into());
        }
        Ok(&self.held)
    }

    /// Moves on past the bytes that are held, and returns them.
    pub(super) fn take_held(&mut self) -> Vec<u8> {
        self.at.position += self.held.len() as u64;
        std::mem::take(&mut self.held)
    }

    fn unfinished(&self) -> Error {
        Error::unfinished(self.at.chain.tick)
    }

    fn damaged(&self, problem: &str) -> Error {
        Error::damaged(self.at.chain.tick, problem)
    }

    /// Reads the start of the next block, without moving on.
    pub(crate) fn heading(&mut self) -> Result<Heading, Error> {
        let mut len = 0;
        while !Heading::is_whole(&self.held[..len]) {
            len += 1;
            if self.hold(len as u64)?.len() < len {
                return Err(self.unfinished());
            }
        }
        let heading = Heading::from_bytes(&self.held[..len])
            .ok_or_else(|| self.damaged("the start of a block fails its check"))?;
        let ticks = u128::from(self.at.chain.tick) + u128::from(heading.ticks);
        self.limits.check(Limit::Ticks, ticks)?;
        heading.kind.check_len(heading.len.into(), &self.limits)?;
        let mut end = self.at;
        end.count(heading.kind);
        end.chain.tick = ticks as u64;
        end.position = end.position.saturating_add(heading.block_len());
        self.check_work(end.tally())?;
        Ok(heading)
    }

    /// Reads the rest of the block, without moving on.
    pub(crate) fn gather(&mut self, heading: &Heading) -> Result<(), Error> {
        let len = heading.block_len();
        if (self.hold(len)?.len() as u64) < len {
            return Err(self.unfinished());
        }
        Ok(())
    }

    /// Reads the rest of the block and verifies it, without moving on. Returns where its payload
    /// is in `held`, and the chain after it.
    fn verified(&mut self, heading: &Heading) -> Result<(ops::Range<usize>, Chain), Error> {
        self.gather(heading)?;
        let end = self.held.len() - CHECKSUM_BYTES;
        let payload = end - heading.len as usize..end;
        let chain = self.at.chain.then(heading, &self.held[payload.clone()]);
        if self.held[end..] != chain.checksum.to_le_bytes() {
            return Err(self.damaged("a block is altered, missing or repeated"));
        }
        Ok((payload, chain))
    }

    /// Moves on past the block that is held, and returns what was held of it.
    fn pass(&mut self, kind: Kind, chain: Chain) -> Vec<u8> {
        self.at.chain = chain;
        self.at.count(kind);
        self.take_held()
    }

    /// Reads the rest of the block, verifies it and moves on.
    pub(crate) fn payload(&mut self, heading: &Heading) -> Result<Vec<u8>, Error> {
        let (payload, chain) = self.verified(heading)?;
        let mut bytes = self.pass(heading.kind, chain);
        bytes.truncate(payload.end);
        bytes.drain(..payload.start);
        Ok(bytes)
    }

    /// Reads the start state if that comes next. A faulty one is never passed, so that no reader
    /// can get to the ticks of a clip without it.
    pub(crate) fn start(&mut self) -> Result<Option<Start>, Error> {
        if !self.at.follows_head() {
            return Ok(None);
        }
        let heading = self.heading()?;
        if heading.kind != Kind::START {
            return Ok(None);
        }
        let (payload, chain) = self.verified(&heading)?;
        heading.require_playable(&self.at)?;
        let start = Start::from_bytes(&self.held[payload], &self.limits)?;
        self.pass(heading.kind, chain);
        Ok(Some(start))
    }

    /// Reads and verifies the next block after the head.
    pub(crate) fn next(&mut self) -> Result<(Heading, Vec<u8>), Error> {
        let (place, heading) = (self.at, self.heading()?);
        let payload = self.payload(&heading)?;
        heading.require_playable(&place)?;
        Ok((heading, payload))
    }

    /// Checks that nothing follows the last block. A live replay does not wait for that.
    pub(crate) fn end(&mut self) -> Result<(), Error> {
        self.has_ended = true;
        match self.hold_available(1).map(<[u8]>::is_empty) {
            Ok(false) => Err(self.damaged("more data follows its end")),
            Err(error) if !self.means_waiting(&error) => Err(error),
            _ => Ok(()),
        }
    }

    /// The size of the whole replay, by reading to its end.
    pub(crate) fn into_len(mut self) -> Result<u64, Error> {
        self.read_rest(|_| Ok(()))?;
        Ok(self.at.position)
    }

    /// Reads all that follows the last sound block. Returns its size in bytes and what it holds.
    pub(crate) fn into_survey(mut self) -> Result<(u64, Survey), Error> {
        let start = self.at.position;
        let (chain, limits, has_ended) = (self.at.chain, self.limits, self.has_ended);
        let survey = self.read_rest(|rest| match has_ended {
            // Blocks after the end are another replay's.
            true => survey(io::empty(), chain, limits),
            false => survey(rest, chain, limits),
        })?;
        Ok((self.at.position - start, survey))
    }

    /// Lets `look` at the rest of the file, and then reads on to its end. Reading is work too, and
    /// what follows a complete replay may be only as large as a block, so an endless pipe is refused.
    fn read_rest<T>(
        &mut self,
        look: impl FnOnce(&mut dyn Read) -> io::Result<T>,
    ) -> Result<T, Error> {
        let held = self.take_held();
        let most_work = self.limits.work.saturating_mul(work::BYTES_PER_UNIT);
        let allowed = match self.has_ended {
            true => self.limits.block_bytes as u64,
            false => u64::MAX,
        };
        let most = most_work.min(allowed).saturating_add(work::BYTES_PER_UNIT);
        let mut rest = self.reader.by_ref().take(most);
        let seen = look(&mut held.chain(&mut rest))?;
        io::copy(&mut rest, &mut io::sink())?;
        let read = most - rest.limit();
        self.at.position += read;
        self.check_work(Tally {
            bytes: self.at.position,
            ..Tally::default()
        })?;
        if read + held.len() as u64 > allowed {
            return Err(Error::new(
                ErrorKind::LimitExceeded(Limit::BlockBytes),
                format_args!("more than {allowed} bytes of other data follow the replay's end"),
                "if that is intended, raise `Limits::block_bytes`",
            ));
        }
        Ok(seen)
    }
}

impl<R: Read + Seek> Blocks<R> {
    /// Relative, so that a replay may start anywhere in a larger file.
    pub(crate) fn go_to(&mut self, mark: Mark) -> Result<(), Error> {
        let here = self.at.position + self.held.len() as u64;
        (self.reader).seek_relative(mark.position.wrapping_sub(here) as i64)?;
        self.held.clear();
        self.at = mark;
        Ok(())
    }

    /// Notes the place to come back to. `go_to` or `return_to` must follow.
    pub(crate) fn leave(&mut self) -> Bookmark {
        let (at, held) = (self.at, self.take_held());
        Bookmark { at, held }
    }

    pub(crate) fn return_to(&mut self, Bookmark { at, held }: Bookmark) -> Result<(), Error> {
        let mut after_held = at;
        after_held.position += held.len() as u64;
        self.go_to(after_held)?;
        (self.at, self.held) = (at, held);
        Ok(())
    }

    /// Steps over the rest of the block without verifying it. After a failure, `go_to` or
    /// `return_to` must follow.
    pub(crate) fn skip(&mut self, heading: &Heading) -> Result<(), Error> {
        if let Err(error) = heading.require_playable(&self.at) {
            // Only a sound block shows that the replay is too new, and not damaged.
            return self.payload(heading).and(Err(error));
        }
        let mut before_checksum = self.at;
        before_checksum.position =
            (self.at.position).saturating_add(heading.block_len()) - CHECKSUM_BYTES as u64;
        self.go_to(before_checksum)?;
        let checksum = self.hold(CHECKSUM_BYTES as u64)?.try_into().ok();
        let chain = Chain {
            tick: self.at.chain.tick + heading.ticks,
            checksum: u32::from_le_bytes(checksum.ok_or_else(|| self.unfinished())?),
        };
        self.pass(heading.kind, chain);
        Ok(())
    }
}
