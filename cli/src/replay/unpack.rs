//! `bitpack replay unpack`.

use std::io::Write;

use anyhow::{Result, ensure};
use clap::Args;
use replay_format::Limits;

use super::overwrite::{self, Contents};
use super::rows::{Replay, Rows};
use super::text_format::{self, TextFormat};
use super::{csv, keypress};
use crate::io::{self, Input, Output};

const EXAMPLES: &str = "\
Examples:
  bitpack replay unpack run.bpr > inputs.csv
  bitpack replay unpack run.bpr --columns steer,jump -o part.csv
  bitpack replay unpack run.bpr --to keypress --columns up,down,left,right,jump,fire";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Unpack {
    /// The replay, or - for standard input
    file: Input,
    /// The file to write, or - for standard output
    #[arg(long, short, value_name = "FILE", default_value = "-")]
    output: Output,
    /// What to write
    #[arg(long, value_name = "FORMAT", ignore_case = true, default_value = "csv")]
    to: TextFormat,
    #[command(flatten)]
    text: text_format::Options,
}

impl Unpack {
    pub fn run(&self, limits: Limits) -> Result<()> {
        let keypress = self.text.keypress(self.to)?;
        overwrite::check(&self.output, &self.file, Contents::Text)?;
        let replay = Replay::open_complete(&self.file, limits)?;
        let rows = || {
            let mut rows = replay.rows("unpacking")?;
            if self.output.is_terminal() {
                rows.progress.hide();
            }
            anyhow::Ok(rows)
        };
        let chosen = &self.text.columns;
        if let Some(format) = keypress {
            // A trial run finds what the format cannot hold before anything is written.
            let export = keypress::Export::new(&replay, chosen, format)?;
            let notes = export.write(replay.rows("checking")?, &mut std::io::sink())?;
            self.output
                .stream(|writer| export.write(rows()?, writer).map(drop))?;
            notes.iter().for_each(io::note);
        } else {
            self.output
                .stream(|writer| write_csv(rows()?, chosen, writer))?;
        }
        for extra in replay.extras() {
            io::note(format_args!("the text leaves out {extra}"));
        }
        Ok(())
    }
}

fn write_csv(mut rows: Rows<'_>, chosen: &[String], writer: &mut dyn Write) -> Result<()> {
    let chosen = rows.find(chosen)?;
    ensure!(
        !chosen.is_empty(),
        "the replay's frames are empty, which CSV cannot show; `bitpack replay info` counts them"
    );
    let names = Vec::from_iter(chosen.iter().map(|&at| rows.columns()[at].name()));
    let mut writer = csv::Writer::new(writer, &names)?;
    while let Some(row) = rows.next()? {
        writer.write_row(chosen.iter().map(|&at| row[at]))?;
    }
    Ok(())
}
