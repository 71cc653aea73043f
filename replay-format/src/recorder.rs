//! Recording a game's frames.

use std::fmt;
use std::io::Write;

use codec_core::BitPack;

use crate::container::block::Kind;
use crate::container::start::Start;
use crate::engine::{ChoiceRecorder, Role, RowMap};
use crate::typed::{self, FramePacker};
use crate::{Error, Limits, TickRate};

/// Writes a replay of frames of the type `F`, one for each tick.
///
/// Ticks count from 0. A hash or a snapshot at tick K is of the state *before* the frame of tick K.
///
/// A recorder that is dropped without [`finish`](Self::finish) writes the ticks that it still
/// holds, and leaves a replay that says it is unfinished. After a write has failed, every call
/// returns that error. A write or flush that is merely interrupted is tried again.
pub struct Recorder<W: Write, F> {
    engine: ChoiceRecorder<W>,
    packer: FramePacker<F>,
}

impl<W: Write, F: BitPack> Recorder<W, F> {
    /// Starts a replay. `header` is what the game needs to set up the same run, such as the level
    /// and the random seed, or `&()`. If it has quantized fields, start the game from
    /// [`as_played`](crate::as_played). The recorder writes whole blocks, so `writer` needs no
    /// buffer.
    ///
    /// # Errors
    ///
    /// If the header would not load, a frame has too many columns, or writing fails.
    pub fn new<H: BitPack>(writer: W, header: &H, rate: TickRate) -> Result<Self, Error> {
        Self::with_limits(writer, header, rate, Limits::default())
    }

    /// [`new`](Self::new) with other limits. Whoever plays the replay needs them too.
    ///
    /// # Errors
    ///
    /// As [`new`](Self::new).
    pub fn with_limits<H: BitPack>(
        writer: W,
        header: &H,
        rate: TickRate,
        limits: Limits,
    ) -> Result<Self, Error> {
        let header = typed::pack(Role::Header, header)?;
        let map = RowMap::newest(F::SCHEMA, &header, &[], &limits)?;
        Ok(Self {
            engine: ChoiceRecorder::new(writer, map, &header, rate, limits)?,
            packer: FramePacker::NEW,
        })
    }

    /// Makes the replay a clip, which starts from `state` at `tick` and not from a new game. Call it
    /// first, for a game that goes on from a save. A player must take that state from
    /// [`Player::start`](crate::Player::start), and the bare form and share codes keep it.
    ///
    /// # Errors
    ///
    /// If anything has been recorded already, `state` is over the limit for a snapshot, or writing
    /// fails.
    pub fn start_from(&mut self, tick: u64, state: &[u8]) -> Result<(), Error> {
        let start = Start::new(tick, state.to_vec(), self.engine.rows.limits())?;
        self.engine.rows.start(&start)
    }

    /// Writes a block after every `ticks` ticks, and at least 2, which is the most that a crash
    /// can lose. The default is 10 seconds of game time. With `None` a block is written only on
    /// [`flush`](Self::flush) or at 64 KiB, which gives the smallest file.
    pub fn set_flush_interval(&mut self, ticks: Option<u64>) {
        self.engine.set_flush_interval(ticks);
    }

    /// Records the frame of the current tick, and returns it as it will be played back.
    ///
    /// **Simulate with the frame that this returns.** Quantizing, clamping and sorting change a
    /// frame, and a game that simulates with the original will desync on playback.
    ///
    /// # Errors
    ///
    /// If the frame would not load, or a limit is reached: nothing is recorded then, and
    /// recording can go on. Or if writing fails.
    pub fn record(&mut self, frame: &F) -> Result<F, Error> {
        let (choices, played) = self.packer.pack(frame, self.tick())?;
        self.engine.record(choices)?;
        Ok(played)
    }

    /// The current tick, which is the number of frames recorded so far, plus the tick that was given
    /// to [`start_from`](Self::start_from).
    #[must_use]
    pub fn tick(&self) -> u64 {
        self.engine.rows.tick()
    }

    /// Stores a hash of the game's state before the current tick's frame, for
    /// [`Player::verify`](crate::Player::verify). It takes about 9 bytes.
    ///
    /// # Errors
    ///
    /// If this tick has another hash already, a limit is reached, or writing fails.
    pub fn checkpoint(&mut self, hash: u64) -> Result<(), Error> {
        self.engine.rows.checkpoint(hash)
    }

    /// Stores the game's state before the current tick's frame, for
    /// [`Player::seek`](crate::Player::seek). The bytes are the game's own, and are not compressed.
    ///
    /// # Errors
    ///
    /// If `state` is over the limit, or writing fails.
    pub fn snapshot(&mut self, state: &[u8]) -> Result<(), Error> {
        self.engine.rows.extra(Kind::SNAPSHOT, state)
    }

    /// Writes everything so far, and flushes the writer.
    ///
    /// # Errors
    ///
    /// If writing fails.
    pub fn flush(&mut self) -> Result<(), Error> {
        self.engine.rows.flush()
    }

    /// Marks the replay as complete, and returns the writer.
    ///
    /// # Errors
    ///
    /// If writing fails.
    pub fn finish(self) -> Result<W, Error> {
        self.engine.finish(None)
    }

    /// [`finish`](Self::finish) with a summary of the run, such as its score, for
    /// [`Info::summary_as`](crate::Info::summary_as).
    ///
    /// # Errors
    ///
    /// If writing fails. Or if the summary would not load or is over a limit: the replay is then
    /// finished without it, and [`Error::into_replay`] gives back a `Vec<u8>` that was the writer.
    pub fn finish_with<S: BitPack>(mut self, summary: &S) -> Result<W, Error> {
        let packed = typed::pack(Role::Summary, summary);
        let written = packed.and_then(|packed| self.engine.rows.summary(&packed.bytes));
        let writer = self.finish()?;
        let Err(error) = written else {
            return Ok(writer);
        };
        let error = error.with_more_advice("the replay was finished without its summary");
        // A file outlives its writer, but a `Vec` is the only copy of the replay.
        let replay = castaway::cast!(writer, Vec<u8>).ok();
        Err(error.with_replay(replay))
    }
}

impl<W: Write, F: BitPack> fmt::Debug for Recorder<W, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Recorder")
            .field("tick", &self.tick())
            .finish_non_exhaustive()
    }
}
