//! The library's limits as options.

use clap::Args;
use codec_core::ErrorKind as CodecKind;
use replay_format::{Error, ErrorKind, Limit, Limits};

#[derive(Args)]
#[command(next_help_heading = "Limits")]
pub struct Options {
    /// Start from the limits for other people's files, under which none takes over a few seconds
    #[arg(long, global = true)]
    upload_limits: bool,
    #[arg(long, global = true, value_name = "N")]
    #[arg(help = help("The most ticks in a replay", |limits| limits.ticks))]
    max_ticks: Option<u64>,
    #[arg(long, global = true, value_name = "N")]
    #[arg(help = help("The most columns in a tick", |limits| limits.columns as u64))]
    max_columns: Option<usize>,
    #[arg(long, global = true, value_name = "N")]
    #[arg(help = help("The most bytes in a block, or in a bare replay", |limits| limits.block_bytes as u64))]
    max_block_bytes: Option<usize>,
    #[arg(long, global = true, value_name = "N")]
    #[arg(help = help("The most bytes in a snapshot", |limits| limits.snapshot_bytes as u64))]
    max_snapshot_bytes: Option<usize>,
    #[arg(long, global = true, value_name = "N")]
    #[arg(help = help("The most work: about ticks times twice the bits in a tick", |limits| limits.work))]
    max_work: Option<u64>,
}

/// An option's help, with the library's defaults for it.
fn help(text: &str, limit: fn(Limits) -> u64) -> String {
    let shown = |limits: Limits| match limit(limits) {
        u64::MAX => "no limit".to_owned(),
        most => most.to_string(),
    };
    match (shown(Limits::default()), shown(Limits::for_uploads())) {
        (default, upload) if default == upload => format!("{text} [default: {default}]"),
        (default, upload) => {
            format!("{text} [default: {default}, or {upload} with --upload-limits]")
        }
    }
}

impl Options {
    pub fn get(&self) -> Limits {
        let mut limits = match self.upload_limits {
            true => Limits::for_uploads(),
            false => Limits::default(),
        };
        limits.ticks = self.max_ticks.unwrap_or(limits.ticks);
        limits.columns = self.max_columns.unwrap_or(limits.columns);
        limits.block_bytes = self.max_block_bytes.unwrap_or(limits.block_bytes);
        limits.snapshot_bytes = self.max_snapshot_bytes.unwrap_or(limits.snapshot_bytes);
        limits.work = self.max_work.unwrap_or(limits.work);
        limits
    }
}

/// The message of `error`. Advice on a limit names the option, where the library's names Rust items.
pub fn reworded(error: &Error) -> String {
    let option = match error.kind() {
        ErrorKind::LimitExceeded(Limit::Ticks) => "--max-ticks",
        ErrorKind::LimitExceeded(Limit::Columns) => "--max-columns",
        ErrorKind::LimitExceeded(Limit::BlockBytes) => "--max-block-bytes",
        ErrorKind::LimitExceeded(Limit::SnapshotBytes) => "--max-snapshot-bytes",
        ErrorKind::LimitExceeded(Limit::Work) => "--max-work",
        ErrorKind::Codec(CodecKind::CodeTooLong { .. }) => "--max-characters",
        _ => return error.to_string(),
    };
    let advice = format_args!("if that is intended, raise {option}");
    error.clone().with_advice(advice).to_string()
}
