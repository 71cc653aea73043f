//! How much a replay may ask of its reader.

use crate::{Error, ErrorKind};

/// The most that a replay may hold. A file that claims more is refused at once, and a recorder
/// refuses to write it.
///
/// ```
/// let mut limits = replay_format::Limits::default();
/// limits.ticks = 60 * 60 * 10; // Uploads of up to ten minutes.
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

impl Limits {
    #[inline]
    pub(crate) fn check_ticks(&self, ticks: u128) -> Result<(), Error> {
        check(ticks, self.ticks.into(), "ticks", "ticks")
    }

    pub(crate) fn check_columns(&self, columns: u128) -> Result<(), Error> {
        check(columns, self.columns as u128, "columns", "columns")
    }

    pub(crate) fn check_block(&self, bytes: u128) -> Result<(), Error> {
        check(
            bytes,
            self.block_bytes as u128,
            "bytes in a block",
            "block_bytes",
        )
    }

    pub(crate) fn check_snapshot(&self, bytes: u128) -> Result<(), Error> {
        check(
            bytes,
            self.snapshot_bytes as u128,
            "bytes in a snapshot",
            "snapshot_bytes",
        )
    }
}

#[inline]
fn check(amount: u128, limit: u128, unit: &str, field: &str) -> Result<(), Error> {
    if amount <= limit {
        return Ok(());
    }
    let message = format_args!(
        "the replay needs more than the {limit} {unit} allowed; if that is intended, raise \
         `Limits::{field}`"
    );
    Err(Error::new(ErrorKind::LimitExceeded, message))
}
