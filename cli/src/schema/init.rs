//! `bitpack schema init`.

use anyhow::{Context, Error, Result};
use clap::{Args, value_parser};
use codec_core::ErrorKind;
use codec_schema::engine::{Sample, draft};
use codec_schema::{Codec, SchemaFile};

use super::neighbours;
use crate::io::{self, Input, Output, Overwrite};
use crate::text::counted;
use crate::values::{self, Values};

const EXAMPLES: &str = "\
Check the ranges and lengths before you ship a code: they become the format.

Examples:
  bitpack schema init karts.jsonl -o new.schema.json";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Command {
    /// Files of one JSON value, JSON Lines or an array of objects, folders of them, or - for
    /// standard input
    #[arg(required = true)]
    samples: Vec<Input>,
    /// The schema file to write, which also names the type, or - for standard output
    #[arg(long, short, value_name = "FILE", default_value = "-")]
    output: Output,
    #[command(flatten)]
    overwrite: Overwrite,
    /// Round the numbers that have no short step to this many levels, for shorter codes
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(2..=1 << 22))]
    levels: Option<u32>,
}

impl Command {
    pub fn run(self) -> Result<()> {
        let (samples, output) = (&values::files(&self.samples)?, &self.output);
        Input::refuse_two_standard(samples)?;
        let destination = self.overwrite.guard(output, samples)?;
        let values = Values::read(samples, None)?;
        let kinds = neighbours::kinds(output);
        let draft =
            draft(&self.type_name(), &values.all, &kinds, self.levels).map_err(Error::msg)?;
        let too_long = try_out(&draft.json, &values)?;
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
            "the ranges and lengths in the schema are guesses from {}; check them before you ship a \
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
    let codec = SchemaFile::from_json(json).and_then(|file| Codec::new(&file));
    let first = values.all.first().map(Sample::origin).unwrap_or_default();
    let codec =
        codec.with_context(|| format!("{first}: no schema fits the samples from here on"))?;
    let too_long = values.map(|value| match codec.to_code(value) {
        Err(error) if matches!(error.kind(), ErrorKind::CodeTooLong { .. }) => Ok(1),
        outcome => outcome.map(|_| 0),
    })?;
    Ok(too_long.into_iter().sum())
}
