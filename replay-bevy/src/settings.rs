//! The choices that a game can make for each recording and playback.

use std::time::Duration;

use replay_format::Limits;

/// How to record and play, in [`Replay::settings`](crate::Replay::settings).
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Settings {
    /// The ticks from one hash to the next, 60 by default. The first and the last state always
    /// have a hash, and with 0 only those do.
    pub hash_interval: u64,
    /// The ticks from one snapshot to the next, 600 by default. With 0 there are none.
    pub snapshot_interval: u64,
    /// The ticks from one written block to the next, which is what a crash can lose and how far a
    /// live viewer is behind. `None`, the default, means 10 seconds of game time.
    pub flush_interval: Option<u64>,
    /// How much of a recorded game stays in memory, at least, for
    /// [`Replay::save_clip`](crate::Replay::save_clip). The default is none.
    pub clip_length: Option<Duration>,
    /// What a recording and its clips must stay within. Whoever plays them needs limits as high.
    pub recording_limits: Limits,
    /// What a replay may cost to play. Use [`Limits::for_uploads`] for other people's replays.
    pub playback_limits: Limits,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            hash_interval: 60,
            snapshot_interval: 600,
            flush_interval: None,
            clip_length: None,
            recording_limits: Limits::default(),
            playback_limits: Limits::default(),
        }
    }
}
