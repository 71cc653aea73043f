//! What the plugin tells the game.

use std::fmt;
use std::path::Path;

use bevy_ecs::prelude::*;
use replay_format::ErrorKind;

/// What the plugin is doing. Any of these can also be [paused](crate::Replay::is_paused).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// The controls drive the game, and no replay is being written.
    Idle,
    /// The controls drive the game, and a replay is being written.
    Recording,
    /// A replay drives the game.
    Playing,
    /// The game is running to the tick that was asked for, as fast as it can.
    Seeking,
    /// The game stands still until more of a live replay arrives.
    Waiting,
    /// The game stands still at the end of the replay, or at a fault in it.
    Ended,
}

/// What came of recording or playing. Read it with a `MessageReader`.
#[derive(Message, Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReplayMessage {
    /// The clip that [`Replay::save_clip`](crate::Replay::save_clip) asked for, as a complete replay.
    Clip(Vec<u8>),
    /// Playback has stopped, at the replay's end or after an error.
    Ended,
    /// A desync or any other failure. It is logged too.
    Error(Error),
}

/// A failure to record or play back: its [kind](Self::kind), and a message that says what to do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

impl Error {
    /// What went wrong. A desync is [`ErrorKind::Desync`]. A failure of one of the game's systems,
    /// or a request that cannot be met, is [`ErrorKind::InvalidInput`].
    #[must_use]
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    pub(crate) fn invalid(message: impl fmt::Display) -> Self {
        let (kind, message) = (ErrorKind::InvalidInput, message.to_string());
        Self { kind, message }
    }

    pub(crate) fn of_file(path: &Path, error: &std::io::Error) -> Self {
        let kind = ErrorKind::Io(error.kind());
        let message = format!("cannot open {}: {error}", path.display());
        Self { kind, message }
    }
}

impl From<replay_format::Error> for Error {
    fn from(error: replay_format::Error) -> Self {
        let (kind, message) = (error.kind(), error.to_string());
        Self { kind, message }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

pub(crate) type Result<T = ()> = std::result::Result<T, Error>;

/// Reports the error, if there is one, for a caller that goes on without the value.
pub(crate) fn report<T>(
    world: &mut World,
    outcome: std::result::Result<T, impl Into<Error>>,
) -> Option<T> {
    let write = |error: Error| {
        log::error!("{error}");
        world.write_message(ReplayMessage::Error(error));
    };
    outcome.map_err(Into::into).map_err(write).ok()
}
