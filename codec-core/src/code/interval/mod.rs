//! Exact arithmetic coding: each choice narrows an interval of fractions, with no rounding.
//!
//! Choices are gathered in machine words, and reach the big numbers a word at a time.

mod decoder;
mod encoder;

pub(super) use decoder::Decoder;
pub(super) use encoder::Encoder;

use alloc::vec::Vec;

use super::nat::Nat;
use crate::plan::Halt;

/// The most alternatives, or the highest sum of weights, that `even` and `weighted` take.
pub(crate) const MAX_TOTAL: u64 = 1 << 32;

/// An encoder or a decoder, so that what a code holds is written down once for both.
///
/// Each method returns the outcome. An encoder is told it as `known`, which a decoder ignores.
pub(super) trait Channel {
    const DECODES: bool;

    /// One of `count` equally likely outcomes.
    fn even(&mut self, known: u64, count: u64) -> Result<u64, Halt>;

    /// One of several outcomes, whose weights have the running sums `ends`.
    fn weighted(&mut self, known: usize, ends: &[u64]) -> Result<usize, Halt>;

    /// `even` for any count.
    fn even_large(&mut self, known: Nat, count: &Nat) -> Result<Nat, Halt>;

    /// Makes as many of a run of even choices as is quick, stopping at a count of 0, and returns
    /// how many. An encoder reads `choices` from `start`, and a decoder appends to them.
    fn even_run(
        &mut self,
        counts: &[u32],
        choices: &mut Vec<u128>,
        start: usize,
    ) -> Result<usize, Halt>;

    /// No choice among more than 2 to this power can fit.
    fn max_bits(&self) -> usize;
}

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
