//! The loop that runs the fixed schedules in place of Bevy's own.
//!
//! Bevy's loop runs a tick whenever one is due. This one also needs a frame for the tick, so no
//! system of the game or of another plugin runs while playback is paused, waiting or over.

use bevy_app::AppExit;
use bevy_ecs::message::{MessageRegistry, ShouldUpdateMessages};
use bevy_ecs::prelude::*;
use replay_format::{ErrorKind, TickRate};

use crate::controls::{Controls, TickInput};
use crate::game::{Game, Moment};
use crate::message::{Error, ReplayMessage, Result, report};
use crate::playback::{Feed, Playback};
use crate::recording::{Finish, Recording};
use crate::replay::Request;
use crate::{Replay, Settings, Status, Stored, clock};

/// Keeps the window alive during a long seek, and under a replay with an absurd tick rate.
const MAX_TICKS_PER_DRAWN_FRAME: u32 = 1000;

#[derive(Resource)]
pub(crate) struct Driver<H: Stored, F: Stored> {
    pub(crate) game: Game<H>,
    pub(crate) controls: Controls<F>,
    pub(crate) finish: Finish<F>,
    recording: Option<Recording<H, F>>,
    playback: Option<Playback<H, F>>,
    /// Where the recorded game goes on after an instant replay.
    interrupted: Option<Moment<H>>,
    /// Controls that keep failing in one way are reported once in a run.
    controls_error: Option<ErrorKind>,
}

impl<H: Stored + Clone, F: Stored> Driver<H, F> {
    pub(crate) fn new(game: Game<H>, controls: Controls<F>) -> Self {
        Self {
            game,
            controls,
            finish: Box::new(|recorder, _| Ok(recorder.finish().map(drop)?)),
            recording: None,
            playback: None,
            interrupted: None,
            controls_error: None,
        }
    }

    pub(crate) fn run_ticks(world: &mut World) {
        world.resource_scope(|world, mut driver: Mut<Self>| driver.run(world));
    }

    pub(crate) fn finish_on_exit(world: &mut World) {
        if !world.resource::<Messages<AppExit>>().is_empty() {
            world.resource_scope(|world, mut driver: Mut<Self>| {
                driver.serve_requests(world);
                driver.stop_all(world);
                driver.publish(world);
            });
        }
    }

    fn run(&mut self, world: &mut World) {
        if let Some(playback) = &mut self.playback {
            playback.poll(&mut self.game, world);
        }
        self.serve_requests(world);
        let replay = world.resource::<Replay<H>>();
        let speed = if replay.is_paused() {
            0.0
        } else {
            replay.speed()
        };
        // What is pressed during a pause or a playback is not meant for the game.
        if clock::accumulate(world, speed)
            && self.playback.is_none()
            && let Err(error) = self.controls.gather(world)
        {
            self.report_controls(error, world);
        }
        let mut is_held = speed == 0.0;
        for _ in 0..MAX_TICKS_PER_DRAWN_FRAME {
            let replay = world.resource::<Replay<H>>();
            let is_due = !replay.is_paused() && clock::is_tick_due(world);
            if !is_due && replay.status() != Status::Seeking {
                break;
            }
            let Some(frame) = self.frame(world) else {
                is_held = true;
                break;
            };
            world.insert_resource(TickInput(frame));
            self.run_tick(world);
            self.serve_requests(world);
        }
        // Bevy keeps every message until a tick has run, so they would pile up while none can.
        if is_held {
            world.resource_mut::<MessageRegistry>().should_update = ShouldUpdateMessages::Ready;
        }
        clock::drop_backlog(world);
        if self.interrupted.is_some() && self.status() == Status::Ended {
            self.stop_playback(world);
        }
        self.publish(world);
    }

    fn run_tick(&self, world: &mut World) {
        world.resource_mut::<Replay<H>>().is_in_played_tick = self.playback.is_some();
        clock::run_tick(world);
        world.resource_mut::<Replay<H>>().is_in_played_tick = false;
    }

