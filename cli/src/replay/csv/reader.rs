//! CSV as rows of cells or of integers.

use std::borrow::Cow;
use std::io::{BufReader, Cursor, Read};

use anyhow::{Result, anyhow, bail};

use super::cell::{self, Problem};
use super::header::{self, Arrangement};
use super::pick::pick;
use super::records::{MAX_RECORD_BYTES, Record, Records};
use super::skipped::Skipped;
use crate::text::{counted, quoted};

/// Twice the rows of a sheet, all of which a spreadsheet may save. It stops endless empty lines.
const MOST_EMPTY_ROWS: u64 = 1 << 21;

pub struct Reader<'a> {
    records: Records<BufReader<Box<dyn Read + 'a>>>,
    record: Record,
    arrangement: Arrangement,
    /// The cells that make a tick.
    cells: Vec<usize>,
    /// Whether the user picked those, so that the others may hold anything.
    is_picked: bool,
    values: Vec<i128>,
    is_at_tick: bool,
    is_past_first_tick: bool,
    skipped: Skipped,
}

impl<'a> Reader<'a> {
    /// Finds the columns in UTF-8 `text`. Their names are `supplied`, or else in a header row. With no `chosen`
    /// names, every column is read.
    pub fn new(text: impl Read + 'a, supplied: &[String], chosen: &[String]) -> Result<Self> {
        Self::expecting(text, supplied, chosen, &[])
    }

    /// [`new`](Self::new), where the header row is known by some of the `expected` names. Its ticks
    /// then need not look like numbers.
    pub fn expecting(
        mut text: impl Read + 'a,
        supplied: &[String],
        chosen: &[String],
        expected: &[&str],
    ) -> Result<Self> {
        let mut start = Vec::new();
        let sample_bytes = 2 * MAX_RECORD_BYTES as u64;
        text.by_ref().take(sample_bytes).read_to_end(&mut start)?;
        header::refuse_spaces_as_delimiter(&start)?;
        let mut arrangement = match supplied {
            [] if expected.is_empty() => header::find(&start, chosen)?,
            [] => header::find_expected(&start, expected)
                .map_or_else(|| header::find(&start, chosen), Ok)?,
            _ => header::supply(&start, supplied)?,
        };
        let text: Box<dyn Read> = Box::new(Cursor::new(start).chain(text));
        let mut records = Records::new(BufReader::new(text), arrangement.delimiter);
        let mut record = Record::default();
        while record.line < arrangement.lines_above && records.read(&mut record)? {}

        let names = Vec::from_iter(arrangement.names.iter().map(Option::as_deref));
        let picked = pick(&names, chosen)
            .map_err(|name| anyhow!("{} has no column {}", arrangement.origin(), quoted(name)))?;
        let cells = match chosen {
            [] => (0..names.len()).filter(|&at| names[at].is_some()).collect(),
            _ => picked.places,
        };
        arrangement.notes.extend(picked.notes);
        Ok(Self {
            records,
            record,
            arrangement,
            cells,
            is_picked: !chosen.is_empty(),
            values: Vec::new(),
            is_at_tick: false,
            is_past_first_tick: false,
            skipped: Skipped::default(),
        })
    }

    pub fn names(&self) -> Vec<&str> {
        let names = self
            .cells
            .iter()
            .map(|&at| self.arrangement.names[at].as_deref());
        names.flatten().collect()
    }

    /// What was guessed or left out, for the user to check.
    pub fn into_notes(self) -> Vec<String> {
        let notes = self.arrangement.notes.into_iter();
        notes.chain(self.skipped.note()).collect()
    }

    pub fn delimiter(&self) -> u8 {
        self.arrangement.delimiter
    }

    /// The line on which the current row starts.
    pub fn line(&self) -> u64 {
        self.record.line
    }

