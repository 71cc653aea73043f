//! The options that only `bitpack replay pack --schema` has.

use anyhow::{Context, Result};
use clap::Args;

use super::value::Json;
use crate::io::Input;

#[derive(Args)]
#[command(next_help_heading = "The game's types")]
#[group(skip)]
pub struct Options {
    /// The game's header: JSON, a file that holds it, or - for standard input
    #[arg(long, value_name = "JSON", requires_all = ["schema", "header_schema"])]
    #[arg(allow_negative_numbers = true)]
    pub header: Option<Json>,
    /// The game's summary: JSON, a file that holds it, or - for standard input
    #[arg(long, value_name = "JSON", requires_all = ["schema", "summary_schema"])]
    #[arg(allow_negative_numbers = true)]
    pub summary: Option<Json>,
    /// The ticks in a block, or `none` for the smallest file [default: those of 10 seconds]
    #[arg(long, value_name = "TICKS", requires = "schema", value_parser = interval)]
    pub flush_interval: Option<Interval>,
}

#[derive(Clone, Copy)]
pub struct Interval(pub Option<u64>);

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
