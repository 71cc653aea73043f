//! `bitpack replay info`.

use anyhow::Result;
use clap::Args;
use replay_format::{Column, Limits};
use serde_json::Value;
use unicode_width::UnicodeWidthStr;

use super::rows::Replay;
use super::typed::{self, Notation, Types, terminal_safe};
use crate::format::Spelling;
use crate::io::{self, Input};
use crate::text::{clock, counted, shortened};

const EXAMPLES: &str = "\
Examples:
  bitpack replay info run.bpr
  bitpack replay info run.bpr --json
  bitpack replay info game.bpr --schema input.schema.json --header-schema seed.schema.json";

const NAME_WIDTH: usize = 100;

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Show {
    /// The replay or its share code, or - for standard input
    file: Input,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    spelling: Spelling,
    #[command(flatten)]
    types: typed::Options,
}

impl Show {
    pub fn run(&self, limits: Limits) -> Result<()> {
        let types = self.types.read(&[&self.file])?;
        let replay = Replay::open_typed(&self.file, &types, &self.spelling, limits)?;
        if types.frame.is_none() && replay.typed.header.is_some() {
            io::note(
                "without --schema, a header of another type with as many bits can go unnoticed",
            );
        }
        io::print(if self.json {
            json(&replay, &types)
        } else {
            plain(&replay)
        })
    }
}

fn plain(replay: &Replay) -> String {
    let (info, typed, columns) = (&replay.info, &replay.typed, replay.columns());
    let complete = match &info.problem {
        None => "yes".to_owned(),
        Some(problem) => format!("no: {problem}"),
    };
    let count = match &columns {
        None => {
            "not described: the replay is bare, so give its frame type with --schema".to_owned()
        }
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
    ];
    let clip = info.start_state_bytes.map(|bytes| {
        let (tick, time) = (
            info.first_tick,
            clock(info.rate.time_of(info.first_tick), 3),
        );
        format!(
            "from tick {tick} ({time}), with a start state of {}",
            counted(bytes, "byte")
        )
    });
    let extras = [
        ("clip", clip),
        (
            "summary bytes",
            info.summary.as_ref().map(|it| it.len().to_string()),
        ),
        ("header", typed.header.clone()),
        ("summary", typed.summary.clone()),
        ("columns", Some(count)),
    ];
    let extras = extras
        .into_iter()
        .filter_map(|(name, it)| Some((name, it?)));
    let facts = facts.into_iter().chain(extras);
    let mut lines = Vec::from_iter(facts.map(|(name, value)| format!("{name:15}{value}")));
    let columns = columns.unwrap_or_default();
    let names = Vec::from_iter(
        columns
            .iter()
            .map(|(each, _)| shortened(each.name(), NAME_WIDTH)),
    );
    let width = names.iter().map(|name| name.width()).fold(11, usize::max);
    for (name, (column, notation)) in names.iter().zip(columns) {
        let gap = " ".repeat(width - name.width());
        let values = match (notation, ends(column, notation)) {
            (Notation::Variant(names), _) => {
                let names = Vec::from_iter(names.iter().map(|(_, name)| &**name));
                shortened(&names.join(", "), NAME_WIDTH)
            }
            (_, Some([min, max])) => format!("{min} to {max}"),
            (_, None) => "any float".to_owned(),
        };
        lines.push(format!("  {name}{gap}  {values}"));
    }
    lines.join("\n")
}

/// A column's lowest and highest value as numbers, unless it holds any float.
fn ends(column: &Column, notation: &Notation) -> Option<[String; 2]> {
    let ends: [i128; 2] = column.range().into_inner().into();
    match notation {
        Notation::Float(_) => None,
        Notation::Fraction { .. } => Some(ends.map(|end| notation.show(end).to_string())),
        _ => Some(ends.map(|end| end.to_string())),
    }
}

/// Put together here, since a `Value` keeps neither the order of keys nor 128-bit numbers.
fn json(replay: &Replay, types: &Types) -> String {
    let (info, typed) = (&replay.info, &replay.typed);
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
    ];
    let value = |json: &Option<String>| json.clone().unwrap_or_else(null);
    let columns = replay.columns();
    let extras = [
        (
            "first_tick",
            info.start_state_bytes.map(|_| info.first_tick.to_string()),
        ),
        (
            "start_state_bytes",
            info.start_state_bytes.map(|bytes| bytes.to_string()),
        ),
        (
            "summary_bytes",
            info.summary.as_ref().map(|it| it.len().to_string()),
        ),
        (
            "header",
            types.header.as_ref().map(|_| value(&typed.header)),
        ),
        (
            "summary",
            types.summary.as_ref().map(|_| value(&typed.summary)),
        ),
        (
            "columns",
            Some(columns.as_deref().map_or_else(null, json_columns)),
        ),
    ];
    let extras = extras.into_iter().filter_map(|(key, it)| Some((key, it?)));
    let members = members.into_iter().chain(extras);
    let members = Vec::from_iter(members.map(|(key, value)| format!("  \"{key}\": {value}")));
    format!("{{\n{}\n}}", members.join(",\n"))
}

fn json_columns(columns: &[(&Column, &Notation)]) -> String {
    let objects = Vec::from_iter(columns.iter().map(|(column, notation)| {
        let name = json_string(column.name());
        let [min, max] = ends(column, notation).unwrap_or(["null", "null"].map(String::from));
        format!("\n    {{\"name\": {name}, \"min\": {min}, \"max\": {max}}}")
    }));
    format!("[{}\n  ]", objects.join(","))
}

fn json_string(text: &str) -> String {
    terminal_safe(&Value::from(text).to_string())
}
