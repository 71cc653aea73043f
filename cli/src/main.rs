//! The `bitpack` program. It handles arguments, files and printing; the libraries do the rest.

#![forbid(unsafe_code)]

mod avatar;
mod completions;
mod format;
mod generate;
mod io;
mod replay;
mod schema;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

const EXAMPLES: &str = "\
Examples:
  bitpack avatar default > me.json    Start an avatar to edit
  bitpack avatar encode me.json       Print its share code
  bitpack avatar decode CODE          Print a code's avatar as JSON
  bitpack avatar explain CODE         Show what each field costs";

const MORE_EXAMPLES: &str = "  \
  bitpack replay pack in.csv -o run   Pack a table of inputs
  bitpack replay unpack run           Print it back";

/// Make and read BitPack share codes and replays
#[derive(Parser)]
#[command(name = "bitpack", version, after_help = format!("{EXAMPLES}\n{MORE_EXAMPLES}"))]
struct Arguments {
    #[command(subcommand)]
    group: Group,
}

#[derive(Subcommand)]
enum Group {
    /// Turn avatars into share codes and back
    #[command(subcommand, after_help = EXAMPLES)]
    Avatar(avatar::Command),
    /// Pack, read, compare, draw and repair input replays
    #[command(after_help = replay::EXAMPLES)]
    Replay(Box<replay::Arguments>),
    /// Show and compare schema files
    #[command(subcommand, after_help = schema::EXAMPLES)]
    Schema(schema::Command),
    /// Print TypeScript or C# that reads and writes a schema's share codes
    #[command(after_help = generate::EXAMPLES)]
    Generate(generate::Command),
    /// Print a script that completes commands, options and file names in a shell
    Completions(completions::Command),
}

fn main() -> ExitCode {
    let succeed = |()| ExitCode::SUCCESS;
    let (outcome, failure) = match Arguments::parse().group {
        Group::Avatar(command) => (command.run().map(succeed), ExitCode::FAILURE),
        Group::Replay(arguments) => (arguments.run(), arguments.failure()),
        Group::Schema(command) => (command.run().map(succeed), ExitCode::FAILURE),
        Group::Generate(command) => (command.run().map(succeed), ExitCode::FAILURE),
        Group::Completions(command) => (
            command.run(Arguments::command()).map(succeed),
            ExitCode::FAILURE,
        ),
    };
    outcome.unwrap_or_else(|error| {
        io::tell(format_args!("error: {error:#}"));
        failure
    })
}
