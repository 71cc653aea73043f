//! Checksummed blocks.

use std::io::{self, BufReader, Read, Seek};

use super::bits::{BitReader, BitWriter};
use crate::{Error, Limit, Limits};

/// A kind, two numbers of up to 10 bytes, and their check.
const MAX_HEADING: usize = 22;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Kind(pub(crate) u8);

impl Kind {
    pub(crate) const HEAD: Self = Self(1);
    pub(crate) const INPUTS: Self = Self(2);
    pub(crate) const LAST_INPUTS: Self = Self(3);
    pub(crate) const SNAPSHOT: Self = Self(4);
    pub(crate) const CHECKPOINTS: Self = Self(0x81);

    pub(crate) fn has_inputs(self) -> bool {
        matches!(self, Self::INPUTS | Self::LAST_INPUTS)
    }

    /// Refuses a payload that is over the limit for this kind.
    pub(crate) fn check_len(self, len: u128, limits: &Limits) -> Result<(), Error> {
        match self {
            Self::SNAPSHOT => limits.check(Limit::SnapshotBytes, len),
            _ => limits.check(Limit::BlockBytes, len),
        }
    }

    /// Whether a reader that does not know it may play on without it.
    fn is_skippable(self) -> bool {
        self.0 >= 0x80
    }
}

/// What a block's checksum covers without the block storing it, so that it fits only its place.
#[derive(Clone, Copy, Default)]
pub(crate) struct Chain {
    /// The ticks before the block.
    pub(crate) tick: u64,
    checksum: u32,
}

impl Chain {
    /// The chain after a block.
    fn then(self, heading: &Heading, payload: &[u8]) -> Self {
        let mut hasher = crc32fast::Hasher::new();
        hasher.update(&self.checksum.to_le_bytes());
        hasher.update(&self.tick.to_le_bytes());
        hasher.update(&heading.to_bytes());
        hasher.update(payload);
        Self {
            tick: self.tick + heading.ticks,
            checksum: hasher.finalize(),
        }
    }

    /// Appends the next block to `bytes`.
    pub(crate) fn append(&mut self, bytes: &mut Vec<u8>, kind: Kind, ticks: u64, payload: &[u8]) {
        let len = payload.len() as u64;
        let heading = Heading { kind, ticks, len };
        *self = self.then(&heading, payload);
        bytes.extend(heading.to_bytes());
        bytes.extend(payload);
        bytes.extend(self.checksum.to_le_bytes());
    }
}

pub(crate) struct Heading {
    pub(crate) kind: Kind,
    pub(crate) ticks: u64,
    len: u64,
}

impl Heading {
    /// It has a check of its own, so that a damaged length is not taken for a cut file.
    fn to_bytes(&self) -> Vec<u8> {
        let mut writer = BitWriter::default();
        writer.put(self.kind.0, 8);
        writer.number(self.ticks);
        writer.number(self.len);
        let mut bytes = writer.finish();
        bytes.push(crc32fast::hash(&bytes) as u8);
        bytes
    }

    fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let mut reader = BitReader::new(bytes);
        let (kind, ticks, len) = (Kind(reader.byte()?), reader.number()?, reader.number()?);
        Some(Self { kind, ticks, len }).filter(|heading| heading.to_bytes() == bytes)
    }

    /// Refuses a block, after `tick` ticks, that playback can neither use nor skip.
    fn require_playable(&self, tick: u64) -> Result<(), Error> {
        match self.kind {
            kind if kind.has_inputs() => Ok(()),
            Kind::HEAD => Err(Error::damaged(tick, "it has a second head")),
            Kind(kind) if self.kind != Kind::SNAPSHOT && !self.kind.is_skippable() => {
                Err(Error::too_new(format_args!(
                    "after {tick} ticks it has a block of kind {kind}"
                )))
            }
            _ if self.ticks > 0 => Err(Error::damaged(tick, "a block has stray ticks")),
            _ => Ok(()),
        }
    }
}

/// A place between two blocks.
#[derive(Clone, Copy, Default)]
pub(crate) struct Mark {
    /// In bytes from the start of the replay.
    pub(crate) position: u64,
    pub(crate) chain: Chain,
}

/// Reads blocks in turn.
pub(crate) struct Blocks<R> {
    reader: BufReader<R>,
    pub(crate) at: Mark,
    limits: Limits,
}

