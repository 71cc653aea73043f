//! How much a replay may ask of its reader.

use crate::{Error, ErrorKind, Limit};

/// The most that a replay may hold. A file that claims more is refused at once, and a recorder
/// refuses to write it.
///
/// The defaults suit a player's own files, and allow a forged one to take days or longer to
/// decode. Open other people's files with [`Limits::for_uploads`].
///
/// ```
/// let mut limits = replay_format::Limits::for_uploads();
/// limits.ticks = 60 * 60 * 10; // Runs of up to ten minutes at 60 Hz.
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Limits {
    /// Ticks in the replay. By default 100 million, which is over four days at 240 Hz.
    pub ticks: u64,
    /// Columns in a frame: one for each number, and for each element that a `Vec` can hold. By
    /// default 4,096.
    pub columns: usize,
    /// Bytes in a block other than a snapshot, in a whole bare replay, and after the end of a replay
    /// that is inspected or repaired. By default 16 MiB.
    pub block_bytes: usize,
    /// Bytes in a snapshot. By default 256 MiB.
    pub snapshot_bytes: usize,
    /// The work of decoding the whole replay, counted as if every column changed in every tick. By
    /// default there is no limit.
    ///
    /// | Each | Counts |
    /// | --- | --- |
    /// | Tick | 8, plus 1 for each button, plus 4 and twice its bits for each wider column |
    /// | Block | 10 |
    /// | Snapshot | 200 more, and one tick |
    /// | 4 bytes of the file | 1 |
    pub work: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            ticks: 100_000_000,
            columns: 4096,
            block_bytes: 16 << 20,
            snapshot_bytes: 256 << 20,
            work: u64::MAX,
        }
    }
}

impl Limits {
    /// Limits for files from strangers, under which no file takes more than a few seconds to
    /// decode.
    ///
    /// They allow 4 million units of [work](Self::work), 1 MiB in a block and 16 MiB in a snapshot.
    /// At 60 Hz that is 78 minutes of six keys, or 11 minutes of a pad with 12 buttons
    /// and four 8-bit axes. Your game's own time for each tick comes on top.
    #[must_use]
    pub fn for_uploads() -> Self {
        Self {
            block_bytes: 1 << 20,
            snapshot_bytes: 16 << 20,
            work: 4_000_000,
            ..Self::default()
        }
    }

    #[inline]
    pub(crate) fn check(&self, limit: Limit, amount: u128) -> Result<(), Error> {
        let (most, unit, field) = match limit {
            Limit::Ticks => (self.ticks, "ticks", "ticks"),
            Limit::Columns => (self.columns as u64, "columns", "columns"),
            Limit::BlockBytes => (self.block_bytes as u64, "bytes in a block", "block_bytes"),
            Limit::SnapshotBytes => (
                self.snapshot_bytes as u64,
                "bytes in a snapshot",
                "snapshot_bytes",
            ),
            Limit::Work => (self.work, "units of work", "work"),
        };
        if amount <= most.into() {
            return Ok(());
        }
        Err(Error::new(
            ErrorKind::LimitExceeded(limit),
            format_args!("the replay needs more than the {most} {unit} allowed"),
            format_args!("if that is intended, raise `Limits::{field}`"),
        ))
    }
}
