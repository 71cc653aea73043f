//! `bitpack replay code`, and `load`, which reads its codes.

use anyhow::{Context, Result, anyhow};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use codec_core::CodeFormat;
use replay_format::Limits;

use super::bare::note_one_way;
use super::limits::reworded;
use super::overwrite::{self, Contents};
use super::rows::Replay;
use crate::code::CodeArgument;
use crate::format::Format;
use crate::io::{self, Input, Output};

const CODE_EXAMPLES: &str = "\
Keep the original: a code holds a bare replay, which no command can unpack.

Examples:
  bitpack replay code run.bpr
  bitpack replay code run.bpr --format base62 > code.txt";

const LOAD_EXAMPLES: &str = "\
The result is for the game to play: it does not describe its columns, so no command can unpack it.

Examples:
  bitpack replay load J55D4WTIWVGC8RQ5KPYGATC3IFZQRDEF9Z0VD4YR3R2O -o run.bare
  bitpack replay load --format base62 -o run.bare < code.txt";

#[derive(Args)]
#[command(after_help = CODE_EXAMPLES)]
pub struct Code {
    /// The replay, or - for standard input
    file: Input,
    #[command(flatten)]
    spelling: Spelling,
}

#[derive(Args)]
#[command(after_help = LOAD_EXAMPLES)]
pub struct Load {
    #[command(flatten)]
    code: CodeArgument,
    /// The bare replay to write, or - for standard output
    #[arg(long, short, value_name = "FILE")]
    output: Output,
    #[command(flatten)]
    spelling: Spelling,
}

#[derive(Args)]
struct Spelling {
    /// How the code is spelled
    #[arg(long, short, ignore_case = true, default_value = "base36", value_parser = formats())]
    format: CodeFormat,
    /// The most characters in a code
    #[arg(
        long,
        value_name = "N",
        default_value_t = 10_000,
        help_heading = "Limits"
    )]
    max_characters: usize,
}

/// Every format but the classic one, which is only for avatars.
fn formats() -> impl TypedValueParser<Value = CodeFormat> {
    let all = Format::value_variants().iter();
    let names = all.filter_map(|format| format.share_code().and(format.to_possible_value()));
    PossibleValuesParser::new(names).try_map(|name| {
        let format = Format::from_str(&name, true).ok();
        format
            .and_then(Format::share_code)
            .context("no such format")
    })
}

impl Code {
    pub fn run(&self, limits: Limits) -> Result<()> {
        let replay = Replay::open_complete(&self.file, limits)?;
        let format = self
            .spelling
            .format
            .with_limit(self.spelling.max_characters);
        let code = replay_format::to_code(replay.source.start_showing("packing")?, format, limits);
        io::print(code.map_err(|error| replay.source.blame(error))?)?;
        note_one_way(&replay, "a replay's code");
        Ok(())
    }
}

impl Load {
    pub fn run(&self, limits: Limits) -> Result<()> {
        overwrite::check(&self.output, &Input::Standard, Contents::Bare)?;
        let text = self.code.text()?;
        let read = |format: CodeFormat| {
            replay_format::from_code(&text, format.with_limit(self.spelling.max_characters))
        };
        let is_valid = |format: Format| {
            format
                .share_code()
                .is_some_and(|format| read(format).is_ok())
        };
        let bare = read(self.spelling.format)
            .map_err(|error| self.code.refusal(reworded(&error), is_valid))?;
        replay_format::inspect(&bare[..], limits).map_err(|error| anyhow!(reworded(&error)))?;
        self.output.write(|writer| Ok(writer.write_all(&bare)?))
    }
}
