//! A replay that drives the game.

use std::fs::File;
use std::io::{self, Cursor, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::PathBuf;

use bevy_ecs::prelude::*;
use replay_format::{ErrorKind, Limits, Live, Player, Resume, TickRate};

use crate::Stored;
use crate::game::{Game, Moment};
use crate::message::{Error, ReplayMessage, Result, Status, report};

/// Up to this many ticks ahead, running on is taken to be quicker than restoring a snapshot.
const NEARBY_TICKS: u64 = 60;

/// Where a replay that is to be played comes from.
pub(crate) enum Feed {
    File(PathBuf),
    Bytes(Vec<u8>),
    GrowingFile(PathBuf),
    Stream(Box<dyn Read + Send + Sync>),
}

trait ReadSeek: Read + Seek + Send + Sync {}

impl<T: Read + Seek + Send + Sync> ReadSeek for T {}

/// Gives a stream the type of the other sources. Playback never asks it to seek.
struct Unseekable(Box<dyn Read + Send + Sync>);

impl Read for Unseekable {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer)
    }
}

impl Seek for Unseekable {
    fn seek(&mut self, _: SeekFrom) -> io::Result<u64> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

type Reader = Box<dyn ReadSeek>;

enum Stage<H, F> {
    /// The header of a live replay has not arrived.
    Awaited(Box<Live<Reader>>),
    Open(Box<Player<Reader, H, F>>),
}

pub(crate) struct Playback<H, F> {
    stage: Stage<H, F>,
    can_seek: bool,
    is_live: bool,
    /// `Playing`, `Waiting` or `Ended`.
    status: Status,
    /// The tick that a seek is running to.
    target: Option<u64>,
    tick_range: Range<u64>,
    /// After one desync every later hash differs too, and those are not reported.
    has_desynced: bool,
}

impl<H: Stored + Clone, F: Stored> Playback<H, F> {
    pub(crate) fn open(feed: Feed, limits: Limits) -> Result<Self> {
        let file = |path: PathBuf| match File::open(&path) {
            Ok(file) => Ok(Box::new(file) as Reader),
            Err(error) => Err(Error::of_file(&path, &error)),
        };
        let whole = |reader| Player::with_limits(reader, limits).map(Box::new);
        let can_seek = !matches!(feed, Feed::Stream(_));
        let stage = match feed {
            Feed::File(path) => Stage::Open(whole(file(path)?)?),
            Feed::Bytes(bytes) => Stage::Open(whole(Box::new(Cursor::new(bytes)))?),
            Feed::GrowingFile(path) => Stage::Awaited(Live::file(file(path)?, limits).into()),
            Feed::Stream(stream) => {
                let reader: Reader = Box::new(Unseekable(stream));
                Stage::Awaited(Live::stream(reader, limits).into())
            }
        };
        Ok(Self {
            is_live: matches!(stage, Stage::Awaited(_)),
            stage,
            can_seek,
            status: Status::Waiting,
            target: None,
            tick_range: 0..0,
            has_desynced: false,
        })
    }

    pub(crate) fn status(&self) -> Status {
        match self.target {
            Some(_) => Status::Seeking,
            None => self.status,
        }
    }

    pub(crate) fn tick(&self) -> u64 {
        match &self.stage {
            Stage::Awaited(_) => 0,
            Stage::Open(player) => player.tick(),
        }
    }

    /// `None` while no tick can run, as when the replay's rate was refused.
    pub(crate) fn rate(&self) -> Option<TickRate> {
        match &self.stage {
            Stage::Open(player) if self.status != Status::Ended => Some(player.rate()),
            _ => None,
        }
    }

    pub(crate) fn tick_range(&self) -> Range<u64> {
        self.tick_range.start..self.tick_range.end.max(self.tick())
    }

    /// Puts the game at the start of the replay, unless that has still to arrive.
    pub(crate) fn start(&mut self, game: &mut Game<H>, world: &mut World) {
        let started = self.try_start(game, world);
        self.end_on_error(started, world);
    }