impl<R: Read> Blocks<R> {
    pub(super) fn new(reader: R, limits: Limits) -> Self {
        Self {
            reader: BufReader::new(reader),
            at: Mark::default(),
            limits,
        }
    }

    /// Memory grows with the bytes that are there, never with `len`.
    pub(super) fn read_up_to(&mut self, len: u64) -> Result<Vec<u8>, Error> {
        let mut bytes = Vec::new();
        let read = self.reader.by_ref().take(len).read_to_end(&mut bytes);
        self.at.position += bytes.len() as u64;
        read?;
        Ok(bytes)
    }

    fn read(&mut self, len: u64) -> Result<Vec<u8>, Error> {
        let bytes = self.read_up_to(len)?;
        if (bytes.len() as u64) < len {
            return Err(Error::unfinished(self.at.chain.tick));
        }
        Ok(bytes)
    }

    fn damaged(&self, problem: &str) -> Error {
        Error::damaged(self.at.chain.tick, problem)
    }

    /// Reads the start of the next block. `payload` or `skip` must follow.
    pub(crate) fn heading(&mut self) -> Result<Heading, Error> {
        let mut bytes = self.read(1)?;
        let numbers_ended = |bytes: &[u8]| bytes[1..].iter().filter(|&&byte| byte < 0x80).count();
        while numbers_ended(&bytes) < 2 && bytes.len() < MAX_HEADING {
            bytes.extend(self.read(1)?);
        }
        bytes.extend(self.read(1)?);
        let heading = Heading::from_bytes(&bytes);
        let heading =
            heading.ok_or_else(|| self.damaged("the start of a block fails its check"))?;
        let ticks = u128::from(self.at.chain.tick) + u128::from(heading.ticks);
        self.limits.check(Limit::Ticks, ticks)?;
        heading.kind.check_len(heading.len.into(), &self.limits)?;
        Ok(heading)
    }

    /// Reads the rest of the block, and verifies it.
    pub(crate) fn payload(&mut self, heading: &Heading) -> Result<Vec<u8>, Error> {
        let payload = self.read(heading.len)?;
        let chain = self.at.chain.then(heading, &payload);
        if self.read(4)? != chain.checksum.to_le_bytes() {
            return Err(self.damaged("a block is altered, missing or repeated"));
        }
        self.at.chain = chain;
        Ok(payload)
    }

    /// Reads and verifies the next block after the head.
    pub(crate) fn next(&mut self) -> Result<(Heading, Vec<u8>), Error> {
        let (tick, heading) = (self.at.chain.tick, self.heading()?);
        let payload = self.payload(&heading)?;
        heading.require_playable(tick)?;
        Ok((heading, payload))
    }

    /// Checks that nothing follows the last block.
    pub(crate) fn end(&mut self) -> Result<(), Error> {
        match self.read_up_to(1)?[..] {
            [] => Ok(()),
            _ => Err(self.damaged("more data follows its end")),
        }
    }

    /// The size of the whole replay, by reading to its end.
    pub(crate) fn into_len(mut self) -> Result<u64, Error> {
        Ok(self.at.position + io::copy(&mut self.reader, &mut io::sink())?)
    }
}

impl<R: Read + Seek> Blocks<R> {
    /// Relative, so that a replay may start anywhere in a larger file.
    fn move_to(&mut self, position: u64) -> Result<(), Error> {
        self.reader
            .seek_relative(position.wrapping_sub(self.at.position) as i64)?;
        self.at.position = position;
        Ok(())
    }

    pub(crate) fn go_to(&mut self, mark: Mark) -> Result<(), Error> {
        self.move_to(mark.position)?;
        self.at = mark;
        Ok(())
    }

    /// Steps over the rest of the block without verifying it.
    pub(crate) fn skip(&mut self, heading: &Heading) -> Result<(), Error> {
        if let Err(error) = heading.require_playable(self.at.chain.tick) {
            // Only a sound block shows that the replay is too new, and not damaged.
            return self.payload(heading).and(Err(error));
        }
        self.move_to(self.at.position.saturating_add(heading.len))?;
        let checksum = self.read(4)?;
        self.at.chain = Chain {
            tick: self.at.chain.tick + heading.ticks,
            checksum: checksum
                .iter()
                .rev()
                .fold(0, |sum, &byte| sum << 8 | u32::from(byte)),
        };
        Ok(())
    }
}
