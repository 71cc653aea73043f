//! `bitpack schema init`.

use anyhow::{Context, Result, anyhow};
use clap::Args;
use codec_core::ErrorKind;
use codec_schema::engine::draft;
use codec_schema::{Codec, SchemaFile};

use super::neighbours;
use crate::io::{self, Input, Output, Overwrite};
use crate::text::counted;
use crate::values::Values;

const EXAMPLES: &str = "\
Check the ranges and lengths before you ship a code: they become the format.

Examples:
  bitpack schema init karts.jsonl -o new.schema.json";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Command {
    /// A file of one JSON value, JSON Lines or an array of objects, or - for standard input
    samples: Input,
    /// The schema file to write, which also names the type, or - for standard output
    #[arg(long, short, value_name = "FILE", default_value = "-")]
    output: Output,
    #[command(flatten)]
    overwrite: Overwrite,
}

impl Command {
    pub fn run(self) -> Result<()> {
        let (samples, output) = (&self.samples, &self.output);
        let destination = self.overwrite.guard(output, [samples])?;
        let values = Values::read(samples, None)?;
        let draft = draft(&self.type_name(), &values.all, &neighbours::kinds(output))
            .map_err(|problem| anyhow!("{samples}, {problem}"))?;
        let too_long = try_out(&draft.json, &values).context("no schema fits these samples")?;
        destination.print(draft.json.trim_end())?;

        if values.were_in_array {
            io::note(
                "each object in the array was taken for a sample; if the array is one value, put \
                 it under a key of an object",
            );
        }
        draft.notes.iter().for_each(io::note);
        if too_long > 0 {
            io::note(format_args!(
                "the code is longer than the default limit for {}; `bitpack code` takes \
                 --max-characters",
                counted(too_long as u64, "sample")
            ));
        }
        io::note(format_args!(
            "the ranges and lengths in {output} are guesses from {}; check them before you ship a \
             code, since they become the format",
            counted(values.all.len() as u64, "sample")
        ));
        Ok(())
    }

    /// `kart` for `kart.schema.json`.
    fn type_name(&self) -> String {
        let file = self.output.replaced_file().unwrap_or_default();
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        name.split('.').next().unwrap_or_default().to_owned()
    }
}

/// Makes sure that the schema passes its checks and holds every sample. Returns how many of the
/// codes are past the default limit.
fn try_out(json: &str, values: &Values) -> Result<usize> {
    let codec = Codec::new(&SchemaFile::from_json(json)?)?;
    let too_long = values.map(|value| match codec.to_code(value) {
        Err(error) if matches!(error.kind(), ErrorKind::CodeTooLong { .. }) => Ok(1),
        outcome => outcome.map(|_| 0),
    })?;
    Ok(too_long.into_iter().sum())
}
