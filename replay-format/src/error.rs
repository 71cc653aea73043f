//! The one error type.

use std::fmt::{self, Display};
use std::io;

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
    LimitExceeded(Limit),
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

/// Which of the [`Limits`](crate::Limits) a replay would pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Limit {
    /// [`Limits::ticks`](crate::Limits::ticks).
    Ticks,
    /// [`Limits::columns`](crate::Limits::columns).
    Columns,
    /// [`Limits::block_bytes`](crate::Limits::block_bytes).
    BlockBytes,
    /// [`Limits::snapshot_bytes`](crate::Limits::snapshot_bytes).
    SnapshotBytes,
    /// [`Limits::work`](crate::Limits::work).
    Work,
}

/// A failure to record or play back: its [kind](Self::kind), [where](Self::place) it happened, the
/// [problem](Self::problem), and [what to do](Self::advice). It displays as the last three.
#[derive(Clone, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    place: Box<str>,
    problem: Box<str>,
    advice: Box<str>,
    replay: Option<Box<[u8]>>,
}

impl Error {
    #[cold]
    pub(crate) fn new(kind: ErrorKind, problem: impl Display, advice: impl Display) -> Self {
        Self {
            kind,
            place: Box::default(),
            problem: problem.to_string().into(),
            advice: advice.to_string().into(),
            replay: None,
        }
    }

    /// Puts `outer` in front of the place.
    #[cold]
    pub(crate) fn at(mut self, outer: impl Display) -> Self {
        self.place = joined(&outer.to_string(), ": ", &self.place).into();
        self
    }

    /// Replaces what the error tells its reader to do. With `""` it says only what is wrong.
    #[must_use]
    pub fn with_advice(mut self, advice: impl Display) -> Self {
        self.advice = advice.to_string().into();
        self
    }

    pub(crate) fn with_more_advice(self, more: &str) -> Self {
        let advice = joined(&self.advice, "; ", more).into();
        Self { advice, ..self }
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

    /// Where it happened, such as `tick 7: aim.yaw` or `the header`. Empty when no one place is at
    /// fault.
    #[must_use]
    pub fn place(&self) -> &str {
        &self.place
    }

    /// What went wrong in words, such as `100 is outside 1..=99`.
    #[must_use]
    pub fn problem(&self) -> &str {
        &self.problem
    }

    /// What to do about the problem. Empty when the problem says all.
    #[must_use]
    pub fn advice(&self) -> &str {
        &self.advice
    }

    pub(crate) fn invalid(problem: impl Display, advice: impl Display) -> Self {
        Self::new(ErrorKind::InvalidInput, problem, advice)
    }

    pub(crate) fn damaged(tick: u64, problem: &str) -> Self {
        let problem = format_args!("the replay is damaged after {tick} ticks: {problem}");
        let advice = "get another copy, or repair it to keep those ticks";
        Self::new(ErrorKind::Damaged, problem, advice)
    }

    /// The changes of the next tick come from far past the end of their block.
    pub(crate) fn overrun(tick: u64) -> Self {
        Self::damaged(tick, "a block claims more ticks than its bytes hold")
    }

    pub(crate) fn damaged_head(problem: &str) -> Self {
        let problem = format_args!("the start of the replay is damaged: {problem}");
        Self::new(ErrorKind::Damaged, problem, "get another copy")
    }

    pub(crate) fn unfinished(ticks: u64) -> Self {
        let problem =
            format_args!("the replay is unfinished: it was cut short after {ticks} ticks");
        Self::new(ErrorKind::Unfinished, problem, "repair it to keep those")
    }

    pub(crate) fn too_new(what: impl Display) -> Self {
        let problem = format_args!("the replay is too new: {what}");
        Self::new(ErrorKind::TooNew, problem, "update to play it")
    }

    /// An error of a value or a share code. Its path becomes the place.
    pub(crate) fn codec(error: codec_core::Error) -> Self {
        let kind = ErrorKind::Codec(error.kind());
        Self::new(kind, error.problem(), error.advice()).at(error.path())
    }

    pub(crate) fn at_tick(self, tick: u64) -> Self {
        self.at(format_args!("tick {tick}"))
    }
}

/// Joins two texts, and leaves out the separator if either is empty.
fn joined(first: &str, separator: &str, second: &str) -> String {
    let has_both = !first.is_empty() && !second.is_empty();
    [first, second].join(if has_both { separator } else { "" })
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::new(ErrorKind::Io(error.kind()), error, "")
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let statement = joined(self.place(), ": ", self.problem());
        f.write_str(&joined(&statement, "; ", self.advice()))
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}: {self}", self.kind)
    }
}

impl std::error::Error for Error {}
