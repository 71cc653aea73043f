//! `bitpack replay plot`.

mod lanes;
mod svg;
mod timeline;

use anyhow::{Context, Result, ensure};
use clap::Args;
use replay_format::Limits;

use super::rows::Replay;
use super::span::Span;
use super::typed;
use crate::format::Spelling;
use crate::io::{self, Input, Output, Overwrite};
use crate::status::Misuse;
use lanes::Lane;
use timeline::Timeline;

const EXAMPLES: &str = "\
Examples:
  bitpack replay plot run.bpr -o run.svg
  bitpack replay plot run.bpr -o jump.svg --ticks 600..900 --columns steer,jump";

/// More would be of no use to a reader, and would leave the size of the picture unbounded.
const MAX_LANES: usize = 64;

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Plot {
    /// The replay or its share code, or - for standard input
    file: Input,
    /// The SVG file to write, or - for standard output
    #[arg(long, short, value_name = "FILE")]
    output: Output,
    #[command(flatten)]
    overwrite: Overwrite,
    #[command(flatten)]
    span: Span,
    /// Only these columns, in this order
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    columns: Vec<String>,
    #[command(flatten)]
    spelling: Spelling,
    #[command(flatten)]
    types: typed::Options,
}

fn names_other_picture(output: &Output) -> bool {
    let Output::File(path) = output else {
        return false;
    };
    let extension = path.extension().unwrap_or_default();
    ["png", "jpg", "jpeg", "gif", "webp", "pdf"]
        .iter()
        .any(|other| extension.eq_ignore_ascii_case(other))
}

impl Plot {
    pub fn run(&self, limits: Limits) -> Result<()> {
        ensure!(
            !names_other_picture(&self.output),
            Misuse("a plot is always SVG; give -o a name that ends in .svg")
        );
        let inputs = self.types.files().chain([&self.file]);
        let output = self.overwrite.guard(&self.output, inputs)?;
        let types = self.types.read(&[&self.file])?;
        let replay = Replay::open_typed(&self.file, &types, &self.spelling, limits)?.complete()?;
        let timeline = Timeline::new(self.span.within(&replay)?, replay.info.rate);
        let lanes = self.lanes(&replay, &timeline)?;
        let title = match &self.file {
            Input::File(path) if path.exists() => {
                path.file_name().unwrap_or_default().to_string_lossy()
            }
            _ => "Replay".into(),
        };
        output.write(|writer| Ok(svg::write(writer, &title, &replay, &timeline, &lanes)?))
    }

    fn lanes(&self, replay: &Replay, timeline: &Timeline) -> Result<Vec<Lane>> {
        let mut rows = replay.rows("drawing")?;
        let mut chosen = rows.find(&self.columns)?;
        if chosen.len() > MAX_LANES {
            io::note(format_args!(
                "only the first {MAX_LANES} of {} columns are drawn; pick others with --columns",
                chosen.len()
            ));
            chosen.truncate(MAX_LANES);
        }
        let mut lanes = Vec::from_iter(chosen.iter().map(|&at| Lane::new(rows.columns[at])));
        for tick in replay.ticks().start..timeline.span.end {
            let row = rows
                .next()?
                .context("the replay changed while it was read")?;
            if let Some(slice) = timeline.slice_of(tick) {
                for (lane, &at) in lanes.iter_mut().zip(&chosen) {
                    lane.add(slice, row[at]);
                }
            }
        }
        Ok(lanes)
    }
}