    /// The current row's cell under the name at `index` of [`names`](Self::names).
    pub fn cell(&self, index: usize) -> Cow<'_, str> {
        self.record.text(self.cells[index])
    }

    /// Where [`cell`](Self::cell) is, for a message.
    pub fn place(&self, index: usize) -> String {
        format!(
            "line {}, {}",
            self.record.line,
            self.column(self.cells[index])
        )
    }

    /// Where the name at `index` of [`names`](Self::names) is, for a message.
    pub fn place_of_name(&self, index: usize) -> String {
        format!(
            "{}, {}",
            self.arrangement.origin(),
            self.column(self.cells[index])
        )
    }

    fn column(&self, at: usize) -> String {
        let name = quoted(self.arrangement.names[at].as_deref().unwrap_or_default());
        format!("column {} ({name})", at + 1)
    }

    /// The next tick, as integers.
    pub fn next(&mut self) -> Result<Option<&[i128]>> {
        if !self.next_row()? {
            return Ok(None);
        }
        self.values.clear();
        for &at in &self.cells {
            self.values.push(self.value(at)?);
        }
        Ok(Some(&self.values))
    }

    /// Moves to the next tick, and returns whether there is one.
    pub fn next_row(&mut self) -> Result<bool> {
        self.is_past_first_tick = self.is_at_tick;
        for _ in 0..=MOST_EMPTY_ROWS {
            if !self.records.read(&mut self.record)? {
                return Ok(false);
            }
            if !self.record.is_empty() {
                self.check_row()?;
                self.is_at_tick = true;
                self.skipped.add_tick();
                return Ok(true);
            }
            // A line with no delimiter is only spacing, unless the table has just one column.
            if self.record.len() > 1 || self.arrangement.names.iter().flatten().nth(1).is_none() {
                self.skipped.add_row(self.record.line);
            }
        }
        bail!(
            "line {}, column 1: over {MOST_EMPTY_ROWS} consecutive rows are empty; check that this is CSV",
            self.record.line
        )
    }

    fn check_row(&self) -> Result<()> {
        if self.record.bytes(0).starts_with(b"```") {
            let line = self.record.line;
            bail!("line {line}, column 1: this is Markdown; remove the backticks around the table");
        }
        self.check_width()
    }

    fn check_width(&self) -> Result<()> {
        let (record, names) = (&self.record, &self.arrangement.names);
        let line = record.line;
        let is_filled = |at| !record.text(at).is_empty();
        let missing = (record.len()..names.len()).find(|&at| names[at].is_some());
        if let Some(at) = missing.or_else(|| (names.len()..record.len()).find(|&at| is_filled(at)))
        {
            bail!(
                "line {line}, column {}: the row has {}, but {} has {}; give every row one cell \
                 for each column{}",
                at + 1,
                counted(record.len() as u64, "cell"),
                self.arrangement.origin(),
                names.len(),
                self.header_hint().unwrap_or_default()
            );
        }
        let mut shared = 0..record.len().min(names.len());
        match shared.find(|&at| !self.is_picked && names[at].is_none() && is_filled(at)) {
            Some(at) => bail!(
                "line {line}, column {}: the column has no name in {}; name it, or pick the others \
                 with --columns{}",
                at + 1,
                self.arrangement.origin(),
                self.header_hint().unwrap_or_default()
            ),
            None => Ok(()),
        }
    }

    fn value(&self, at: usize) -> Result<i128> {
        if let Some(value) = cell::parse_digits(self.record.bytes(at)) {
            return Ok(value);
        }
        let value = cell::parse(&self.record.text(at), self.arrangement.delimiter);
        value.map_err(|problem| self.bad_cell(at, problem))
    }

    fn bad_cell(&self, at: usize, problem: Problem) -> anyhow::Error {
        let cell = match problem {
            Problem::Empty => "the cell".to_owned(),
            _ => quoted(&self.record.text(at)),
        };
        let hint = match self.header_hint() {
            Some(hint) => hint,
            None if !self.is_past_first_tick && self.cells.len() > 1 => {
                "\nhint: to leave a column out, pick the others with --columns"
            }
            None => "",
        };
        anyhow!(
            "line {}, {}: {cell} {}{hint}",
            self.record.line,
            self.column(at),
            problem.advice()
        )
    }

    /// A row with no number in the place of the first tick may be the real header.
    fn header_hint(&self) -> Option<&'static str> {
        if self.is_past_first_tick || self.record.filled().any(|text| cell::is_numeric(&text)) {
            return None;
        }
        Some(match self.arrangement.header_line {
            Some(_) => {
                "\nhint: if this is the header row, remove the lines above it, or pick its columns \
                 with --columns; if not, remove it"
            }
            None => "\nhint: if this is a header row, leave out --names; if not, remove it",
        })
    }
}
