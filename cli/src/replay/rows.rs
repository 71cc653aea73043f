//! A replay file as rows, with progress and with errors that name it.

use std::ops::Range;

use anyhow::{Result, anyhow};
use replay_format::engine::{ChoicePlayer, Role};
use replay_format::{Column, ErrorKind, Info, Limits, StoredValue};

use super::rereadable::Rereadable;
use super::typed::{Notation, Sheet, Typed, Types};
use super::{csv, pasted};
use crate::format::Spelling;
use crate::io::{self, Input, Spool};
use crate::progress::Progress;
use crate::text::quoted;

pub struct Replay {
    pub source: Rereadable,
    pub info: Info,
    pub typed: Typed,
    limits: Limits,
}

impl Replay {
    /// Opens a replay whose start is sound, and verifies its checksums.
    pub fn open(input: &Input, limits: Limits) -> Result<Self> {
        Self::of(Rereadable::open(input)?, limits)
    }

    /// [`open`](Self::open) with the game's `types`. The input may also be a share code.
    pub fn open_typed(
        input: &Input,
        types: &Types,
        spelling: &Spelling,
        limits: Limits,
    ) -> Result<Self> {
        Self::of(pasted::open(input, "the code", spelling, limits)?, limits)?.with_types(types)
    }

    pub fn with_types(self, types: &Types) -> Result<Self> {
        let typed = Typed::read(&self.source, &self.info, types, self.limits)?;
        Ok(Self { typed, ..self })
    }

    pub fn of(source: Rereadable, limits: Limits) -> Result<Self> {
        let info = replay_format::inspect(source.start_showing("checking")?, limits);
        let info = info.map_err(|error| source.blame(error))?;
        // A limit says nothing of whether the replay is complete.
        if let Some(problem) = &info.problem
            && let ErrorKind::LimitExceeded(_) = problem.kind()
        {
            return Err(source.blame(problem.clone()));
        }
        Ok(Self {
            info,
            source,
            typed: Typed::default(),
            limits,
        })
    }

    /// Refuses a replay that is not sound to its end.
    pub fn complete(self) -> Result<Self> {
        match self.info.problem.clone() {
            Some(problem) => Err(self.source.blame_repairable(problem)),
            None => Ok(self),
        }
    }

    /// The numbers of its ticks. A clip counts as its original run did.
    pub fn ticks(&self) -> Range<u64> {
        self.info.first_tick..self.info.first_tick.saturating_add(self.info.ticks)
    }

    /// Its columns and how each is written, unless it is bare and the frame type is unknown.
    pub fn columns(&self) -> Option<Vec<(&Column, &Notation)>> {
        Some(match &self.typed.sheet {
            Some(sheet) => Vec::from_iter(sheet.fields.iter().map(|it| (&it.column, &it.notation))),
            None => {
                let columns = self.info.columns.as_ref()?.iter();
                Vec::from_iter(columns.map(|column| (column, &Notation::Integer)))
            }
        })
    }

    /// Its header or its summary if it has one, with the JSON if the type is known.
    pub fn value(&self, role: Role) -> Option<(&StoredValue, Option<&str>)> {
        match (role, self.typed.header.as_deref()) {
            (Role::Header, None) if self.info.header.is_empty() => None,
            (Role::Header, json) => Some((&self.info.header, json)),
            (Role::Summary, _) => {
                Some((self.info.summary.as_ref()?, self.typed.summary.as_deref()))
            }
        }
    }

    /// A player at its start, which has the sheet's columns if there is a sheet.
    fn player(&self) -> Result<ChoicePlayer<&Spool>> {
        let map = self.typed.sheet.as_ref().map(|sheet| sheet.map.clone());
        let player = ChoicePlayer::new(self.source.start()?, map, self.limits);
        player.map_err(|error| self.source.blame(error))
    }

    /// The state that it starts from, if it is a clip.
    pub fn start_state(&self) -> Result<Option<Vec<u8>>> {
        if self.info.start_state_bytes.is_none() {
            return Ok(None);
        }
        let start = self.player()?.start();
        Ok(start.map_err(|error| self.source.blame(error))?.snapshot)
    }

    /// Starts a pass over its ticks.
    pub fn rows(&self, activity: &'static str) -> Result<RowPass<'_>> {
        Ok(RowPass {
            player: self.player()?,
            columns: self.columns().unwrap_or_default(),
            source: &self.source,
            sheet: self.typed.sheet.as_ref(),
            tick: self.info.first_tick,
            last: None,
            progress: Progress::new(activity, Some(self.info.ticks)),
        })
    }
}

pub struct RowPass<'a> {
    player: ChoicePlayer<&'a Spool>,
    pub columns: Vec<(&'a Column, &'a Notation)>,
    source: &'a Rereadable,
    sheet: Option<&'a Sheet>,
    /// The number of the next tick.
    tick: u64,
    /// The last row as it is stored and as the sheet shows it. Most rows repeat the one before.
    last: Option<(Vec<i128>, Vec<i128>)>,
    pub progress: Progress,
}

impl RowPass<'_> {
    pub fn next(&mut self) -> Result<Option<&[i128]>> {
        self.progress.advance(1);
        let row = self.player.read_row();
        let row = row.map_err(|error| self.source.blame_repairable(error))?;
        let tick = self.tick;
        self.tick = tick.saturating_add(1);
        let (Some(sheet), Some(row)) = (self.sheet, row) else {
            return Ok(row);
        };
        if self.last.as_ref().is_none_or(|(last, _)| last != row) {
            let shown = sheet.show(row).map_err(|fault| {
                anyhow!(
                    "{}: tick {tick} is no frame of {}: {}; export the schema from the game that \
                     recorded the replay",
                    self.source,
                    sheet.frame.file,
                    fault.problem()
                )
            })?;
            self.last = Some((row.to_vec(), shown));
        }
        Ok(self.last.as_ref().map(|(_, shown)| &shown[..]))
    }

    /// The next frame as JSON of its type's newest version, for a replay that has a sheet.
    pub fn next_json(&mut self) -> Result<Option<String>> {
        if self.next()?.is_none() {
            return Ok(None);
        }
        let frame = self.sheet.zip(self.last.as_ref());
        let json = frame.map(|(sheet, (row, _))| sheet.json(row)).transpose();
        json.map_err(|error| anyhow!("{}: {error}", self.source))
    }

    /// The indices of the columns with these names, or of all if there are none.
    pub fn find(&self, names: &[String]) -> Result<Vec<usize>> {
        if names.is_empty() {
            return Ok((0..self.columns.len()).collect());
        }
        let all = Vec::from_iter(self.columns.iter().map(|(column, _)| Some(column.name())));
        let picked = csv::pick(&all, names).map_err(|name| {
            anyhow!(
                "{} has no column {}; `bitpack replay info` lists those it has",
                self.source,
                quoted(name)
            )
        })?;
        for note in picked.notes {
            io::note(format_args!("{}: {note}", self.source));
        }
        Ok(picked.places)
    }
}
