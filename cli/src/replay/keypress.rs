//! Replays to and from the keypress formats, with a note for whatever is lost on the way.

use std::io::Write;

use anyhow::{Result, bail, ensure};
use clap::Args;
use replay_format::keypress::{Format, Reader, Writer};
use replay_format::{Limits, Recorder, SixKeys, TickRate};

use super::progress::Progress;
use super::rows::{Replay, Rows};
use super::source::Source;
use super::text::{counted, quoted};
use super::{TextFormat, csv};

/// The fields of `SixKeys`.
const KEY_NAMES: [&str; 6] = ["up", "down", "left", "right", "a", "b"];

#[derive(Args)]
#[group(skip)]
pub struct Options {
    /// The ASCII code that keypress text counts its characters from, 58 to 63 [default: 63]
    #[arg(long, value_name = "CODE", value_parser = text_from)]
    first_character: Option<Format>,
}

fn text_from(code: &str) -> Result<Format> {
    Ok(Format::text_from(code.parse()?)?)
}

impl Options {
    /// The keypress format that `format` is, if it is one.
    pub(super) fn format(&self, format: TextFormat) -> Result<Option<Format>> {
        Ok(match (format, self.first_character) {
            (TextFormat::Keypress, text) => Some(text.unwrap_or(Format::TEXT)),
            (_, Some(_)) => bail!("--first-character is only for the format `keypress`"),
            (TextFormat::KeypressCsv, None) => Some(Format::CSV),
            (TextFormat::Csv, None) => None,
        })
    }
}

/// Records `source` as a replay of `SixKeys`, and returns notes for the user.
pub fn pack(
    source: &Source,
    format: Format,
    writer: &mut dyn Write,
    rate: TickRate,
    limits: Limits,
) -> Result<Vec<String>> {
    let blame = |error| source.blame(error);
    let mut reader = Reader::new(csv::as_utf8(source.start()?)?, format, limits);
    let mut recorder = Recorder::with_limits(writer, &(), rate, limits).map_err(blame)?;
    recorder.set_flush_interval(None);
    let mut progress = Progress::new("packing", None);
    for keys in &mut reader {
        recorder.record(&keys.map_err(blame)?).map_err(blame)?;
        progress.advance(1);
    }
    recorder.finish().map_err(blame)?;
    Ok(Vec::from_iter(reader.first_irregular_tick().map(|tick| {
        format!(
            "a state in record {} does not follow from the record before; only up or down is \
             kept, so it will unpack as another",
            tick + 1
        )
    })))
}

/// How a replay's columns become the six keys.
pub struct Export<'a> {
    replay: &'a Replay,
    format: Format,
    keys: Vec<usize>,
    /// The columns that nobody asked to leave out, so they must stay 0.
    silent: Vec<usize>,
    names: Vec<String>,
}

impl<'a> Export<'a> {
    /// With no `chosen` names, the keys are the first six columns.
    pub fn new(replay: &'a Replay, chosen: &[String], format: Format) -> Result<Self> {
        ensure!(
            chosen.len() <= KEY_NAMES.len(),
            "--keys names {} columns, and the keypress formats hold six",
            chosen.len()
        );
        let rows = replay.rows("checking")?;
        let names = Vec::from_iter(rows.columns().iter().map(|column| column.name().to_owned()));
        let split = names.len().min(KEY_NAMES.len());
        let (keys, silent) = match chosen {
            [] => ((0..split).collect(), (split..names.len()).collect()),
            _ => (rows.find(chosen)?, Vec::new()),
        };
        Ok(Self {
            replay,
            format,
            keys,
            silent,
            names,
        })
    }

    /// Writes the text and a line break, and returns notes on what it leaves out.
    pub fn write(&self, mut rows: Rows<'_>, writer: &mut dyn Write) -> Result<Vec<String>> {
        let mut writer = Writer::new(writer, self.format);
        let mut tick = 0;
        while let Some(row) = rows.next()? {
            writer.write(self.keys_of(row, tick)?)?;
            tick += 1;
        }
        let notes = self.notes(writer.unwritten_ticks());
        writeln!(writer.finish()?)?;
        Ok(notes)
    }

    fn keys_of(&self, row: &[i128], tick: u64) -> Result<SixKeys> {
        let not_a_key = self.keys.iter().find(|&&at| !matches!(row[at], 0 | 1));
        if let Some(&at) = not_a_key.or_else(|| self.silent.iter().find(|&&at| row[at] != 0)) {
            bail!(
                "{}: column {} is {} on tick {tick}, but the keypress formats hold only six keys, \
                 each 0 or 1\nhint: pass --keys with the names of up to six buttons, to leave out \
                 the other columns",
                self.replay.source,
                quoted(&self.names[at]),
                row[at]
            );
        }
        let is_down = |key| self.keys.get(key).is_some_and(|&at: &usize| row[at] == 1);
        Ok(std::array::from_fn(is_down).into())
    }

    fn notes(&self, unwritten_ticks: u64) -> Vec<String> {
        let info = &self.replay.info;
        let mut notes = Vec::new();
        let renamed = self.keys.iter().zip(KEY_NAMES);
        let renamed = renamed.filter(|&(&at, key)| self.names[at] != key);
        let renamed = Vec::from_iter(
            renamed.map(|(&at, key)| format!("{} as {key}", quoted(&self.names[at]))),
        );
        if !renamed.is_empty() {
            notes.push(format!(
                "the text has no names, and stores {}",
                renamed.join(", ")
            ));
        }
        let idle = counted(unwritten_ticks, "idle tick") + " at the end";
        let unused = counted(self.silent.len() as u64, "unused column");
        let left_out = [
            (unwritten_ticks > 0, idle),
            (!self.silent.is_empty(), unused),
            (
                info.rate != TickRate::HZ_60,
                format!("the tick rate of {}", info.rate),
            ),
            (info.header_bytes > 0, "the game's header".to_owned()),
            (info.checkpoints > 0, "the state hashes".to_owned()),
            (info.snapshots > 0, "the snapshots".to_owned()),
        ];
        let left_out = left_out.into_iter().filter(|(is_lost, _)| *is_lost);
        notes.extend(left_out.map(|(_, what)| format!("the text leaves out {what}")));
        notes
    }
}
