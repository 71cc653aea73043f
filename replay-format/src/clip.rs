//! Keeping only the last seconds of a game.

use std::collections::VecDeque;
use std::fmt;
use std::io::Write;
use std::time::Duration;

use codec_core::BitPack;

use crate::container::checkpoints::Checkpoint;
use crate::container::head::Head;
use crate::container::start::Start;
use crate::engine::{Role, RowMap};
use crate::stream::RowWriter;
use crate::typed::{self, FramePacker};
use crate::{Error, Limit, Limits, TickRate};

/// By default a state is taken this many times in the time that is kept.
const STATES_PER_CLIP: u64 = 4;

/// Keeps the last seconds of a game in bounded memory, and saves them as a clip at any moment.
///
/// A clip is a complete replay that starts from a state of the game. To keep the whole run too,
/// give the same frames to a [`Recorder`](crate::Recorder).
///
/// ```
/// use replay_format::{ClipRecorder, Player, TickRate};
/// use std::time::Duration;
///
/// let mut recent = ClipRecorder::new(&(), TickRate::HZ_60, Duration::from_secs(4))?;
/// let mut state = 0_u32;
/// for _ in 0..6000 {
///     state += u32::from(recent.record(&1_u8, || state.to_le_bytes().to_vec())?);
/// }
/// let clip = recent.save(Vec::new())?;
///
/// let mut player = Player::<_, (), u8>::new(&clip[..])?;
/// let start = player.start()?;
/// assert_eq!((start.tick, start.snapshot), (5760, Some(5760_u32.to_le_bytes().to_vec())));
/// assert_eq!(player.count(), 240);
/// # Ok::<(), replay_format::Error>(())
/// ```
pub struct ClipRecorder<F> {
    head: Head,
    map: RowMap,
    limits: Limits,
    kept_ticks: u64,
    snapshot_interval: u64,
    tick: u64,
    /// The oldest comes first, and starts the clip.
    stretches: VecDeque<Stretch>,
    checkpoints: VecDeque<Checkpoint>,
    packer: FramePacker<F>,
    row: Vec<u64>,
}

/// A state, and the ticks from it to the next state.
struct Stretch {
    start: Start,
    ticks: u64,
    /// One row after another. They are coded only for a clip that is saved.
    rows: Vec<u64>,
}

impl<F: BitPack> ClipRecorder<F> {
    /// Starts at tick 0, and keeps at least the last `keep` of game time. `header` is as for
    /// [`Recorder::new`](crate::Recorder::new).
    ///
    /// # Errors
    ///
    /// If the header would not load, or the frame or `keep` is over a limit.
    pub fn new<H: BitPack>(header: &H, rate: TickRate, keep: Duration) -> Result<Self, Error> {
        Self::with_limits(header, rate, keep, Limits::default())
    }

    /// [`new`](Self::new) with other limits. They apply to each clip, and not to the whole run.
    ///
    /// # Errors
    ///
    /// As [`new`](Self::new).
    pub fn with_limits<H: BitPack>(
        header: &H,
        rate: TickRate,
        keep: Duration,
        limits: Limits,
    ) -> Result<Self, Error> {
        let header = typed::pack(Role::Header, header)?;
        let map = RowMap::newest(F::SCHEMA, &header, &[], &limits)?;
        let kept_ticks = (keep.as_nanos() * u128::from(rate.ticks()))
            .div_ceil(Duration::from_secs(rate.seconds().into()).as_nanos());
        limits.check(Limit::Ticks, kept_ticks)?;
        let mut recorder = Self {
            head: map.head(&header, rate),
            map,
            limits,
            kept_ticks: kept_ticks as u64,
            snapshot_interval: 1,
            tick: 0,
            stretches: VecDeque::new(),
            checkpoints: VecDeque::new(),
            packer: FramePacker::NEW,
            row: Vec::new(),
        };
        recorder.set_snapshot_interval(recorder.kept_ticks.div_ceil(STATES_PER_CLIP));
        Ok(recorder)
    }

    /// Takes the game's state every `ticks` ticks. A clip starts at one of those states, so it is
    /// longer than was asked for by less than this interval. The default is a quarter of the time
    /// that is kept, and the most is all of that time.
    pub fn set_snapshot_interval(&mut self, ticks: u64) {
        // The longest clip has `kept_ticks + interval - 1` ticks, and must be within the limit.
        let room = (self.limits.ticks - self.kept_ticks).saturating_add(1);
        self.snapshot_interval = ticks.min(self.kept_ticks).min(room).max(1);
    }

