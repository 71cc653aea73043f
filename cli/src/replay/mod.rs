//! `bitpack replay`.

mod csv;
mod diff;
mod info;
mod keypress;
mod limits;
mod output;
mod pack;
mod plot;
mod progress;
mod repair;
mod rows;
mod share;
mod source;
mod text;
mod unpack;

use std::process::ExitCode;

use anyhow::Result;
use clap::{Args, Subcommand, ValueEnum};

pub use output::Output;

pub const EXAMPLES: &str = "\
Examples:
  bitpack replay pack inputs.csv -o run.bpr    Pack a header row and a row per tick
  bitpack replay unpack run.bpr                Print the same CSV back
  bitpack replay info run.bpr                  Show its length, size and columns
  bitpack replay diff run.bpr other.bpr        Find the first tick that differs
  bitpack replay plot run.bpr -o run.svg       Draw it
  bitpack replay repair crash.bpr -o run.bpr   Keep what is sound of a cut file
  bitpack replay code run.bpr                  Print its share code";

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
    /// Find the first tick on which two replays differ
    Diff(diff::Diff),
    /// Draw a replay's buttons and axes as SVG
    Plot(plot::Plot),
    /// Write what is sound of a cut or damaged replay as a finished one
    Repair(repair::Repair),
    /// Write a replay's smallest form, which only its game can play
    Bare(share::Bare),
    /// Print a short replay's share code
    Code(share::Code),
    /// Write the bare replay that a share code holds
    Load(share::Load),
}

/// A way to write a replay as text.
#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum TextFormat {
    /// A header row, then a row of integers for each tick
    Csv,
    /// A tick and a character for six keys, as in 191J192Q
    Keypress,
    /// An index, a tick and six key states for each tick, on one line
    KeypressCsv,
}

impl Arguments {
    pub fn run(&self) -> Result<ExitCode> {
        let limits = self.limits.get();
        match &self.command {
            Command::Diff(command) => return command.run(limits),
            Command::Pack(command) => command.run(limits),
            Command::Unpack(command) => command.run(limits),
            Command::Info(command) => command.run(limits),
            Command::Plot(command) => command.run(limits),
            Command::Repair(command) => command.run(limits),
            Command::Bare(command) => command.run(limits),
            Command::Code(command) => command.run(limits),
            Command::Load(command) => command.run(),
        }?;
        Ok(ExitCode::SUCCESS)
    }

    /// The exit status of an error. `diff` needs 1 for "they differ", as its namesake does.
    pub fn failure(&self) -> ExitCode {
        match self.command {
            Command::Diff(_) => ExitCode::from(2),
            _ => ExitCode::FAILURE,
        }
    }
}
