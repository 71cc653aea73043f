//! `bitpack replay repair`.

use anyhow::Result;
use clap::Args;
use replay_format::{ErrorKind, Limits};

use super::overwrite::{self, Contents};
use super::source::Source;
use crate::io::{self, Input, Output};
use crate::text::counted;

const EXAMPLES: &str = "\
Examples:
  bitpack replay repair crash.bpr -o new.bpr
  bitpack replay repair crash.bpr -o - | bitpack replay unpack -";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Repair {
    /// The cut or damaged replay, or - for standard input
    file: Input,
    /// The replay to write, or - for standard output
    #[arg(long, short, value_name = "FILE")]
    output: Output,
}

impl Repair {
    pub fn run(&self, limits: Limits) -> Result<()> {
        overwrite::check(&self.output, &self.file, Contents::Repaired)?;
        let source = Source::open(&self.file)?;
        let repaired = self.output.write(|writer| {
            let repaired =
                replay_format::repair(source.start_showing("repairing")?, writer, limits);
            repaired.map_err(|error| source.blame(error))
        })?;
        let state = match repaired.problem.map(|problem| problem.kind()) {
            None => "was complete",
            Some(ErrorKind::Unfinished) => "was cut short",
            Some(_) => "was damaged",
        };
        let ticks = counted(repaired.ticks, "tick");
        io::note(format_args!("{source} {state}; kept {ticks}"));
        Ok(())
    }
}
