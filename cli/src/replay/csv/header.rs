//! Finding the delimiter and the header row in the start of a file.

use std::cmp::Reverse;

use anyhow::{Result, bail};

use super::records::{Record, Records};
use super::{DELIMITERS, cell};

/// How many rows that are not empty are looked at.
const SAMPLE_ROWS: usize = 100;

pub struct Layout {
    pub delimiter: u8,
    pub header: Record,
    /// The first and last line of what stands above the header.
    pub title: Option<(u64, u64)>,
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
}

/// From Excel's `sep=;` on the first line.
fn declared_delimiter(start: &[u8]) -> Option<u8> {
    match start {
        [b's', b'e', b'p', b'=', delimiter, b'\r' | b'\n', ..] => Some(*delimiter),
        _ => None,
    }
}

pub fn find(start: &[u8]) -> Result<Layout> {
    let sample = match declared_delimiter(start) {
        Some(delimiter) => Sample::new(start, delimiter),
        None => {
            let mut samples = DELIMITERS.map(|delimiter| Sample::new(start, delimiter));
            samples.sort_by_key(|sample| Reverse(sample.fit()));
            let [best, ..] = samples;
            best
        }
    };
    let rows = &sample.rows;
    let first_tick = rows.iter().position(Row::is_tick);
    let above = &rows[..first_tick.unwrap_or(rows.len())];
    let Some(header) = header_among(above, first_tick.map(|at| &rows[at])) else {
        match (rows.first(), sample.error) {
            (Some(row), _) => bail!(
                "line {}, column 1: the header row is missing; add a first row that names the \
                 columns, with an apostrophe in front of each name that is a number",
                row.record.line
            ),
            (None, Some(error)) => return Err(error),
            (None, None) => bail!(
                "line 1, column 1: there is no header row; give one that names the columns, then \
                 a row for each tick"
            ),
        }
    };
    let line = |index: usize| rows[index].record.line;
    Ok(Layout {
        delimiter: sample.delimiter,
        header: rows[header].record.clone(),
        title: header.checked_sub(1).map(|last| (line(0), line(last))),
    })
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
