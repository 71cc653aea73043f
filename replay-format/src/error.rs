//! The one error type.

use std::{fmt, io};

/// What went wrong, for a caller to match on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The data is something else than a replay.
    NotAReplay,
    /// A newer release made it: its format, a block in it, its frames or its header.
    TooNew,
    /// The file was cut short, as by a crash. Every tick that was played before this is sound.
    Unfinished,
    /// A checksum fails, or a block is missing or repeated. Every tick before this is sound.
    Damaged,
    /// The replay holds other frames or another header than it was opened with.
    WrongType,
    /// This one of the [`Limits`](crate::Limits) would be passed.
    LimitExceeded(crate::Limit),
    /// The game's state differs from the one that was recorded.
    Desync {
        /// The last tick at which the hashes matched, since the start or the last seek.
        last_good: Option<u64>,
        /// The tick at which they differ.
        first_bad: u64,
    },
    /// A frame, a header or a share code is at fault, in this way.
    Codec(codec_core::ErrorKind),
    /// An argument or a text makes no sense.
    InvalidInput,
    /// Reading or writing failed, in this way.
    Io(io::ErrorKind),
    /// The replay is a clip, and the game has not taken its state from
    /// [`Player::start`](crate::Player::start).
    StartStateNeeded,
}

/// A failure to record or play back: its [kind](Self::kind), and a message that says where it
/// happened and what to do.
#[derive(Clone, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: Box<str>,
    replay: Option<Box<[u8]>>,
}

impl Error {
    #[cold]
    pub(crate) fn new(kind: ErrorKind, message: impl fmt::Display) -> Self {
        Self {
            kind,
            message: message.to_string().into(),
            replay: None,
        }
    }

    pub(crate) fn with_replay(self, replay: Option<Vec<u8>>) -> Self {
        let replay = replay.map(Vec::into_boxed_slice);
        Self { replay, ..self }
    }

    /// The complete replay without a summary, if [`finish_with`](crate::Recorder::finish_with)
    /// refused the summary of a recorder that writes to a `Vec<u8>`.
    #[must_use]
    pub fn into_replay(self) -> Option<Vec<u8>> {
        self.replay.map(Vec::from)
    }

    /// What went wrong.
    #[must_use]
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    #[cold]
    pub(crate) fn damaged(tick: u64, problem: &str) -> Self {
        let message = format_args!(
            "the replay is damaged after {tick} ticks: {problem}; get another copy, or repair it \
             to keep those ticks"
        );
        Self::new(ErrorKind::Damaged, message)
    }

    /// The changes of the next tick come from far past the end of their block.
    #[cold]
    pub(crate) fn overrun(tick: u64) -> Self {
        Self::damaged(tick, "a block claims more ticks than its bytes hold")
    }

    #[cold]
    pub(crate) fn damaged_head(problem: &str) -> Self {
        let message =
            format_args!("the start of the replay is damaged: {problem}; get another copy");
        Self::new(ErrorKind::Damaged, message)
    }

    #[cold]
    pub(crate) fn unfinished(ticks: u64) -> Self {
        let message = format_args!(
            "the replay is unfinished: it was cut short after {ticks} ticks; repair it to keep those"
        );
        Self::new(ErrorKind::Unfinished, message)
    }

    #[cold]
    pub(crate) fn too_new(what: impl fmt::Display) -> Self {
        let message = format_args!("the replay is too new: {what}; update to play it");
        Self::new(ErrorKind::TooNew, message)
    }

    /// An error from packing or unpacking the value at `place`.
    #[cold]
    pub(crate) fn codec(place: impl fmt::Display, error: &codec_core::Error) -> Self {
        Self::new(
            ErrorKind::Codec(error.kind()),
            format_args!("{place}: {error}"),
        )
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::new(ErrorKind::Io(error.kind()), error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}: {self}", self.kind)
    }
}

impl std::error::Error for Error {}
