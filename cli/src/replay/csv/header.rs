//! Finding the delimiter and the header row in the start of a file.

use std::cmp::Reverse;
use std::collections::HashSet;

use anyhow::{Result, bail, ensure};

use super::cell::{self, DELIMITERS};
use super::names;
use super::records::{Record, Records};

/// How many rows that are not empty are looked at.
const SAMPLE_ROWS: usize = 100;

pub struct Arrangement {
    pub delimiter: u8,
    /// The name of each cell in a row. The margins of a sheet have none.
    pub names: Vec<Option<String>>,
    /// Where the header row starts. There is none if the user gave the names.
    pub header_line: Option<u64>,
    /// How many lines to pass over: every record that starts on one of them is no tick.
    pub lines_above: u64,
    /// What was guessed, for the user to check.
    pub notes: Vec<String>,
}

impl Arrangement {
    /// Where the names are from, for a message.
    pub fn origin(&self) -> String {
        match self.header_line {
            Some(line) => format!("the header on line {line}"),
            None => "--names".to_owned(),
        }
    }
}

/// A row that is not empty, and what kinds of cell it has.
struct Row {
    record: Record,
    cells: usize,
    numbers: usize,
    follows_gap: bool,
}

impl Row {
    fn is_tick(&self) -> bool {
        self.numbers == self.cells
    }

    fn is_spaced_numbers(&self) -> bool {
        self.cells == 1
            && self
                .record
                .filled()
                .all(|text| cell::is_spaced_numbers(&text))
    }

    fn names(&self) -> Vec<Option<String>> {
        let texts = (0..self.record.len()).map(|at| self.record.text(at));
        Vec::from_iter(texts.map(|text| (!text.is_empty()).then(|| names::from_cell(&text))))
    }

    fn has_all(&self, chosen: &[String]) -> bool {
        let names = self.names();
        chosen
            .iter()
            .all(|name| names.iter().flatten().any(|each| each == name))
    }
}

/// The first rows as one delimiter splits them, and what stopped that early.
struct Sample {
    delimiter: u8,
    rows: Vec<Row>,
    error: Option<anyhow::Error>,
}

impl Sample {
    fn new(start: &[u8], delimiter: u8) -> Self {
        let (mut records, mut record) = (Records::new(start, delimiter), Record::default());
        let (mut rows, mut follows_gap) = (Vec::new(), false);
        let error = loop {
            match records.read(&mut record) {
                Ok(true) if rows.len() < SAMPLE_ROWS => {}
                outcome => break outcome.err(),
            }
            let is_hint = record.line == 1 && declared_delimiter(start).is_some();
            if !record.is_empty() && !is_hint {
                rows.push(Row {
                    cells: record.filled().count(),
                    numbers: record
                        .filled()
                        .filter(|text| cell::is_numeric(text))
                        .count(),
                    record: record.clone(),
                    follows_gap,
                });
            }
            follows_gap = record.is_empty();
        };
        Self {
            delimiter,
            rows,
            error,
        }
    }

    /// The right delimiter ends no row inside quotes. Then it gives the widest rows of numbers, then
    /// a header whose quotes are around whole cells, and then the widest header.
    fn fit(&self) -> (bool, Option<usize>, Option<(bool, usize)>) {
        let ticks = self.rows.iter().filter(|row| row.is_tick());
        let widest_tick = ticks.map(|row| row.record.len()).max();
        let above = self.rows.iter().take_while(|row| !row.is_tick());
        let above = above.map(|row| &row.record);
        let keeps_quotes = (widest_tick.is_some() || self.error.is_none())
            && above.clone().all(|it| it.stray_quotes.is_multiple_of(2));
        let header = above.last().map(|it| (it.stray_quotes == 0, it.len()));
        (keeps_quotes, widest_tick, header)
    }

    /// The rows above the first tick, and that tick.
    fn split(&self) -> (&[Row], Option<&Row>) {
        let first_tick = self.rows.iter().position(Row::is_tick);
        let (above, ticks) = self.rows.split_at(first_tick.unwrap_or(self.rows.len()));
        (above, ticks.first())
    }

    /// The arrangement in which the row at `index` is the header.
    fn arrangement(&self, index: usize) -> Arrangement {
        let header = &self.rows[index].record;
        let title = match &self.rows[..index] {
            [] => None,
            [only] => Some(format!("line {} is", only.record.line)),
            [first, .., last] => Some(format!(
                "lines {} to {} are",
                first.record.line, last.record.line
            )),
        };
        let title = title.map(|lines| format!("{lines} taken as a title, and left out"));
        Arrangement {
            delimiter: self.delimiter,
            names: self.rows[index].names(),
            header_line: Some(header.line),
            lines_above: header.line,
            notes: Vec::from_iter(title),
        }
    }
}

/// From Excel's `sep=;` on the first line.
fn declared_delimiter(start: &[u8]) -> Option<u8> {
    match start {
        [b's', b'e', b'p', b'=', delimiter, b'\r' | b'\n', ..] => Some(*delimiter),
        _ => None,
    }
}

