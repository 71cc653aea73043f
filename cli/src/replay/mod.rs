//! `bitpack replay`.

mod bare;
mod code;
mod csv;
mod diff;
#[cfg(feature = "fuzzing")]
pub mod fuzzing;
mod info;
mod keypress;
mod limits;
mod pack;
mod pasted;
mod plot;
mod repair;
mod rereadable;
mod rows;
mod span;
mod text_format;
mod trim;
mod typed;
mod unpack;

use std::process::ExitCode;

use clap::{Args, Subcommand};

use crate::status;
pub use pack::Json;

pub const EXAMPLES: &str = "\
Examples:
  bitpack replay pack inputs.csv -o run.bpr    # Pack a header row and a row per tick
  bitpack replay unpack run.bpr                # Print the same CSV back
  bitpack replay info run.bpr                  # Show its length, size and columns
  bitpack replay diff run.bpr other.bpr        # Find the first tick that differs
  bitpack replay plot run.bpr -o run.svg       # Draw it
  bitpack replay repair crash.bpr -o new.bpr   # Keep what is sound of a cut file
  bitpack replay trim run.bpr -o clip.bpr --last 10   # Cut out its last 10 seconds
  bitpack replay code run.bpr                  # Print its share code";

#[derive(Args)]
pub struct Arguments {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    limits: limits::Options,
}

#[derive(Subcommand)]
enum Command {
    /// Make a replay of CSV, keypress text or keypress CSV
    Pack(pack::Pack),
    /// Print a replay as CSV, keypress text or keypress CSV
    Unpack(unpack::Unpack),
    /// Show a replay's length, size and columns, and whether it is complete
    Info(info::Show),
    /// Compare two replays, and find the first tick on which they differ
    Diff(diff::Diff),
    /// Draw a replay's buttons and axes as SVG
    Plot(plot::Plot),
    /// Write what is sound of a cut or damaged replay as a finished one
    Repair(repair::Repair),
    /// Cut a range out of a replay, as a clip that starts from a snapshot
    Trim(trim::Trim),
    /// Write a replay's smallest form, which needs its game's types to be read
    Bare(bare::Bare),
    /// Print the share code of a short replay, which needs its game's types to be read
    Code(code::Code),
    /// Write the bare replay that a share code holds
    Load(code::Load),
}

impl Arguments {
    pub fn run(&self) -> ExitCode {
        let limits = self.limits.get();
        status::of_work(match &self.command {
            Command::Diff(command) => return status::of_comparison(command.run(limits)),
            Command::Pack(command) => command.run(limits),
            Command::Unpack(command) => command.run(limits),
            Command::Info(command) => command.run(limits),
            Command::Plot(command) => command.run(limits),
            Command::Repair(command) => command.run(limits),
            Command::Trim(command) => command.run(limits),
            Command::Bare(command) => command.run(limits),
            Command::Code(command) => command.run(limits),
            Command::Load(command) => command.run(limits),
        })
    }
}