    /// Forgets all that is kept, and goes on from `tick`. Call it whenever the game's state changes
    /// other than by a frame, as when a save is loaded.
    pub fn restart_at(&mut self, tick: u64) {
        self.tick = tick;
        self.stretches.clear();
        self.checkpoints.clear();
    }

    /// The current tick, whose frame comes next.
    #[must_use]
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// Records the frame of the current tick, and returns it as it will be played back. **Simulate
    /// with the frame that this returns.**
    ///
    /// `state` gives the game's state before this frame. It runs only once in each
    /// [snapshot interval](Self::set_snapshot_interval).
    ///
    /// # Errors
    ///
    /// If the frame would not load, or the state is over the limit. Nothing is recorded
    /// then, and recording can go on.
    pub fn record(&mut self, frame: &F, state: impl FnOnce() -> Vec<u8>) -> Result<F, Error> {
        let tick = self.tick;
        let (choices, played) = self.packer.pack(frame, tick)?;
        self.map.fill(choices, tick, &mut self.row)?;
        match self.stretches.back_mut() {
            Some(newest) if newest.ticks < self.snapshot_interval => {
                newest.rows.extend(&self.row);
                newest.ticks += 1;
            }
            _ => self.stretches.push_back(Stretch {
                start: Start::new(tick, state(), &self.limits)?,
                ticks: 1,
                rows: self.row.clone(),
            }),
        }
        self.tick += 1;
        self.forget_old();
        Ok(played)
    }

    fn forget_old(&mut self) {
        while let Some(second) = self.stretches.get(1)
            && self.tick - second.start.tick >= self.kept_ticks
        {
            let first_tick = second.start.tick;
            self.stretches.pop_front();
            let old = (self.checkpoints).partition_point(|hash| hash.tick < first_tick);
            self.checkpoints.drain(..old);
        }
    }

    /// Keeps a hash of the game's state before the current tick's frame, as
    /// [`Recorder::checkpoint`](crate::Recorder::checkpoint) does.
    ///
    /// # Errors
    ///
    /// If this tick has another hash already.
    pub fn checkpoint(&mut self, hash: u64) -> Result<(), Error> {
        let tick = self.tick;
        let checkpoint = Checkpoint { tick, hash };
        if checkpoint.is_new_after(self.checkpoints.back())? {
            self.checkpoints.push_back(checkpoint);
        }
        Ok(())
    }

    /// Writes what is kept as a complete replay, and returns the writer. Recording goes on.
    ///
    /// # Errors
    ///
    /// If no tick is kept yet, the clip is over a limit, or writing fails.
    pub fn save<W: Write>(&self, writer: W) -> Result<W, Error> {
        self.write(writer)?.finish()
    }

    /// [`save`](Self::save) with a summary, as in
    /// [`Recorder::finish_with`](crate::Recorder::finish_with).
    ///
    /// # Errors
    ///
    /// As [`save`](Self::save), and if the summary would not load.
    pub fn save_with<W: Write, S: BitPack>(&self, writer: W, summary: &S) -> Result<W, Error> {
        let summary = typed::pack(Role::Summary, summary)?;
        let mut rows = self.write(writer)?;
        rows.summary(&summary.bytes)?;
        rows.finish()
    }

    fn write<W: Write>(&self, writer: W) -> Result<RowWriter<W>, Error> {
        let Some(oldest) = self.stretches.front() else {
            return Err(Error::invalid(
                "there is no clip to save yet",
                "record a tick first",
            ));
        };
        let mut to = RowWriter::new(writer, &self.head, self.limits)?;
        to.start(&oldest.start)?;
        let mut checkpoints = self.checkpoints.iter().peekable();
        let mut write_hash = |to: &mut RowWriter<W>| {
            let due = checkpoints.next_if(|checkpoint| checkpoint.tick == to.tick());
            due.map_or(Ok(()), |checkpoint| to.checkpoint(checkpoint.hash))
        };
        let width = self.map.columns().len();
        for stretch in &self.stretches {
            for at in 0..stretch.ticks as usize {
                write_hash(&mut to)?;
                to.row(&stretch.rows[at * width..][..width])?;
            }
        }
        write_hash(&mut to)?;
        Ok(to)
    }
}

impl<F> fmt::Debug for ClipRecorder<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ClipRecorder")
            .field("tick", &self.tick)
            .finish_non_exhaustive()
    }
}
