//! `bitpack replay bare`.

use anyhow::Result;
use clap::Args;
use replay_format::Limits;

use super::rows::Replay;
use crate::io::{self, Input, Output, Overwrite};

const EXAMPLES: &str = "\
Keep the original: a bare replay has no state hashes or snapshots, and is read only with --schema.

Examples:
  bitpack replay bare run.bpr -o run.bare";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Bare {
    /// The replay, or - for standard input
    file: Input,
    /// The bare replay to write, or - for standard output
    #[arg(long, short, value_name = "FILE")]
    output: Output,
    #[command(flatten)]
    overwrite: Overwrite,
}

impl Bare {
    pub fn run(&self, limits: Limits) -> Result<()> {
        let output = self
            .overwrite
            .guard(&self.output, [&self.file])?
            .for_replay()?;
        let replay = Replay::open(&self.file, limits)?.complete()?;
        let bare = replay_format::to_bare(replay.source.start_showing("packing")?, limits);
        let bare = bare.map_err(|error| replay.source.blame(error))?;
        output.write(|writer| Ok(writer.write_all(&bare)?))?;
        note_losses(&replay, "a bare replay");
        Ok(())
    }
}

/// Warns that the `form` just made of `replay` cannot stand in for it.
pub fn note_losses(replay: &Replay, form: &str) {
    if replay.info.columns.is_some() {
        io::note(format_args!(
            "keep the original: {form} has no state hashes or snapshots, and is read only with --schema"
        ));
    }
}
