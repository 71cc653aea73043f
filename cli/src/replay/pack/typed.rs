//! `bitpack replay pack --schema`, which writes what the game's own recorder would.

use anyhow::{Context, Result, bail};
use clap::Args;
use replay_format::Limits;
use replay_format::engine::{ChoiceRecorder, Packed, Role};

use super::Pack;
use super::frames::{self, Frames};
use super::mistakes::refuse_other_files;
use super::value::Json;
use crate::io::{Destination, Input, Utf8};
use crate::replay::csv;
use crate::replay::rereadable::Rereadable;
use crate::replay::typed::{Type, Types};
use crate::status::Misuse;

#[derive(Args)]
#[command(next_help_heading = "The game's types")]
#[group(skip)]
pub struct Options {
    /// The game's header: JSON, a file that holds it, or - for standard input
    #[arg(long, value_name = "JSON", requires_all = ["schema", "header_schema"])]
    #[arg(allow_negative_numbers = true)]
    header: Option<Json>,
    /// The game's summary: JSON, a file that holds it, or - for standard input
    #[arg(long, value_name = "JSON", requires_all = ["schema", "summary_schema"])]
    #[arg(allow_negative_numbers = true)]
    summary: Option<Json>,
    /// The ticks in a block, or `none` for the smallest file [default: those of 10 seconds]
    #[arg(long, value_name = "TICKS", requires = "schema", value_parser = interval)]
    flush_interval: Option<Interval>,
}

#[derive(Clone, Copy)]
struct Interval(Option<u64>);

fn interval(text: &str) -> Result<Interval> {
    if text.eq_ignore_ascii_case("none") {
        return Ok(Interval(None));
    }
    let ticks = text.parse().context("give a number of ticks, or `none`")?;
    Ok(Interval(Some(ticks)))
}

impl Options {
    pub fn files(&self) -> impl Iterator<Item = &Input> {
        self.header.iter().chain(&self.summary).flat_map(Json::file)
    }
}

impl Pack {
    /// Returns notes on the CSV.
    pub(super) fn pack_frames(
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
}
