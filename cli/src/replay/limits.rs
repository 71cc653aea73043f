//! The library's limits as options.

use clap::Args;
use codec_core::ErrorKind as CodecKind;
use replay_format::{Error, ErrorKind, Limit, Limits};

#[derive(Args)]
#[command(next_help_heading = "Limits")]
pub struct Options {
    /// The most ticks in a replay
    #[arg(long, global = true, value_name = "N", default_value_t = Limits::default().ticks)]
    max_ticks: u64,
    /// The most columns in a tick
    #[arg(long, global = true, value_name = "N", default_value_t = Limits::default().columns)]
    max_columns: usize,
    /// The most bytes in a block, or in a bare replay
    #[arg(long, global = true, value_name = "N", default_value_t = Limits::default().block_bytes)]
    max_block_bytes: usize,
    /// The most bytes in a snapshot
    #[arg(long, global = true, value_name = "N", default_value_t = Limits::default().snapshot_bytes)]
    max_snapshot_bytes: usize,
}

impl Options {
    pub fn get(&self) -> Limits {
        let mut limits = Limits::default();
        limits.ticks = self.max_ticks;
        limits.columns = self.max_columns;
        limits.block_bytes = self.max_block_bytes;
        limits.snapshot_bytes = self.max_snapshot_bytes;
        limits
    }
}

/// The message of `error`. Advice on a limit names the option, where the library's names Rust items.
pub fn reworded(error: &Error) -> String {
    let message = error.to_string();
    let option = match error.kind() {
        ErrorKind::LimitExceeded(Limit::Ticks) => "--max-ticks",
        ErrorKind::LimitExceeded(Limit::Columns) => "--max-columns",
        ErrorKind::LimitExceeded(Limit::BlockBytes) => "--max-block-bytes",
        ErrorKind::LimitExceeded(Limit::SnapshotBytes) => "--max-snapshot-bytes",
        ErrorKind::Codec(CodecKind::CodeTooLong { .. }) => "--max-characters",
        _ => return message,
    };
    let problem = message
        .rsplit_once("; ")
        .map_or(&*message, |(problem, _)| problem);
    format!("{problem}; if that is intended, raise {option}")
}
