//! A replay as a keypress format.

use std::io::Write;

use anyhow::{Result, bail, ensure};
use replay_format::SixKeys;
use replay_format::keypress::{Format, Writer};

use crate::replay::rows::{Replay, RowPass};
use crate::status::Misuse;
use crate::text::{counted, quoted};

/// The fields of `SixKeys`.
const KEY_NAMES: [&str; 6] = ["up", "down", "left", "right", "a", "b"];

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
            Misuse("the keypress formats hold six keys; give --columns at most six names")
        );
        let rows = replay.rows("checking")?;
        let names = Vec::from_iter(
            rows.columns
                .iter()
                .map(|(column, _)| column.name().to_owned()),
        );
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
    pub fn write(&self, mut rows: RowPass<'_>, writer: &mut dyn Write) -> Result<Vec<String>> {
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
                 each 0 or 1\nhint: pass --columns with the names of up to six buttons, to leave out \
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
        ];
        let left_out = left_out.into_iter().filter(|(is_lost, _)| *is_lost);
        notes.extend(left_out.map(|(_, what)| format!("the text leaves out {what}")));
        notes
    }
}