/// The start as each delimiter splits it, the best fit first. There is at least one.
fn samples(start: &[u8]) -> Vec<Sample> {
    let delimiters = declared_delimiter(start).map_or(DELIMITERS.to_vec(), |only| vec![only]);
    let mut samples = Vec::from_iter(delimiters.into_iter().map(|it| Sample::new(start, it)));
    samples.sort_by_key(|sample| Reverse(sample.fit()));
    samples
}

/// Refuses a table whose numbers have only spaces between them. A space is no delimiter, because names
/// hold spaces, and so do numbers such as `1 000`.
pub fn refuse_spaces_as_delimiter(start: &[u8]) -> Result<()> {
    let rows = samples(start).swap_remove(0).rows;
    let spaced = Vec::from_iter(rows.iter().filter(|row| row.is_spaced_numbers()));
    match spaced.first() {
        Some(first) if 2 * spaced.len() >= rows.len() && !rows.iter().any(Row::is_tick) => bail!(
            "line {}, column 1: the numbers have only spaces between them; put a comma, a semicolon \
             or a tab between the cells of every row, and no space inside a number",
            first.record.line
        ),
        _ => Ok(()),
    }
}

/// The arrangement of a file with no header row, whose columns the user has named.
pub fn supply(start: &[u8], names: &[String]) -> Result<Arrangement> {
    let names = names.iter().map(|name| name.trim());
    let names = Vec::from_iter(names.map(|name| (!name.is_empty()).then(|| name.to_owned())));
    ensure!(
        names.iter().any(Option::is_some),
        "--names has no name; give one for each column"
    );
    Ok(Arrangement {
        delimiter: samples(start)[0].delimiter,
        names,
        header_line: None,
        lines_above: declared_delimiter(start).is_some().into(),
        notes: Vec::new(),
    })
}

/// The arrangement of a file with a header row, in which the user looks for the `chosen` names.
pub fn find(start: &[u8], chosen: &[String]) -> Result<Arrangement> {
    let mut samples = samples(start);
    let best = &samples[0];
    let (above, first_tick) = best.split();
    let guess = header_among(above, first_tick);
    // With a column of text, no row looks like a tick, and the guess can fall on a title.
    if guess.is_some_and(|index| !above[index].has_all(chosen)) {
        let is_header = |row: &Row| row.numbers == 0 && row.has_all(chosen);
        for sample in &samples {
            if let Some(index) = sample.split().0.iter().position(is_header) {
                return Ok(sample.arrangement(index));
            }
        }
    }
    if let Some(index) = guess {
        return Ok(best.arrangement(index));
    }
    let Sample { rows, error, .. } = samples.swap_remove(0);
    match (rows.first(), error) {
        (Some(row), _) => bail!(
            "line {}, column 1: the header row is missing; name the columns with --names, or add a \
             first row that names them, with an apostrophe in front of each name that is a number",
            row.record.line
        ),
        (None, Some(error)) => Err(error),
        (None, None) => bail!(
            "line 1, column 1: there is no header row; give one that names the columns, then a row \
             for each tick"
        ),
    }
}

/// The arrangement in which the header is the row that has the most `expected` names in any letter
/// case, if a row has one.
pub fn find_expected(start: &[u8], expected: &[&str]) -> Option<Arrangement> {
    let expected = HashSet::<_>::from_iter(expected.iter().map(|name| name.to_lowercase()));
    let samples = samples(start);
    let rows = samples.iter().flat_map(|sample| {
        let found = sample.rows.iter().map(|row| {
            let names = row
                .names()
                .into_iter()
                .flatten()
                .map(|it| it.to_lowercase());
            HashSet::<_>::from_iter(names.filter(|name| expected.contains(name))).len()
        });
        found
            .enumerate()
            .map(move |(index, found)| (sample, index, found))
    });
    let (sample, index, found) = rows.min_by_key(|&(.., found)| Reverse(found))?;
    (found > 0).then(|| sample.arrangement(index))
}

/// The header is the last row `above` the first tick. But if an earlier row is as wide, the rows
/// after that may be ticks with mistakes, which must be reported and not passed over. So the earlier
/// row wins, unless an empty line sets it apart from a last row that is all names.
fn header_among(above: &[Row], first_tick: Option<&Row>) -> Option<usize> {
    let last = above.last()?;
    let tick_cells = first_tick.map(|tick| tick.cells);
    let is_as_wide = |row: &Row| {
        row.cells == last.cells
            || (row.cells > 1 && tick_cells.is_none_or(|cells| row.cells == cells))
    };
    let is_sure = last.numbers == 0 && tick_cells == Some(last.cells);
    let gap = above.iter().rposition(|row| is_sure && row.follows_gap);
    (gap.unwrap_or(0)..above.len()).find(|&index| is_as_wide(&above[index]))
}
