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
mod range;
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
pub(crate) use range::Range;
use rows::RowHistory;

/// What has been learned from the rows so far.
pub(crate) struct Model {
    ranges: Vec<Range>,
    mixer: Mixer,
    rows: RowHistory,
}

impl Model {
    pub(crate) fn new(ranges: &[Range]) -> Self {
        Self {
            ranges: ranges.to_vec(),
            mixer: Mixer::new(ranges.len()),
            rows: RowHistory::new(ranges),
        }
    }

    /// Forgets every row.
    pub(crate) fn restart(&mut self) {
        self.mixer.restart();
        self.rows = RowHistory::new(&self.ranges);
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
