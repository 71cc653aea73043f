//! `bitpack replay info`.

use anyhow::Result;
use clap::Args;
use replay_format::{Column, Limits, StoredValue};
use serde_json::Value;
use unicode_width::UnicodeWidthStr;

use super::rows::Replay;
use super::typed::{self, Notation, Type, Types, terminal_safe};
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

/// A fact that every replay has. One that is `None` is left out.
fn shown(value: impl ToString) -> Option<String> {
    Some(value.to_string())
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
    let time = |ticks| clock(info.rate.time_of(ticks), 3);
    let clip = info.start_state_bytes.map(|bytes| {
        let (tick, state) = (info.first_tick, counted(bytes, "byte"));
        format!(
            "from tick {tick} ({}), with a start state of {state}",
            time(tick)
        )
    });
    let summary_bytes = info.summary.as_ref().map(StoredValue::len);
    let facts = [
        ("ticks", shown(info.ticks)),
        ("rate", Some(format!("{} per second", info.rate))),
        ("duration", Some(time(info.ticks))),
        ("complete", Some(complete)),
        ("file bytes", shown(info.file_bytes)),
        ("input bytes", shown(info.input_bytes)),
        ("header bytes", shown(info.header.len())),
        ("checkpoints", shown(info.checkpoints)),
        ("snapshots", shown(info.snapshots)),
        ("frame version", shown(info.frame_version)),
        ("clip", clip),
        ("summary bytes", summary_bytes.and_then(shown)),
        ("header", typed.header.clone()),
        ("summary", typed.summary.clone()),
        ("columns", Some(count)),
    ];
    let line = |(name, value): (_, Option<_>)| Some(format!("{name:15}{}", value?));
    let mut lines = Vec::from_iter(facts.into_iter().filter_map(line));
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
            (Notation::Word(words), _) => {
                let count = counted(words.as_slice().len() as u64, "word");
                format!("{count}, or 0 for other text")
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
    let or_null = |json: Option<String>| json.or_else(|| shown("null"));
    let value = |of: &Option<Type>, json: &Option<_>| of.as_ref().and(or_null(json.clone()));
    let problem = info.problem.as_ref().map(|it| json_string(&it.to_string()));
    let (ticks, seconds) = (info.rate.ticks(), info.rate.seconds());
    let rate = format!(r#"{{"ticks": {ticks}, "seconds": {seconds}}}"#);
    let length = info.rate.time_of(info.ticks);
    let state_bytes = info.start_state_bytes;
    let summary_bytes = info.summary.as_ref().map(StoredValue::len);
    let columns = replay.columns().as_deref().map(json_columns);
    let members = [
        ("ticks", shown(info.ticks)),
        ("rate", Some(rate)),
        ("seconds", shown(length.as_secs_f64())),
        ("complete", shown(problem.is_none())),
        ("problem", or_null(problem)),
        ("file_bytes", shown(info.file_bytes)),
        ("input_bytes", shown(info.input_bytes)),
        ("header_bytes", shown(info.header.len())),
        ("checkpoints", shown(info.checkpoints)),
        ("snapshots", shown(info.snapshots)),
        ("frame_version", shown(info.frame_version)),
        ("bare", shown(info.columns.is_none())),
        ("first_tick", state_bytes.and(shown(info.first_tick))),
        ("start_state_bytes", state_bytes.and_then(shown)),
        ("summary_bytes", summary_bytes.and_then(shown)),
        ("header", value(&types.header, &typed.header)),
        ("summary", value(&types.summary, &typed.summary)),
        ("columns", or_null(columns)),
    ];
    let member = |(key, value): (_, Option<_>)| Some(format!("  \"{key}\": {}", value?));
    let members = Vec::from_iter(members.into_iter().filter_map(member));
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
