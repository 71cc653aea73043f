//! Playing a game's frames back.

use std::fmt;
use std::io::{Read, Seek};
use std::ops::Range;

use codec_core::{BitPack, ErrorKind as CodecKind};

use crate::container::head::Head;
use crate::container::{self, Blocks, Body};
use crate::frame::header::Header;
use crate::frame::{Frames, UNSEEN_CHANGE, summary};
use crate::stream::RowReader;
use crate::{Error, ErrorKind, Limits, Resume, TickRate};

/// Reads a replay with a header of the type `H` and frames of the type `F`, of any version up to
/// their own.
///
/// It is an iterator over the frames. It ends without an error only if the replay is complete: a cut
/// or damaged one gives its sound frames, then one error, and never a wrong frame.
///
/// A clip gives no frame until the game has taken its state from [`start`](Self::start). A player
/// from [`Live`](crate::Live) also returns `None` while it [waits](Self::is_waiting) for more.
pub struct Player<R, H, F> {
    rows: RowReader<R>,
    frames: Frames<F>,
    header: H,
    rate: TickRate,
    has_failed: bool,
    /// Whether the game has been given a state to play from.
    has_given_state: bool,
}

impl<R: Read, H: BitPack, F: BitPack> Player<R, H, F> {
    /// Opens a replay, bare or not. The player buffers `reader`, and reads it to its end.
    ///
    /// # Errors
    ///
    /// If the data is no replay, is too new, holds other types, or is cut or damaged at its start.
    pub fn new(reader: R) -> Result<Self, Error> {
        Self::with_limits(reader, Limits::default())
    }

    /// [`new`](Self::new) with other limits.
    ///
    /// # Errors
    ///
    /// As [`new`](Self::new).
    pub fn with_limits(reader: R, limits: Limits) -> Result<Self, Error> {
        let (mut blocks, head, body) = container::open(reader, limits)?;
        let typed = Self::fit(&mut blocks, &head, &body)?;
        Self::opened(blocks, head, body, typed)
    }

    /// Makes every check that depends on the types, before the player takes the reader.
    pub(crate) fn fit(
        blocks: &mut Blocks<R>,
        head: &Head,
        body: &Body,
    ) -> Result<(H, Frames<F>), Error> {
        let limits = blocks.limits;
        let header = Header::read(H::SCHEMA, &head.header)?;
        let frames =
            Frames::recorded(&header.shape, &head.frame, head.columns.as_deref(), &limits)?;
        let header = header.value()?;
        blocks.set_columns(&Vec::from_iter(frames.ranges()), body)?;
        Ok((header, frames))
    }

    pub(crate) fn opened(
        blocks: Blocks<R>,
        head: Head,
        body: Body,
        (header, frames): (H, Frames<F>),
    ) -> Result<Self, Error> {
        Ok(Self {
            header,
            rows: RowReader::new(blocks, body, &Vec::from_iter(frames.ranges()))?,
            frames,
            rate: head.rate,
            has_failed: false,
            has_given_state: false,
        })
    }

    /// The header that the game recorded.
    #[must_use]
    pub fn header(&self) -> &H {
        &self.header
    }

    /// The ticks per second that the game recorded. Whoever made the file chose it, so check it
    /// before you rank a time.
    #[must_use]
    pub fn rate(&self) -> TickRate {
        self.rate
    }

    /// Where playback starts. Call it before the first frame: a clip gives the state to restore and
    /// its tick in the original run, and any other replay gives no state and tick 0.
    ///
    /// # Errors
    ///
    /// If a frame has been played, or the replay is cut or damaged where its start state would be.
    pub fn start(&mut self) -> Result<Resume, Error> {
        self.rows.read_start()?;
        if self.rows.tick() != self.rows.first_tick() {
            let message = "playback is past the start; use `seek` to go back";
            return Err(Error::new(ErrorKind::InvalidInput, message));
        }
        let resume = self.rows.beginning();
        Ok(self.resumed(resume))
    }

    fn resumed(&mut self, resume: Resume) -> Resume {
        self.has_failed = false;
        self.has_given_state |= resume.snapshot.is_some();
        resume
    }

    /// Reads up to the next tick, and refuses to go on with a clip whose state the game lacks.
    #[inline]
    fn require_state(&mut self) -> Result<(), Error> {
        self.rows.advance();
        if self.has_given_state || self.rows.start().is_none() {
            return Ok(());
        }
        let tick = self.rows.first_tick();
        let message = format_args!(
            "the replay is a clip that starts from a saved state at tick {tick}; call `Player::start` \
             and restore that state before the first frame"
        );
        Err(Error::new(ErrorKind::StartStateNeeded, message))
    }

