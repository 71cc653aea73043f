//! The `bitpack` program. It handles arguments, files and printing; the libraries do the rest.

#![forbid(unsafe_code)]

mod avatar;
mod format;
mod generate;
mod io;
mod schema;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

const EXAMPLES: &str = "\
Examples:
  bitpack avatar default > me.json    Start an avatar to edit
  bitpack avatar encode me.json       Print its share code
  bitpack avatar decode CODE          Print a code's avatar as JSON
  bitpack avatar explain CODE         Show what each field costs";

/// Make and read BitPack share codes
#[derive(Parser)]
#[command(name = "bitpack", version, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    group: Group,
}

#[derive(Subcommand)]
enum Group {
    /// Turn avatars into share codes and back
    #[command(subcommand, after_help = EXAMPLES)]
    Avatar(avatar::Command),
    /// Show and compare schema files
    #[command(subcommand, after_help = schema::EXAMPLES)]
    Schema(schema::Command),
    /// Print TypeScript or C# that reads and writes a schema's share codes
    #[command(after_help = generate::EXAMPLES)]
    Generate(generate::Command),
}

fn main() -> ExitCode {
    let outcome = match Arguments::parse().group {
        Group::Avatar(command) => command.run(),
        Group::Schema(command) => command.run(),
        Group::Generate(command) => command.run(),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            io::tell(format_args!("error: {error:#}"));
            ExitCode::FAILURE
        }
    }
}
