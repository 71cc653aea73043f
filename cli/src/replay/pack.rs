//! `bitpack replay pack`.

use std::io::Read;

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::Args;
use replay_format::keypress::Format;
use replay_format::{Column, Limits, TickRate, table};

use super::output::Output;
use super::source::Source;
use super::{TextFormat, csv, keypress};
use crate::io::{self, Input};

const EXAMPLES: &str = "\
Examples:
  bitpack replay pack inputs.csv -o run.bpr
  bitpack replay pack inputs.csv -o run.bpr --rate 60000/1001 --columns steer,jump
  echo 191J192Q200p | bitpack replay pack - --from keypress -o run.bpr";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Pack {
    /// The text to pack, or - for standard input
    file: Input,
    /// The replay to write, or - for standard output
    #[arg(long, short, value_name = "FILE")]
    output: Output,
    /// What the text is
    #[arg(
        long,
        value_enum,
        value_name = "FORMAT",
        ignore_case = true,
        default_value = "csv"
    )]
    from: TextFormat,
    /// Ticks per second, such as 35, or 60000/1001 for 59.94
    #[arg(long, default_value_t = TickRate::HZ_60)]
    rate: TickRate,
    /// Pack only these columns of the CSV, in this order
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    columns: Vec<String>,
    #[command(flatten)]
    keypress: keypress::Options,
}

impl Pack {
    pub fn run(&self, limits: Limits) -> Result<()> {
        let keypress = self.keypress.format(self.from)?;
        ensure!(
            keypress.is_none() || self.columns.is_empty(),
            "--columns is only for the format `csv`"
        );
        self.output.refuse_terminal()?;
        let source = Source::open(&self.file)?;
        self.output.refuse_same_as(&source)?;
        refuse_other_files(&source, limits)?;
        let notes = match keypress {
            Some(format) => self
                .output
                .write(|writer| keypress::pack(&source, format, writer, self.rate, limits)),
            None => self.pack_csv(&source, limits),
        };
        for note in notes? {
            io::tell(format_args!("note: {source}: {note}"));
        }
        Ok(())
    }

    /// One pass finds the ranges, and a second one codes the rows.
    fn pack_csv(&self, source: &Source, limits: Limits) -> Result<Vec<String>> {
        let blame = |error| source.blame(error);
        let columns = infer_columns(source, &self.columns).map_err(|error| {
            anyhow!(
                "{source}: {error:#}{}",
                format_hint(source).unwrap_or_default()
            )
        })?;
        self.output.write(|writer| {
            let mut writer =
                table::Writer::new(writer, columns, self.rate, limits).map_err(blame)?;
            let reader = csv::Reader::new(source.start_showing("packing")?, &self.columns);
            let mut reader = reader.with_context(|| source.to_string())?;
            while let Some(row) = reader.next().with_context(|| source.to_string())? {
                writer.write_row(row).map_err(blame)?;
            }
            writer.finish().map_err(blame)?;
            Ok(reader.into_notes())
        })
    }
}

fn infer_columns(source: &Source, chosen: &[String]) -> Result<Vec<Column>> {
    let mut reader = csv::Reader::new(source.start_showing("reading")?, chosen)?;
    let mut ends: Option<Vec<(i128, i128)>> = None;
    while let Some(row) = reader.next()? {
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

/// Names the files that are likeliest to be given by mistake.
fn refuse_other_files(source: &Source, limits: Limits) -> Result<()> {
    let mut start = Vec::new();
    source.start()?.take(4).read_to_end(&mut start)?;
    if start == b"PK\x03\x04" || start == b"\xD0\xCF\x11\xE0" {
        bail!("{source} is a workbook or an archive, not text; save the sheet as CSV");
    } else if replay_format::inspect(source.start()?, limits).is_ok() {
        bail!("{source} is a replay already; `bitpack replay unpack` prints it as text");
    }
    Ok(())
}

/// For a text that failed as CSV, but starts as a keypress format does.
fn format_hint(source: &Source) -> Option<String> {
    let formats = [(Format::TEXT, "keypress"), (Format::CSV, "keypress-csv")];
    let (_, name) = formats.into_iter().find(|&(format, _)| {
        source.start().is_ok_and(|text| {
            let mut frames = replay_format::keypress::Reader::new(text, format, Limits::default());
            matches!(frames.next(), Some(Ok(_))) && frames.take(100_000).all(|keys| keys.is_ok())
        })
    })?;
    Some(format!(
        "\nhint: it looks like another format; try --from {name}"
    ))
}