    /// Whether the last read found that no more of a [live](crate::Live) replay had arrived. After
    /// `next` has returned `None`, this tells a pause from the end.
    #[must_use]
    pub fn is_waiting(&self) -> bool {
        self.rows.is_waiting()
    }

    /// The hash that was recorded before the current tick's frame, if there is one.
    pub fn stored_hash(&mut self) -> Option<u64> {
        self.rows.recorded_hash()
    }

    /// The replay's summary, once its last frame has been played. Before that it is `None`, and
    /// [`Info::summary_as`](crate::Info::summary_as) is the way to read it.
    ///
    /// # Errors
    ///
    /// If the summary is too new for `S`, or was recorded with another type.
    pub fn summary_as<S: BitPack>(&mut self) -> Result<Option<S>, Error> {
        self.rows.advance();
        self.rows.summary().map(summary::unpack).transpose()
    }

    /// The current tick, whose frame comes next. After [`start`](Self::start), a clip counts as its
    /// original run did.
    #[must_use]
    pub fn tick(&self) -> u64 {
        self.rows.tick()
    }

    /// Compares the game's state before the current tick's frame with the recorded hash, and returns
    /// whether there was one. Call it before every frame and after the last: `hash` only runs at the
    /// ticks that have a checkpoint.
    ///
    /// A live player that is waiting cannot know yet whether this tick has a checkpoint. It runs
    /// `hash` once and keeps the result. If the recorded hash then arrives during `next` and
    /// differs, `next` returns the desync, and playback can go on.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Desync`] if the hashes differ. Playback can go on.
    /// [`ErrorKind::StartStateNeeded`] if the game has not taken the state of a clip.
    pub fn verify(&mut self, hash: impl FnOnce() -> u64) -> Result<bool, Error> {
        self.require_state()?;
        self.rows.verify(hash)
    }

    fn frame(&mut self) -> Result<Option<F>, Error> {
        self.require_state()?;
        let tick = self.tick();
        let frame = self.rows.row()?.map(|row| self.frames.unpack(row));
        frame.transpose().map_err(|error| match error.kind() {
            CodecKind::UnknownVariant => Error::too_new(format_args!(
                "`{}` has a new variant at tick {tick}",
                error.path()
            )),
            CodecKind::InvalidValue => Error::new(
                ErrorKind::Codec(error.kind()),
                format_args!("tick {tick}: {error}; {UNSEEN_CHANGE}"),
            ),
            _ => Error::codec(format_args!("tick {tick}"), &error),
        })
    }
}

impl<R: Read + Seek, H: BitPack, F: BitPack> Player<R, H, F> {
    /// Goes to the last snapshot at or before `tick`, or to the start, and decodes nothing before it.
    /// To reach `tick` itself, restore that state and play the frames up to it. The start of a
    /// clip comes with its start state.
    ///
    /// # Errors
    ///
    /// If the replay ends, or is cut or damaged, before `tick`. The player then stays where it was.
    pub fn seek(&mut self, tick: u64) -> Result<Resume, Error> {
        let resume = self.rows.seek(tick)?;
        Ok(self.resumed(resume))
    }

    /// From the replay's first tick to the tick after its last frame, for a scrub bar. It decodes
    /// nothing, and reads the start of each block only once.
    ///
    /// The range of a live replay grows. That of a cut or damaged one ends with the last block that
    /// can be found, and playback reports the fault.
    ///
    /// # Errors
    ///
    /// If reading fails, or the replay is too new or over a limit.
    pub fn tick_range(&mut self) -> Result<Range<u64>, Error> {
        self.rows.tick_range()
    }
}

impl<R: Read, H: BitPack, F: BitPack> Iterator for Player<R, H, F> {
    type Item = Result<F, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_failed {
            return None;
        }
        let frame = self.frame();
        self.has_failed =
            (frame.as_ref()).is_err_and(|error| !matches!(error.kind(), ErrorKind::Desync { .. }));
        frame.transpose()
    }
}

impl<R: Read, H: BitPack, F: BitPack> fmt::Debug for Player<R, H, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Player")
            .field("tick", &self.tick())
            .finish_non_exhaustive()
    }
}
