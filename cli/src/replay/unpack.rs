//! `bitpack replay unpack`.

use std::io::Write;

use anyhow::{Result, ensure};
use clap::Args;
use replay_format::Limits;

use super::output::Output;
use super::rows::{Replay, Rows};
use super::{TextFormat, csv, keypress};
use crate::io::{self, Input};

const EXAMPLES: &str = "\
Examples:
  bitpack replay unpack run.bpr > inputs.csv
  bitpack replay unpack run.bpr --to keypress-csv -o keys.txt
  bitpack replay unpack run.bpr --to keypress --keys up,down,left,right,a,b";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Unpack {
    /// The replay, or - for standard input
    file: Input,
    /// The file to write, or - for standard output
    #[arg(long, short, value_name = "FILE", default_value = "-")]
    output: Output,
    /// What to write
    #[arg(
        long,
        value_enum,
        value_name = "FORMAT",
        ignore_case = true,
        default_value = "csv"
    )]
    to: TextFormat,
    /// Up to six buttons to write as the keypress keys, leaving out every other column
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    keys: Vec<String>,
    #[command(flatten)]
    keypress: keypress::Options,
}

impl Unpack {
    pub fn run(&self, limits: Limits) -> Result<()> {
        let format = self.keypress.format(self.to)?;
        ensure!(
            format.is_some() || self.keys.is_empty(),
            "--keys is for the keypress formats; add --to keypress or --to keypress-csv"
        );
        let replay = Replay::open_complete(&self.file, limits)?;
        self.output.refuse_same_as(&replay.source)?;
        let rows = || {
            let mut rows = replay.rows("unpacking")?;
            if self.output.is_terminal() {
                rows.progress.hide();
            }
            anyhow::Ok(rows)
        };
        let Some(format) = format else {
            return self.output.stream(|writer| write_csv(rows()?, writer));
        };
        // A trial run finds what the format cannot hold before anything is written.
        let export = keypress::Export::new(&replay, &self.keys, format)?;
        let notes = export.write(replay.rows("checking")?, &mut std::io::sink())?;
        self.output
            .stream(|writer| export.write(rows()?, writer).map(drop))?;
        for note in notes {
            io::tell(format_args!("note: {note}"));
        }
        Ok(())
    }
}

fn write_csv(mut rows: Rows<'_>, writer: &mut dyn Write) -> Result<()> {
    ensure!(
        !rows.columns().is_empty(),
        "the replay's frames are empty, which CSV cannot show; `bitpack replay info` counts them"
    );
    let mut writer = csv::Writer::new(writer, rows.columns())?;
    while let Some(row) = rows.next()? {
        writer.write_row(row)?;
    }
    Ok(())
}
