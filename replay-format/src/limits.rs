//! How much a replay may ask of its reader.

use crate::{Error, ErrorKind};

/// The most that a replay may hold. A file that claims more is refused at once, and a recorder
/// refuses to write it.
///
/// ```
/// let mut limits = replay_format::Limits::default();
/// limits.ticks = 60 * 60 * 10; // Uploads of up to ten minutes.
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Limits {
    /// Ticks in the replay. By default 100 million, which is over four days at 240 Hz.
    pub ticks: u64,
    /// Columns in a frame: one for each number, and for each element that a `Vec` can hold. By
    /// default 4,096.
    pub columns: usize,
    /// Bytes in a block other than a snapshot, and in a whole bare replay. By default 16 MiB.
    pub block_bytes: usize,
    /// Bytes in a snapshot. By default 256 MiB.
    pub snapshot_bytes: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            ticks: 100_000_000,
            columns: 4096,
            block_bytes: 16 << 20,
            snapshot_bytes: 256 << 20,
        }
    }
}

/// Which of the [`Limits`] a replay would pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Limit {
    /// [`Limits::ticks`].
    Ticks,
    /// [`Limits::columns`].
    Columns,
    /// [`Limits::block_bytes`].
    BlockBytes,
    /// [`Limits::snapshot_bytes`].
    SnapshotBytes,
}

impl Limits {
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
        };
        if amount <= most.into() {
            return Ok(());
        }
        let message = format_args!(
            "the replay needs more than the {most} {unit} allowed; if that is intended, raise \
             `Limits::{field}`"
        );
        Err(Error::new(ErrorKind::LimitExceeded(limit), message))
    }
}
