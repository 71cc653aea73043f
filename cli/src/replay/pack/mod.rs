//! `bitpack replay pack`.

mod cells;
mod frames;
mod mistakes;
mod options;
mod value;

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::Args;
use replay_format::engine::{ChoiceRecorder, Packed, Role};
use replay_format::keypress::Format;
use replay_format::{Column, Limits, TickRate, table};

use super::rereadable::Rereadable;
use super::text_format::{self, TextFormat};
use super::typed::{Type, Types};
use super::{csv, keypress};
use crate::io::{self, Destination, Input, Output, Overwrite, Utf8};
use crate::status::Misuse;
use crate::text::counted;
use frames::Frames;
use mistakes::{format_hint, refuse_other_files};
use options::Interval;
pub use value::Json;

const EXAMPLES: &str = "\
Examples:
  bitpack replay pack inputs.csv -o run.bpr
  bitpack replay pack inputs.csv -o steering.bpr --rate 60000/1001 --columns steer,jump
  bitpack replay pack headless.csv -o named.bpr --names steer,jump,fire
  bitpack replay pack frames.csv -o mine.bpr --schema input.schema.json --header-schema seed.schema.json --header 2024
  echo 191J192Q200p | bitpack replay pack - --from keypress -o keys.bpr";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Pack {
    /// The text to pack, or - for standard input
    file: Input,
    /// The replay to write, or - for standard output
    #[arg(long, short, value_name = "FILE")]
    output: Output,
    #[command(flatten)]
    overwrite: Overwrite,
    /// What the text is
    #[arg(long, value_name = "FORMAT", ignore_case = true, default_value = "csv")]
    from: TextFormat,
    /// Ticks per second, such as 35, or 60000/1001 for 59.94
    #[arg(long, default_value_t = TickRate::HZ_60)]
    rate: TickRate,
    /// The names of all the columns, for CSV that has no header row
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    names: Vec<String>,
    #[command(flatten)]
    text: text_format::Options,
    #[command(flatten)]
    types: super::typed::Options,
    #[command(flatten)]
    values: options::Options,
}

impl Pack {
    pub fn run(&self, limits: Limits) -> Result<()> {
        let keypress = self.text.keypress(self.from)?;
        ensure!(
            keypress.is_none() || self.text.columns.is_empty(),
            Misuse("the keypress formats have no names for --columns to pick; leave it out")
        );
        ensure!(
            keypress.is_none() || self.names.is_empty(),
            Misuse("--names is only for CSV; leave it out")
        );
        ensure!(
            keypress.is_none() || self.types.schema.is_none(),
            Misuse(
                "--schema is only for CSV; pack the keys without it, and unpack them as CSV first"
            )
        );
        let inputs = Vec::from_iter(self.values.files().chain([&self.file]));
        let types = self.types.read(&inputs)?;
        ensure!(
            types.frame.is_some() || (types.header.is_none() && types.summary.is_none()),
            Misuse("a header or a summary needs the frame's type too; give it with --schema")
        );
        let output = self
            .overwrite
            .guard(&self.output, self.types.files().chain(inputs))?
            .for_replay()?;
        let notes = match &types.frame {
            Some(frame) => self.pack_frames(frame, &types, &output, limits)?,
            None => self.pack_untyped(keypress, &output, limits)?,
        };
        for note in notes {
            io::note(format_args!("{}: {note}", self.file));
        }
        Ok(())
    }

