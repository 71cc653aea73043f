//! Exact arithmetic coding: each choice narrows an interval of fractions, with no rounding.
//!
//! Choices are gathered in machine words, and reach the big numbers a word at a time.

mod decoder;
mod encoder;

pub(super) use decoder::Decoder;
pub(super) use encoder::Encoder;

/// The interval from `low / total` to `(low + width) / total`.
#[derive(Clone, Copy)]
struct Batch {
    low: u64,
    width: u64,
    total: u64,
}

impl Batch {
    const WHOLE: Self = Self {
        low: 0,
        width: 1,
        total: 1,
    };

    #[inline(always)]
    fn narrow(&mut self, part: Self) {
        self.low = self.low * part.total + part.low * self.width;
        self.width *= part.width;
        self.total *= part.total;
    }

    #[inline(always)]
    fn even(low: u64, total: u64) -> Self {
        Self {
            low,
            width: 1,
            total,
        }
    }

    #[inline(always)]
    fn weighted(outcome: usize, ends: &[u64]) -> Self {
        let low = if outcome == 0 { 0 } else { ends[outcome - 1] };
        Self {
            low,
            width: ends[outcome] - low,
            total: ends[ends.len() - 1],
        }
    }
}
