//! `bitpack schema`.

use anyhow::{Context, Result, bail, ensure};
use clap::Subcommand;
use codec_schema::SchemaFile;

use crate::io::{self, Input};

/// The avatar's schema is about 4 KiB. A model fitted in each of 127 versions can take megabytes.
const INPUT_LIMIT_MIB: u64 = 32;

pub const EXAMPLES: &str = "\
Examples:
  bitpack schema show kart.schema.json
  git show v1.0:kart.schema.json | bitpack schema check - kart.schema.json";

#[derive(Subcommand)]
pub enum Command {
    /// Print the fields of a schema file in wire order, with their bits and values
    Show {
        /// The schema file, or - for standard input
        file: Input,
        /// The version to show, instead of the newest
        #[arg(long, value_name = "VERSION")]
        at: Option<u8>,
    },
    /// Fail if NEW would misread or refuse anything that OLD saved
    Check {
        /// The schema file that was released, or - for standard input
        old: Input,
        /// The schema file to be released, or - for standard input
        new: Input,
    },
}

impl Command {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Show { file, at } => {
                let schema = read(&file)?;
                io::print(schema.table(at.unwrap_or(schema.version()))?.trim_end())
            }
            Self::Check { old, new } => check(&old, &new),
        }
    }
}

fn check(old: &Input, new: &Input) -> Result<()> {
    ensure!(
        !matches!((old, new), (Input::Standard, Input::Standard)),
        "only one of the two files can be standard input"
    );
    let released = read(old)?;
    let breaks = read(new)?.breaks_since(&released);
    if breaks.is_empty() {
        return io::print(format_args!(
            "{new} keeps the meaning of every version in {old}"
        ));
    }
    let list: String = breaks.iter().map(|each| format!("\n- {each}")).collect();
    bail!("{new} breaks data saved under {old}:{list}")
}

pub fn read(file: &Input) -> Result<SchemaFile> {
    let text = decode(file.read(INPUT_LIMIT_MIB)?)
        .with_context(|| format!("{file} is not UTF-8 or UTF-16 text, as a schema file is"))?;
    SchemaFile::from_json(&text).with_context(|| file.to_string())
}

/// Windows PowerShell's `>` writes UTF-16, with a byte order mark.
fn decode(bytes: Vec<u8>) -> Option<String> {
    let (unit, body): (fn([u8; 2]) -> u16, _) = match &bytes[..] {
        [0xFF, 0xFE, body @ ..] => (u16::from_le_bytes, body),
        [0xFE, 0xFF, body @ ..] => (u16::from_be_bytes, body),
        _ => return String::from_utf8(bytes).ok(),
    };
    let (units, []) = body.as_chunks() else {
        return None;
    };
    let characters = char::decode_utf16(units.iter().copied().map(unit));
    characters.collect::<Result<_, _>>().ok()
}
