//! The schema files that a command is given.

use anyhow::{Context, Result, ensure};
use clap::Args;
use codec_core::engine::Plan;
use codec_schema::Codec;
use codec_schema::engine::{declared_version, json_of, kind, plan_at, root_name};
use replay_format::engine::Described;

use crate::io::{self, Input};
use crate::schema;
use crate::status::Misuse;
use crate::text::is_hidden;

#[derive(Args)]
#[command(next_help_heading = "The game's types")]
#[group(skip)]
pub struct Options {
    /// The schema file of the frame type, or - for standard input
    #[arg(long, value_name = "FILE")]
    pub schema: Option<Input>,
    /// The schema file of the header's type, or - for standard input
    #[arg(long, value_name = "FILE")]
    pub header_schema: Option<Input>,
    /// The schema file of the summary's type, or - for standard input
    #[arg(long, value_name = "FILE")]
    pub summary_schema: Option<Input>,
}

pub struct Types {
    pub frame: Option<Type>,
    pub header: Option<Type>,
    pub summary: Option<Type>,
}

impl Options {
    pub fn files(&self) -> impl Iterator<Item = &Input> {
        [&self.schema, &self.header_schema, &self.summary_schema]
            .into_iter()
            .flatten()
    }

    /// Reads the schema files. The command has these `other` inputs too.
    pub fn read(&self, others: &[&Input]) -> Result<Types> {
        let inputs = self.files().chain(others.iter().copied());
        ensure!(
            inputs.filter(|it| matches!(it, Input::Standard)).count() < 2,
            Misuse("only one of the files can be standard input")
        );
        let read = |file: &Option<Input>| file.as_ref().map(Type::read).transpose();
        Ok(Types {
            frame: read(&self.schema)?,
            header: read(&self.header_schema)?,
            summary: read(&self.summary_schema)?,
        })
    }
}

/// The type in a schema file.
#[derive(Clone)]
pub struct Type {
    pub file: Input,
    pub codec: Codec,
    /// The type's name, or the file's if the type has none.
    name: String,
}

impl Type {
    fn read(file: &Input) -> Result<Self> {
        let codec = Codec::new(&schema::read(file)?).with_context(|| file.to_string())?;
        Ok(Self {
            name: root_name(&codec).map_or_else(|| file.to_string(), str::to_owned),
            file: file.clone(),
            codec,
        })
    }

    /// Says what of the type only the game can check or convert.
    pub fn note_rust_only(&self) {
        self.codec.rust_only().iter().for_each(io::note);
    }

    /// The value that makes `choices`, as one line of JSON.
    pub fn json(&self, choices: &[u128]) -> Result<String, codec_core::Error> {
        json_of(&self.codec, choices).map(|json| terminal_safe(&json))
    }
}

impl Described for Type {
    fn name(&self) -> &str {
        &self.name
    }

    fn kind(&self) -> u8 {
        kind(&self.codec)
    }

    fn declared_version(&self) -> Option<u8> {
        declared_version(&self.codec)
    }

    fn plan(&self, version: u8) -> Result<Plan, codec_core::Error> {
        plan_at(&self.codec, version)
    }
}

/// One line of JSON, with escapes for the characters that JSON allows but that steer a terminal.
pub fn terminal_safe(json: &str) -> String {
    let escape = |character: char| match is_hidden(character) {
        true => format!("\\u{:04x}", u32::from(character)),
        false => character.to_string(),
    };
    json.chars().map(escape).collect()
}
