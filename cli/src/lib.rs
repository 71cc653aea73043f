//! The `bitpack` program. It handles arguments, files and printing; the libraries do the rest.
//!
//! This library is only for the program and its fuzz target, and any release may change it.

#![forbid(unsafe_code)]

mod avatar;
mod code;
mod completions;
mod format;
mod generate;
mod io;
mod progress;
mod replay;
mod schema;
mod status;
mod text;
mod values;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

#[cfg(feature = "fuzzing")]
pub use replay::fuzzing;

const EXAMPLES: &str = "\
Examples:
  bitpack avatar encode me.json               # An avatar's share code
  bitpack avatar decode 76FF40O9SWH           # A code's avatar as JSON
  bitpack replay pack inputs.csv -o run.bpr   # A table of inputs as a replay
  bitpack replay unpack run.bpr               # The same table back
  bitpack schema show kart.schema.json        # A type's fields and their bits
  bitpack code encode kart.schema.json karts.jsonl   # Share codes for your own type";

/// Make and read BitPack share codes and replays
#[derive(Parser)]
#[command(name = "bitpack", version, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    group: Group,
}

#[derive(Subcommand)]
enum Group {
    /// Turn avatars into share codes and back
    #[command(subcommand, after_help = avatar::EXAMPLES)]
    Avatar(avatar::Command),
    /// Turn JSON into the share codes of any schema file, and back
    #[command(subcommand, after_help = code::EXAMPLES)]
    Code(Box<code::Command>),
    /// Pack, read, compare, draw and repair input replays
    #[command(after_help = replay::EXAMPLES)]
    Replay(Box<replay::Arguments>),
    /// Start, show and compare schema files
    #[command(subcommand, after_help = schema::EXAMPLES)]
    Schema(schema::Command),
    /// Print TypeScript or C# that reads and writes a schema's share codes
    Generate(generate::Command),
    /// Print a script that completes commands, options and file names in a shell
    Completions(completions::Command),
}

/// Does what the arguments of the process ask for.
pub fn run() -> ExitCode {
    match Arguments::parse().group {
        Group::Avatar(command) => status::of_work(command.run()),
        Group::Code(command) => status::of_work(command.run()),
        Group::Replay(arguments) => arguments.run(),
        Group::Schema(command) => command.run(),
        Group::Generate(command) => status::of_work(command.run()),
        Group::Completions(command) => status::of_work(command.run(Arguments::command())),
    }
}
