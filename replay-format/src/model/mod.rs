//! Predicts each tick's row of choices from the rows before it, and range-codes the result.
//!
//! `docs/format-replay-model.md` specifies every step. Any change to the arithmetic here, however
//! small, makes saved replays unreadable.

mod axis;
mod coder;
mod column;
mod hazard;
mod math;
mod memory;
mod mixer;
mod moves;
mod rows;
mod runs;
#[cfg(test)]
mod samples;
mod search;
#[cfg(test)]
mod tests;
mod tick;
mod trend;

pub(crate) use coder::{Decoder, Encoder};
use mixer::Mixer;
use rows::Rows;

/// What a column can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Range {
    /// The column holds `0..=last`.
    pub(crate) last: u64,
    /// The value at rest, at most `last`.
    pub(crate) zero: u64,
}

impl Range {
    fn is_axis(self) -> bool {
        self.last > 1
    }

    /// How far `value` is from rest.
    fn offset(self, value: u64) -> i128 {
        i128::from(value) - i128::from(self.zero)
    }
}

/// What has been learned from the rows so far.
pub(crate) struct Model {
    ranges: Vec<Range>,
    mixer: Mixer,
    rows: Rows,
}

impl Model {
    pub(crate) fn new(ranges: &[Range]) -> Self {
        Self {
            ranges: ranges.to_vec(),
            mixer: Mixer::new(ranges.len()),
            rows: Rows::new(ranges),
        }
    }

    /// Forgets every row.
    pub(crate) fn restart(&mut self) {
        self.mixer.restart();
        self.rows = Rows::new(&self.ranges);
    }

    /// Writes one row, which must have a value within range for each column.
    pub(crate) fn encode(&mut self, encoder: &mut Encoder, row: &[u64]) {
        self.rows.code(encoder, &mut self.mixer, Some(row));
        debug_assert_eq!(self.rows.latest(), row, "the row does not fit its ranges");
    }

    /// Reads one row. Any bits spell a row within range.
    pub(crate) fn decode(&mut self, decoder: &mut Decoder) -> &[u64] {
        self.rows.code(decoder, &mut self.mixer, None);
        self.rows.latest()
    }
}
