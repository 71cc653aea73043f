//! Playing a game's frames back.

use std::fmt;
use std::io::{Read, Seek};
use std::marker::PhantomData;
use std::ops::Range;

use codec_core::BitPack;
use codec_core::engine::{check_root, unpack_listed};

use crate::container::head::Head;
use crate::container::{self, Blocks, Body};
use crate::engine::{ChoicePlayer, Packed, Role, RowMap};
use crate::{Error, ErrorKind, Limits, Resume, TickRate, typed};

/// Reads a replay with a header of the type `H` and frames of the type `F`, of any version up to
/// their own.
///
/// It is an iterator over the frames. It ends without an error only if the replay is complete: a cut
/// or damaged one gives its sound frames, then one error, and never a wrong frame.
///
/// A clip gives no frame until the game has taken its state from [`start`](Self::start). A player
/// from [`Live`](crate::Live) also returns `None` while it [waits](Self::is_waiting) for more.
pub struct Player<R, H, F> {
    engine: ChoicePlayer<R>,
    header: H,
    has_failed: bool,
    marker: PhantomData<fn(F) -> F>,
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
    ) -> Result<(H, RowMap), Error> {
        const { check_root(F::SCHEMA) };
        let header = Packed::read(Role::Header, H::SCHEMA, &head.header)?;
        let columns = head.columns.as_deref();
        let map = RowMap::recorded(F::SCHEMA, &header, &head.frame, columns, &blocks.limits);
        let map = map.map_err(|misfit| misfit.error)?;
        let header = typed::unpack(Role::Header, &header)?;
        blocks.set_columns(&map.ranges(), body)?;
        Ok((header, map))
    }

    pub(crate) fn opened(
        blocks: Blocks<R>,
        head: Head,
        body: Body,
        (header, map): (H, RowMap),
    ) -> Result<Self, Error> {
        Ok(Self {
            engine: ChoicePlayer::opened(blocks, body, map, head.rate)?,
            header,
            has_failed: false,
            marker: PhantomData,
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
        self.engine.rate
    }

    /// Where playback starts. Call it before the first frame: a clip gives the state to restore and
    /// its tick in the original run, and any other replay gives no state and tick 0.
    ///
    /// # Errors
    ///
    /// If a frame has been played, or the replay is cut or damaged where its start state would be.
    pub fn start(&mut self) -> Result<Resume, Error> {
        self.engine.start().inspect(|_| self.has_failed = false)
    }

    /// Whether the last read found that no more of a [live](crate::Live) replay had arrived. After
    /// `next` has returned `None`, this tells a pause from the end.
    #[must_use]
    pub fn is_waiting(&self) -> bool {
        self.engine.rows.is_waiting()
    }

    /// The hash that was recorded before the current tick's frame, if there is one.
    pub fn stored_hash(&mut self) -> Option<u64> {
        self.engine.rows.recorded_hash()
    }

    /// The replay's summary, once its last frame has been played. Before that it is `None`, and
    /// [`Info::summary_as`](crate::Info::summary_as) is the way to read it.
    ///
    /// # Errors
    ///
    /// If the summary is too new for `S`, or was recorded with another type.
    pub fn summary_as<S: BitPack>(&mut self) -> Result<Option<S>, Error> {
        self.engine.rows.advance();
        self.engine.rows.summary().map(typed::summary).transpose()
    }

    /// The current tick, whose frame comes next. After [`start`](Self::start), a clip counts as its
    /// original run did.
    #[must_use]
    pub fn tick(&self) -> u64 {
        self.engine.rows.tick()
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
        self.engine.require_state()?;
        self.engine.rows.verify(hash)
    }

    fn frame(&mut self) -> Result<Option<F>, Error> {
        let frame = self.engine.frame()?.map(unpack_listed).transpose();
        // The engine has moved on past the frame that is refused.
        frame.map_err(|error| typed::frame_refusal(self.tick() - 1, error))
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
        let resume = self.engine.rows.seek(tick)?;
        self.has_failed = false;
        self.engine.has_given_state |= resume.snapshot.is_some();
        Ok(resume)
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
        self.engine.rows.tick_range()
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
