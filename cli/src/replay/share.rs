//! `bitpack replay bare`, `code` and `load`.

use anyhow::{Context, Result, anyhow};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use codec_core::{CodeFormat, ErrorKind as CodecKind};
use replay_format::{ErrorKind, Limits};

use super::output::Output;
use super::rows::Replay;
use crate::format::Format;
use crate::io::{self, Input};

const INPUT_LIMIT_MIB: u64 = 64;

const BARE_EXAMPLES: &str = "\
Keep the original: a bare replay does not describe its columns, so no command can unpack it.

Examples:
  bitpack replay bare run.bpr -o run.bare
  bitpack replay pack inputs.csv -o - | bitpack replay bare - -o run.bare";

const CODE_EXAMPLES: &str = "\
Examples:
  bitpack replay code run.bpr
  bitpack replay code run.bpr --format base62 > code.txt";

const LOAD_EXAMPLES: &str = "\
Examples:
  bitpack replay load CODE -o run.bare
  bitpack replay load --format base62 -o run.bare < code.txt";

#[derive(Args)]
#[command(after_help = BARE_EXAMPLES)]
pub struct Bare {
    /// The replay, or - for standard input
    file: Input,
    /// The bare replay to write, or - for standard output
    #[arg(long, short, value_name = "FILE")]
    output: Output,
}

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
    /// The code, in one piece or several [default: standard input]
    code: Vec<String>,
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
    #[arg(long, value_name = "N", default_value_t = 10_000)]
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

impl Spelling {
    fn get(&self) -> CodeFormat {
        self.format.with_limit(self.max_characters)
    }
}

fn with_limit_hint(error: replay_format::Error) -> anyhow::Error {
    match error.kind() {
        ErrorKind::Codec(CodecKind::CodeTooLong { .. }) => {
            anyhow!("{error}\nhint: --max-characters sets the limit")
        }
        _ => error.into(),
    }
}

fn bare_bytes(replay: &Replay, limits: Limits) -> Result<Vec<u8>> {
    let bare = replay_format::to_bare(replay.source.start_showing("packing")?, limits);
    bare.map_err(|error| replay.source.blame(error))
}

impl Bare {
    pub fn run(&self, limits: Limits) -> Result<()> {
        self.output.refuse_terminal()?;
        let replay = Replay::open_complete(&self.file, limits)?;
        self.output.refuse_same_as(&replay.source)?;
        self.output
            .write(|writer| Ok(writer.write_all(&bare_bytes(&replay, limits)?)?))
    }
}

impl Code {
    pub fn run(&self, limits: Limits) -> Result<()> {
        let bare = bare_bytes(&Replay::open_complete(&self.file, limits)?, limits)?;
        let code = replay_format::to_code(&bare[..], self.spelling.get(), limits);
        io::print(code.map_err(with_limit_hint)?)
    }
}

impl Load {
    pub fn run(&self) -> Result<()> {
        self.output.refuse_terminal()?;
        let text = if self.code.is_empty() || self.code == ["-"] {
            String::from_utf8(Input::Standard.read(INPUT_LIMIT_MIB)?).map_err(|_| {
                anyhow!("standard input is not UTF-8 text; pass the code as an argument")
            })?
        } else {
            self.code.join(" ")
        };
        let bare = replay_format::from_code(&text, self.spelling.get()).map_err(with_limit_hint)?;
        self.output.write(|writer| Ok(writer.write_all(&bare)?))
    }
}
