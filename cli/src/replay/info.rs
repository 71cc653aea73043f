//! `bitpack replay info`.

use anyhow::Result;
use clap::Args;
use replay_format::{Column, Info, Limits};
use serde_json::Value;
use unicode_width::UnicodeWidthStr;

use super::rows::Replay;
use crate::io::{self, Input};
use crate::text::{clock, is_hidden, shortened};

const EXAMPLES: &str = "\
Examples:
  bitpack replay info run.bpr
  bitpack replay info run.bpr --json";

const NAME_WIDTH: usize = 100;

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Show {
    /// The replay, or - for standard input
    file: Input,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Show {
    pub fn run(&self, limits: Limits) -> Result<()> {
        let info = Replay::open(&self.file, limits)?.info;
        io::print(if self.json { json(&info) } else { plain(&info) })
    }
}

fn plain(info: &Info) -> String {
    let complete = match &info.problem {
        None => "yes".to_owned(),
        Some(problem) => format!("no: {problem}"),
    };
    let columns = match &info.columns {
        None => "not described: the replay is bare, so only its game can play it".to_owned(),
        Some(columns) => columns.len().to_string(),
    };
    let facts = [
        ("ticks", info.ticks.to_string()),
        ("rate", format!("{} per second", info.rate)),
        ("duration", clock(info.rate.time_of(info.ticks), 3)),
        ("complete", complete),
        ("file bytes", info.file_bytes.to_string()),
        ("input bytes", info.input_bytes.to_string()),
        ("header bytes", info.header.len().to_string()),
        ("checkpoints", info.checkpoints.to_string()),
        ("snapshots", info.snapshots.to_string()),
        ("frame version", info.frame_version.to_string()),
        ("columns", columns),
    ];
    let mut lines = Vec::from(facts.map(|(name, value)| format!("{name:15}{value}")));
    let columns = info.columns.as_deref().unwrap_or_default();
    let names = Vec::from_iter(
        columns
            .iter()
            .map(|each| shortened(each.name(), NAME_WIDTH)),
    );
    let width = names.iter().map(|name| name.width()).fold(11, usize::max);
    for (name, column) in names.iter().zip(columns) {
        let gap = " ".repeat(width - name.width());
        let (min, max) = column.range().into_inner();
        lines.push(format!("  {name}{gap}  {min} to {max}"));
    }
    lines.join("\n")
}

/// Put together here, since a `Value` keeps neither the order of keys nor 128-bit numbers.
fn json(info: &Info) -> String {
    let null = || "null".to_owned();
    let problem = info.problem.as_ref();
    let (ticks, seconds) = (info.rate.ticks(), info.rate.seconds());
    let members = [
        ("ticks", info.ticks.to_string()),
        (
            "rate",
            format!(r#"{{"ticks": {ticks}, "seconds": {seconds}}}"#),
        ),
        (
            "seconds",
            info.rate.time_of(info.ticks).as_secs_f64().to_string(),
        ),
        ("complete", problem.is_none().to_string()),
        (
            "problem",
            problem.map_or_else(null, |error| json_string(&error.to_string())),
        ),
        ("file_bytes", info.file_bytes.to_string()),
        ("input_bytes", info.input_bytes.to_string()),
        ("header_bytes", info.header.len().to_string()),
        ("checkpoints", info.checkpoints.to_string()),
        ("snapshots", info.snapshots.to_string()),
        ("frame_version", info.frame_version.to_string()),
        ("bare", info.columns.is_none().to_string()),
        (
            "columns",
            info.columns.as_deref().map_or_else(null, json_columns),
        ),
    ];
    let members = members.map(|(key, value)| format!("  \"{key}\": {value}"));
    format!("{{\n{}\n}}", members.join(",\n"))
}

fn json_columns(columns: &[Column]) -> String {
    let objects = Vec::from_iter(columns.iter().map(|column| {
        let (name, (min, max)) = (json_string(column.name()), column.range().into_inner());
        format!("\n    {{\"name\": {name}, \"min\": {min}, \"max\": {max}}}")
    }));
    format!("[{}\n  ]", objects.join(","))
}

/// JSON itself lets some of the characters through that steer a terminal.
fn json_string(text: &str) -> String {
    let escape = |character: char| match is_hidden(character) {
        true => format!("\\u{:04x}", u32::from(character)),
        false => character.to_string(),
    };
    Value::from(text).to_string().chars().map(escape).collect()
}