    fn frame(&mut self, world: &mut World) -> Option<F> {
        if let Some(playback) = &mut self.playback {
            return playback.frame(&mut self.game, world);
        }
        let frame = self.controls.frame(world);
        let frame = (frame.map_err(|error| self.report_controls(error, world))).ok()?;
        if let Some(recording) = &mut self.recording {
            recording.record(&frame, &mut self.game, world);
        }
        Some(frame)
    }

    fn report_controls(&mut self, error: Error, world: &mut World) {
        if self.controls_error.replace(error.kind()) != Some(error.kind()) {
            report::<()>(world, Err(error));
        }
    }

    /// A request that one of the game's hooks makes meanwhile waits for the next call.
    fn serve_requests(&mut self, world: &mut World) {
        for (request, settings) in std::mem::take(&mut world.resource_mut::<Replay<H>>().requests) {
            let served = self.serve(request, settings, world);
            report(world, served);
        }
        // A replay has one rate, so the game cannot set another time step during a run.
        if let Some(rate) = self.rate() {
            clock::set_step(world, rate);
        }
        self.publish(world);
    }

    fn serve(&mut self, request: Request<H>, settings: Settings, world: &mut World) -> Result {
        match request {
            Request::Record(sink, header, rate) => {
                self.stop_all(world);
                let run = Recording::start(sink, &header, rate, settings, &mut self.game, world)?;
                self.recording = Some(run);
            }
            Request::Play(feed) => {
                self.stop_all(world);
                self.play(Playback::open(feed, settings.playback_limits)?, world);
            }
            Request::InstantReplay(clip) => {
                let playback = Playback::open(Feed::Bytes(clip), settings.playback_limits)?;
                if self.interrupted.is_none() {
                    let message = "an instant replay interrupts a recorded game; use `play_bytes`";
                    let run = (self.recording.as_ref()).ok_or_else(|| Error::invalid(message))?;
                    self.interrupted = Some(run.moment(Some(self.game.save(world)?)));
                }
                self.play(playback, world);
            }
            Request::Seek(tick) => match &mut self.playback {
                Some(playback) => playback.seek(tick, &mut self.game, world)?,
                None => return Err(Error::invalid("no replay is playing; `play` one to seek")),
            },
            Request::SaveClip => match (&mut self.recording, &self.playback) {
                (Some(recording), None) => {
                    let clip = recording.clip(&mut self.game, world)?;
                    world.write_message(ReplayMessage::Clip(clip));
                }
                // A game that saves clips need not check whether it is being played back.
                (_, Some(_)) => {}
                (None, None) => return Err(Error::invalid("no game is recorded; `record` one")),
            },
            Request::Stop if self.playback.is_some() => self.stop_playback(world),
            Request::Stop => self.stop_all(world),
        }
        Ok(())
    }

    fn play(&mut self, playback: Playback<H, F>, world: &mut World) {
        self.playback.insert(playback).start(&mut self.game, world);
    }

    fn stop_playback(&mut self, world: &mut World) {
        self.playback = None;
        if let Some(moment) = self.interrupted.take() {
            let restored = self.game.go_to(moment, world);
            report(world, restored);
        }
    }

    fn stop_all(&mut self, world: &mut World) {
        self.stop_playback(world);
        self.controls.forget();
        self.controls_error = None;
        if let Some(recording) = self.recording.take() {
            recording.finish(&mut self.finish, &mut self.game, world);
        }
    }

    fn rate(&self) -> Option<TickRate> {
        match &self.playback {
            Some(playback) => playback.rate(),
            None => self.recording.as_ref().map(|recording| recording.rate),
        }
    }

    fn status(&self) -> Status {
        match (&self.playback, &self.recording) {
            (Some(playback), _) => playback.status(),
            (None, Some(recording)) if recording.is_writing() => Status::Recording,
            (None, _) => Status::Idle,
        }
    }

    fn publish(&self, world: &mut World) {
        let mut replay = world.resource_mut::<Replay<H>>();
        replay.status = self.status();
        (replay.tick, replay.tick_range) = match (&self.playback, &self.recording) {
            (Some(playback), _) => (playback.tick(), playback.tick_range()),
            (None, Some(recording)) => (recording.tick, 0..recording.tick),
            (None, None) => (0, 0..0),
        };
    }
}