    fn try_start(&mut self, game: &mut Game<H>, world: &mut World) -> Result {
        if let Stage::Awaited(live) = &mut self.stage
            && let Some(player) = live.player()?
        {
            self.stage = Stage::Open(Box::new(player));
        }
        let Stage::Open(player) = &mut self.stage else {
            return Ok(());
        };
        let resume = player.start()?;
        game.go_to(moment(player, resume), world)?;
        (self.status, self.tick_range) = (Status::Playing, player.tick()..player.tick());
        self.measure();
        Ok(())
    }

    /// Looks for what has arrived of a live replay. Call it in every drawn frame.
    pub(crate) fn poll(&mut self, game: &mut Game<H>, world: &mut World) {
        match self.stage {
            _ if !self.is_live || self.status == Status::Ended => {}
            Stage::Awaited(_) => self.start(game, world),
            Stage::Open(_) => self.measure(),
        }
    }

    /// A fault that hides the length is reported when playback reaches it.
    fn measure(&mut self) {
        if let Stage::Open(player) = &mut self.stage
            && self.can_seek
            && let Ok(range) = player.tick_range()
        {
            self.tick_range = range;
        }
    }

    pub(crate) fn seek(&mut self, tick: u64, game: &mut Game<H>, world: &mut World) -> Result {
        let Range { start, end } = self.tick_range();
        let Stage::Open(player) = &mut self.stage else {
            return Err(Error::invalid("no tick has arrived yet; seek later"));
        };
        let target = tick.min(if self.can_seek { end } else { tick }).max(start);
        let can_jump = self.can_seek && game.snapshots.is_some();
        let ticks_ahead = target.checked_sub(player.tick());
        if !ticks_ahead.is_some_and(|ticks| ticks <= NEARBY_TICKS || !can_jump) {
            if !self.can_seek {
                let message = "a stream cannot seek back; save it to a file, and follow that";
                return Err(Error::invalid(message));
            }
            let resume = player.seek(if can_jump { target } else { start })?;
            (self.status, self.has_desynced) = (Status::Playing, false);
            let restored = game.go_to(moment(player, resume), world);
            self.end_on_error(restored, world);
        }
        let is_under_way = self.status != Status::Ended && self.tick() < target;
        self.target = is_under_way.then_some(target);
        Ok(())
    }

    /// Checks the state before the next tick, and gives that tick's frame if there is one.
    pub(crate) fn frame(&mut self, game: &mut Game<H>, world: &mut World) -> Option<F> {
        let (Stage::Open(player), Status::Playing | Status::Waiting) =
            (&mut self.stage, self.status)
        else {
            return None;
        };
        let mut note_desync = |world: &mut World, error| {
            if !std::mem::replace(&mut self.has_desynced, true) {
                report::<()>(world, Err::<_, replay_format::Error>(error));
            }
        };
        if game.hash.is_some()
            && let Err(error) = player.verify(|| game.hash(world).unwrap_or_default())
        {
            note_desync(world, error);
        }
        let frame = loop {
            match player.next().transpose() {
                // The hash of a live replay can arrive together with the frame.
                Err(error) if matches!(error.kind(), ErrorKind::Desync { .. }) => {
                    note_desync(world, error);
                }
                frame => break frame,
            }
        };
        self.target.take_if(|target| player.tick() >= *target);
        match report(world, frame) {
            Some(Some(frame)) => {
                self.status = Status::Playing;
                return Some(frame);
            }
            Some(None) if player.is_waiting() => {
                (self.status, self.target) = (Status::Waiting, None);
            }
            _ => self.end(world),
        }
        None
    }

    fn end_on_error(&mut self, outcome: Result, world: &mut World) {
        if report(world, outcome).is_none() {
            self.end(world);
        }
    }

    fn end(&mut self, world: &mut World) {
        (self.status, self.target) = (Status::Ended, None);
        world.write_message(ReplayMessage::Ended);
    }
}

fn moment<H: Stored + Clone, F: Stored>(player: &Player<Reader, H, F>, at: Resume) -> Moment<H> {
    Moment {
        header: player.header().clone(),
        rate: player.rate(),
        tick: at.tick,
        snapshot: at.snapshot,
    }
}