    /// Writes what the game's own recorder would, and returns notes on the CSV.
    fn pack_frames(
        &self,
        frame: &Type,
        types: &Types,
        output: &Destination<'_>,
        limits: Limits,
    ) -> Result<Vec<String>> {
        let header = match (&types.header, &self.values.header) {
            (None, _) => Packed::default(),
            (Some(of), Some(json)) => json.pack(Role::Header, of)?,
            (Some(_), None) => bail!(Misuse(
                "--header-schema needs the header's value; give it with --header",
            )),
        };
        // A replay may lack its summary, so the same schema options serve for every run of a game.
        let summary = types.summary.as_ref().zip(self.values.summary.as_ref());
        let summary = summary.map(|(of, json)| json.pack(Role::Summary, of));
        let summary = summary.transpose()?;
        let source = Rereadable::open(&self.file)?;
        refuse_other_files(&source, limits)?;
        frame.note_rust_only();

        let newest = frames::sheet(frame, &header, &[], limits)?;
        let expected = Vec::from_iter(newest.fields.iter().map(|it| it.column.name()));
        let text = Utf8::new(source.start_showing("packing")?);
        let mut frames = csv::Reader::expecting(text, &self.names, &self.text.columns, &expected)
            .and_then(|csv| Frames::new(csv, frame, &header, limits))
            .with_context(|| source.to_string())?;

        let blame = |error| source.blame(error);
        output.write(|file| {
            let map = frames.sheet.map.clone();
            let mut recorder =
                ChoiceRecorder::new(file, map, &header, self.rate, limits).map_err(blame)?;
            if let Some(Interval(ticks)) = self.values.flush_interval {
                recorder.set_flush_interval(ticks);
            }
            while let Some(row) = frames.next().with_context(|| source.to_string())? {
                recorder.write_row(row).map_err(blame)?;
            }
            recorder.finish(summary.as_ref()).map(drop).map_err(blame)
        })?;
        Ok(frames.into_notes())
    }

    fn pack_untyped(
        &self,
        keypress: Option<Format>,
        output: &Destination<'_>,
        limits: Limits,
    ) -> Result<Vec<String>> {
        let source = Rereadable::open(&self.file)?;
        refuse_other_files(&source, limits)?;
        match keypress {
            Some(format) => {
                output.write(|writer| keypress::pack(&source, format, writer, self.rate, limits))
            }
            None => self.pack_csv(&source, output, limits),
        }
    }

    /// One pass finds the ranges, and a second one codes the rows.
    fn pack_csv(
        &self,
        source: &Rereadable,
        output: &Destination<'_>,
        limits: Limits,
    ) -> Result<Vec<String>> {
        let blame = |error| source.blame(error);
        let columns =
            infer_columns(source, &self.names, &self.text.columns, limits).map_err(|error| {
                anyhow!(
                    "{source}: {error:#}{}",
                    format_hint(source).unwrap_or_default()
                )
            })?;
        output.write(|writer| {
            let mut writer =
                table::Writer::new(writer, columns, self.rate, limits).map_err(blame)?;
            let text = Utf8::new(source.start_showing("packing")?);
            let reader = csv::Reader::new(text, &self.names, &self.text.columns);
            let mut reader = reader.with_context(|| source.to_string())?;
            while let Some(row) = reader.next().with_context(|| source.to_string())? {
                writer.write_row(row).map_err(blame)?;
            }
            writer.finish().map_err(blame)?;
            Ok(reader.into_notes())
        })
    }
}

fn infer_columns(
    source: &Rereadable,
    supplied: &[String],
    chosen: &[String],
    limits: Limits,
) -> Result<Vec<Column>> {
    let text = Utf8::new(source.start_showing("reading")?);
    let mut reader = csv::Reader::new(text, supplied, chosen)?;
    let mut ends: Option<Vec<(i128, i128)>> = None;
    let mut ticks = 0;
    while let Some(row) = reader.next()? {
        ticks += 1;
        ensure!(
            ticks <= limits.ticks,
            "it has more than the limit of {}; if that is intended, raise --max-ticks",
            counted(limits.ticks, "tick")
        );
        let ends = ends.get_or_insert_with(|| row.iter().map(|&value| (value, value)).collect());
        for ((min, max), &value) in ends.iter_mut().zip(row) {
            (*min, *max) = (value.min(*min), value.max(*max));
        }
    }
    // A keypress text is one line, which would pass for a header row.
    ensure!(
        ends.is_some() || format_hint(source).is_none(),
        "as CSV it has no ticks"
    );
    let ends = ends.unwrap_or_else(|| vec![(0, 0); reader.names().len()]);
    let column = |(name, (min, max))| {
        let is_button = min >= 0 && max <= 1;
        Ok(Column::new(
            name,
            if is_button { 0..=1 } else { min..=max },
        )?)
    };
    reader.names().into_iter().zip(ends).map(column).collect()
}
