//! `bitpack generate`.

use anyhow::{Context, Result};
use clap::{Args, ValueEnum};

use crate::io::{self, Input};
use crate::schema;

pub const EXAMPLES: &str = "\
Examples:
  bitpack generate --lang ts kart.schema.json > kart.ts";

#[derive(Args)]
pub struct Command {
    /// The language to write
    #[arg(long, value_name = "LANGUAGE")]
    lang: Language,
    /// The schema file, or - for standard input
    schema_file: Input,
}

#[derive(Clone, Copy, ValueEnum)]
enum Language {
    /// A TypeScript module
    Ts,
}

impl Command {
    pub fn run(self) -> Result<()> {
        let schema = schema::read(&self.schema_file)?;
        let source = match self.lang {
            Language::Ts => codec_gen::typescript(&schema),
        };
        let source = source.with_context(|| self.schema_file.to_string())?;
        for note in source.notes() {
            io::tell(format_args!("note: {note}"));
        }
        io::print(source.text().trim_end())
    }
}
