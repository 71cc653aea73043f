//! A run that is being played and recorded.

use std::io;

use bevy_ecs::prelude::*;
use replay_format::{ClipRecorder, Recorder, TickRate, as_played};

use crate::game::{Game, Moment};
use crate::message::{Error, Result, report};
use crate::sink::{Sink, Writer};
use crate::{Settings, Stored};

/// Finishes a replay. It hides the type of the game's summary.
pub(crate) type Finish<F> = Box<dyn FnMut(Recorder<Writer, F>, &mut World) -> Result + Send + Sync>;

/// A failure costs the run its replay or its clips, and never stops the game.
pub(crate) struct Recording<H, F> {
    header: H,
    pub(crate) rate: TickRate,
    settings: Settings,
    pub(crate) tick: u64,
    recorder: Option<Recorder<Writer, F>>,
    clips: Option<ClipRecorder<F>>,
}

impl<H: Stored + Clone, F: Stored> Recording<H, F> {
    /// Starts the game, and then its replay.
    pub(crate) fn start(
        sink: Sink,
        header: &H,
        rate: TickRate,
        settings: Settings,
        game: &mut Game<H>,
        world: &mut World,
    ) -> Result<Self> {
        let mut run = Self {
            header: as_played(header)?,
            rate,
            settings,
            tick: 0,
            recorder: None,
            clips: None,
        };
        game.go_to(run.moment(None), world)?;
        run.recorder = report(world, run.open(sink));
        if let Some(length) = settings.clip_length {
            let limits = settings.recording_limits;
            run.clips = report(
                world,
                ClipRecorder::with_limits(&run.header, rate, length, limits),
            );
        }
        Ok(run)
    }

    fn open(&self, sink: Sink) -> Result<Recorder<Writer, F>> {
        let limits = self.settings.recording_limits;
        let start = |to: Writer| Recorder::with_limits(to, &self.header, self.rate, limits);
        // A trial comes first, so that a run that cannot be recorded touches no file.
        start(Box::new(io::sink()))?;
        let mut recorder = start(sink.open()?)?;
        if let Some(ticks) = self.settings.flush_interval {
            recorder.set_flush_interval(Some(ticks));
        }
        Ok(recorder)
    }

    pub(crate) fn moment(&self, snapshot: Option<Vec<u8>>) -> Moment<H> {
        Moment {
            header: self.header.clone(),
            rate: self.rate,
            tick: self.tick,
            snapshot,
        }
    }

    pub(crate) fn is_writing(&self) -> bool {
        self.recorder.is_some()
    }

    /// Records the state before this tick where that is due, and then its frame.
    pub(crate) fn record(&mut self, frame: &F, game: &mut Game<H>, world: &mut World) {
        let is_hash_due = self.tick.is_multiple_of(self.settings.hash_interval);
        let hash = is_hash_due.then(|| game.hash(world)).flatten();
        if let error @ Err(_) = self.write(frame, hash, game, world) {
            report(world, error);
            // Past a limit, the ticks so far can still be finished. After a failed write they
            // cannot, and the error is the one just reported.
            let _ = self.recorder.take().map(Recorder::finish);
        }
        if let error @ Err(_) = self.keep(frame, hash, game, world) {
            report(world, error);
            self.clips = None;
        }
        self.tick += 1;
    }

    fn write(
        &mut self,
        frame: &F,
        hash: Option<u64>,
        game: &mut Game<H>,
        world: &mut World,
    ) -> Result {
        let Some(recorder) = &mut self.recorder else {
            return Ok(());
        };
        hash.map_or(Ok(()), |hash| recorder.checkpoint(hash))?;
        // At tick 0, the header is all that playback needs.
        let is_due = self.tick > 0 && self.tick.is_multiple_of(self.settings.snapshot_interval);
        if is_due && game.snapshots.is_some() {
            let written = (game.save(world)).and_then(|state| Ok(recorder.snapshot(&state)?));
            report(world, written);
        }
        recorder.record(frame)?;
        Ok(())
    }

    fn keep(
        &mut self,
        frame: &F,
        hash: Option<u64>,
        game: &mut Game<H>,
        world: &mut World,
    ) -> Result {
        let Some(clips) = &mut self.clips else {
            return Ok(());
        };
        hash.map_or(Ok(()), |hash| clips.checkpoint(hash))?;
        let mut saved = Ok(());
        let mut state = || game.save(world).map_err(|error| saved = Err(error));
        clips.record(frame, || state().unwrap_or_default())?;
        saved
    }

    pub(crate) fn clip(&mut self, game: &mut Game<H>, world: &mut World) -> Result<Vec<u8>> {
        let message = "no clip is being kept; set `settings.clip_length` before `record`";
        let clips = self.clips.as_mut().ok_or_else(|| Error::invalid(message))?;
        (game.hash(world)).map_or(Ok(()), |hash| clips.checkpoint(hash))?;
        Ok(clips.save(Vec::new())?)
    }

    pub(crate) fn finish(self, finish: &mut Finish<F>, game: &mut Game<H>, world: &mut World) {
        let Some(mut recorder) = self.recorder else {
            return;
        };
        if let Some(hash) = game.hash(world) {
            report(world, recorder.checkpoint(hash));
        }
        let finished = finish(recorder, world);
        report(world, finished);
    }
}
