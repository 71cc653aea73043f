//! `bitpack replay plot`.

mod lanes;
mod svg;
mod timeline;

use std::ops::Range;

use anyhow::{Context, Result, ensure};
use clap::Args;
use replay_format::Limits;

use super::overwrite::{self, Contents};
use super::rows::Replay;
use crate::io::{self, Input, Output};
use crate::status::Misuse;
use crate::text::counted;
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
    /// The replay, or - for standard input
    file: Input,
    /// The SVG file to write, or - for standard output
    #[arg(long, short, value_name = "FILE")]
    output: Output,
    /// Only from the tick FIRST up to just before END; either can be left out
    #[arg(long, value_name = "FIRST..END", value_parser = tick_range)]
    ticks: Option<Range<u64>>,
    /// Only these columns, in this order
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    columns: Vec<String>,
}

fn tick_range(text: &str) -> Result<Range<u64>> {
    let (first, end) = text.split_once("..").context("write it like 600..900")?;
    let parse = |text: &str, missing| match text.trim() {
        "" => Ok(missing),
        number => number.parse().context("write whole ticks, like 600..900"),
    };
    let range = parse(first, 0)?..parse(end, u64::MAX)?;
    ensure!(!range.is_empty(), "the end must be after the first tick");
    Ok(range)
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
        overwrite::check(&self.output, &self.file, Contents::Text)?;
        let replay = Replay::open_complete(&self.file, limits)?;
        let (info, ticks) = (&replay.info, replay.info.ticks);
        let span = self
            .ticks
            .as_ref()
            .map_or(0..ticks, |span| span.start..span.end.min(ticks));
        ensure!(
            self.ticks.is_none() || !span.is_empty(),
            "--ticks starts at {}, but {} has only {}",
            span.start,
            replay.source,
            counted(ticks, "tick")
        );
        let timeline = Timeline::new(span, info.rate);
        let lanes = self.lanes(&replay, &timeline)?;
        let title = match &self.file {
            Input::File(path) => path.file_name().unwrap_or_default().to_string_lossy(),
            Input::Standard => "Replay".into(),
        };
        self.output
            .write(|writer| Ok(svg::write(writer, &title, info, &timeline, &lanes)?))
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
        let mut lanes = Vec::from_iter(chosen.iter().map(|&at| Lane::new(&rows.columns()[at])));
        for tick in 0..timeline.span.end {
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
