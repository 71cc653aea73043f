//! The library's limits as options.

use clap::Args;
use replay_format::Limits;

pub const HINT: &str = "--max-ticks, --max-columns, --max-block-bytes and --max-snapshot-bytes set \
                        the limits";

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
