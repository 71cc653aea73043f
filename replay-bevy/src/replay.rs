//! The resource through which a game records, plays, pauses and seeks.

use std::io::{Read, Write};
use std::ops::Range;
use std::path::PathBuf;

use bevy_ecs::prelude::*;
use replay_format::TickRate;

use crate::message::Status;
use crate::playback::Feed;
use crate::sink::Sink;
use crate::{Settings, Stored};

const MAX_SPEED: f64 = 1000.0;

pub(crate) enum Request<H> {
    Record(Sink, H, TickRate),
    Play(Feed),
    InstantReplay(Vec<u8>),
    Seek(u64),
    SaveClip,
    Stop,
}

/// Records, plays, pauses and seeks. `H` is the game's header type.
///
/// Any system can call it. Requests are met in order, before the next tick, and a failure comes as
/// a [`ReplayMessage`](crate::ReplayMessage). Starting to record or play first finishes the replay
/// that is being written, unpauses, and sets the speed to 1.
///
/// Playback runs the game's ticks again, and with them their calls. So a tick that is played back
/// cannot start or stop a recording or a playback: those calls do nothing.
#[derive(Resource)]
pub struct Replay<H: Stored = ()> {
    /// How to record and play. A change applies to the recordings and playbacks asked for after it.
    pub settings: Settings,
    pub(crate) requests: Vec<(Request<H>, Settings)>,
    pub(crate) status: Status,
    pub(crate) tick: u64,
    pub(crate) tick_range: Range<u64>,
    /// Whether the fixed schedules are running a tick of a replay.
    pub(crate) is_in_played_tick: bool,
    is_paused: bool,
    speed: f64,
}

impl<H: Stored> Replay<H> {
    pub(crate) fn new() -> Self {
        Self {
            settings: Settings::default(),
            requests: Vec::new(),
            status: Status::Idle,
            tick: 0,
            tick_range: 0..0,
            is_in_played_tick: false,
            is_paused: false,
            speed: 1.0,
        }
    }

    fn ask(&mut self, request: Request<H>) {
        if !self.is_in_played_tick || matches!(request, Request::Seek(_)) {
            self.requests.push((request, self.settings));
        }
    }

    fn start(&mut self, request: Request<H>) {
        if !self.is_in_played_tick {
            (self.is_paused, self.speed) = (false, 1.0);
        }
        self.ask(request);
    }

    /// Starts a new game from `header`, and records it at `path`. An earlier `run.replay` is kept as
    /// `run.1.replay`, or under the next free number. If the file cannot be written, the game goes on
    /// without it.
    pub fn record(&mut self, path: impl Into<PathBuf>, header: H, rate: TickRate) {
        self.start(Request::Record(Sink::File(path.into()), header, rate));
    }

    /// [`record`](Self::record) into a socket or any other writer. For a game that keeps only
    /// clips, use [`std::io::sink`].
    pub fn record_to(&mut self, to: impl Write + Send + Sync + 'static, header: H, rate: TickRate) {
        self.start(Request::Record(Sink::Writer(Box::new(to)), header, rate));
    }

    /// Plays a replay or a clip, with the header and the time step that it was recorded with.
    pub fn play(&mut self, path: impl Into<PathBuf>) {
        self.start(Request::Play(Feed::File(path.into())));
    }

    /// [`play`](Self::play) from memory, as for the result of [`replay_format::from_code`].
    pub fn play_bytes(&mut self, replay: Vec<u8>) {
        self.start(Request::Play(Feed::Bytes(replay)));
    }

    /// Plays a file that is still being written, and waits whenever it has caught up.
    pub fn follow(&mut self, path: impl Into<PathBuf>) {
        self.start(Request::Play(Feed::GrowingFile(path.into())));
    }

    /// [`follow`](Self::follow) from a socket or a pipe, which must not block. It cannot seek back.
    pub fn follow_stream(&mut self, from: impl Read + Send + Sync + 'static) {
        self.start(Request::Play(Feed::Stream(Box::new(from))));
    }

    /// Plays a clip in the middle of a recorded game, as a kill cam does. When the clip ends, the
    /// game and its recording go on from where they were.
    pub fn instant_replay(&mut self, clip: Vec<u8>) {
        self.ask(Request::InstantReplay(clip));
    }

    /// Sends the [last seconds](Settings::clip_length) of the recorded game as a
    /// [`ReplayMessage::Clip`](crate::ReplayMessage::Clip). Called in a tick, it includes that tick.
    pub fn save_clip(&mut self) {
        self.ask(Request::SaveClip);
    }

    /// Finishes the recording, or ends playback, and leaves the game as it is to the controls.
    /// During an [instant replay](Self::instant_replay), it only skips the rest of the clip.
    pub fn stop(&mut self) {
        self.ask(Request::Stop);
    }

    /// Takes playback to the state before `tick`, or to the nearer end of the replay. It works
    /// while paused too. A long way takes several drawn frames.
    pub fn seek(&mut self, tick: u64) {
        self.ask(Request::Seek(tick));
    }

    /// Stops or resumes the fixed schedules. `Update` and its `Time` go on, so a camera can move.
    pub fn set_paused(&mut self, is_paused: bool) {
        self.is_paused = is_paused;
    }

    /// Whether the fixed schedules are paused.
    #[must_use]
    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    /// Runs ticks `speed` times as often, from 0 to 1,000. The time step stays. NaN is ignored.
    pub fn set_speed(&mut self, speed: f64) {
        if !speed.is_nan() {
            self.speed = speed.clamp(0.0, MAX_SPEED);
        }
    }

    /// How many times as often as normal ticks run.
    #[must_use]
    pub fn speed(&self) -> f64 {
        self.speed
    }

    /// What the plugin is doing.
    #[must_use]
    pub fn status(&self) -> Status {
        self.status
    }

    /// The tick that is running, or else the one that runs next. It is 0 with no run under way.
    #[must_use]
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// From the replay's first tick to its end so far, for a scrub bar.
    #[must_use]
    pub fn tick_range(&self) -> Range<u64> {
        self.tick_range.clone()
    }
}
