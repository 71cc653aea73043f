//! `bitpack generate`.

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};
use codec_gen::{CSharp, ReplaySchemas, Source, TypeScript};

use crate::io::{self, Input, Output, Overwrite};
use crate::schema;
use crate::status::Misuse;

const EXAMPLES: &str = "\
Examples:
  bitpack generate --lang ts kart.schema.json -o kart.ts
  bitpack generate --lang csharp --namespace Studio.Codes kart.schema.json -o Kart.cs
  bitpack generate --lang ts --schema input.schema.json --header-schema seed.schema.json -o replays.ts";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Command {
    /// The language to write
    #[arg(long, value_name = "LANGUAGE", ignore_case = true)]
    lang: Language,
    /// The C# namespace, instead of the global one
    #[arg(long, value_name = "NAME")]
    namespace: Option<String>,
    /// The schema file of the share codes, or - for standard input. With --schema, it is the frame's by default
    #[arg(required_unless_present = "schema")]
    schema_file: Option<Input>,
    /// The source file to write, or - for standard output
    #[arg(long, short, value_name = "FILE", default_value = "-")]
    output: Output,
    #[command(flatten)]
    overwrite: Overwrite,
    #[command(flatten)]
    replays: Replays,
}

#[derive(Args)]
#[command(next_help_heading = "Replays")]
#[group(skip)]
struct Replays {
    /// Adds a recorder and a player for the frame type of this schema file, or - for standard input
    #[arg(long, value_name = "FILE")]
    schema: Option<Input>,
    /// The schema file of the replays' header, or - for standard input
    #[arg(long, value_name = "FILE", requires = "schema")]
    header_schema: Option<Input>,
    /// The schema file of the replays' summary, such as a score, or - for standard input
    #[arg(long, value_name = "FILE", requires = "schema")]
    summary_schema: Option<Input>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Language {
    /// A TypeScript module
    Ts,
    /// A C# file, for Unity or .NET
    Csharp,
}

impl Command {
    pub fn run(self) -> Result<()> {
        ensure!(
            self.namespace.is_none() || self.lang == Language::Csharp,
            Misuse(
                "--namespace is only for C#, as a TypeScript module is its own namespace; leave it out"
            )
        );
        let output = self
            .overwrite
            .guard(&self.output, self.inputs().into_iter().flatten())?;
        let source = self.source()?;
        output.print(source.text().trim_end())?;
        source.notes().iter().for_each(io::note);
        Ok(())
    }

    fn inputs(&self) -> [&Option<Input>; 4] {
        let replays = &self.replays;
        [
            &self.schema_file,
            &replays.schema,
            &replays.header_schema,
            &replays.summary_schema,
        ]
    }

    fn source(&self) -> Result<Source> {
        let inputs = self.inputs();
        let is_standard = |input: &&&Option<Input>| matches!(input, Some(Input::Standard));
        ensure!(
            inputs.iter().filter(is_standard).count() < 2,
            Misuse("only one of the files can be standard input")
        );
        let [root, frame, header, summary] =
            inputs.map(|input| input.as_ref().map(schema::read).transpose());
        let (root, frame, header, summary) = (root?, frame?, header?, summary?);
        let root = root.as_ref().or(frame.as_ref());
        let root = root.expect("the arguments require one of the two files");
        let replays = frame.as_ref().map(|frame| {
            let replays =
                (header.iter()).fold(ReplaySchemas::new(frame), ReplaySchemas::with_header);
            summary.iter().fold(replays, ReplaySchemas::with_summary)
        });
        let csharp = (self.namespace.iter()).fold(CSharp::new(), CSharp::with_namespace);
        Ok(match (self.lang, replays) {
            (Language::Ts, None) => TypeScript::new().generate(root),
            (Language::Ts, Some(replays)) => TypeScript::new().generate_with_replays(root, replays),
            (Language::Csharp, None) => csharp.generate(root),
            (Language::Csharp, Some(replays)) => csharp.generate_with_replays(root, replays),
        }?)
    }
}
