//! What one table holds for the value at hand, narrowed as the questions are answered.

use core::ops::Range;

use super::logs::{log, signed_log};
use super::table::{Histogram, UNIT};

/// The most guesses before a value is found by halving.
pub(super) const MAX_GUESSES: usize = 4;
/// The inputs that each table gives a net.
pub const TABLE_INPUTS: usize = 5;
/// The mass that every side of a question has besides its entries.
const PRIOR: u32 = 4;

pub(super) struct Tally<'a> {
    base: i32,
    offsets: &'a [i32],
    sums: &'a [u32],
    /// The value with the most mass, if the table has any entries.
    pub(super) favourite: Option<i32>,
    /// The index of the favourite's offset.
    mode: usize,
    /// The favourite's share of all the mass and one more entry, in 256ths.
    pub(super) confidence: u32,
    /// The offsets that the range of values still holds.
    left: Range<usize>,
    /// The mass of `left` without the guesses that were wrong.
    mass: u32,
    /// The mass of each guess so far.
    guessed: [u32; MAX_GUESSES],
    /// Where the last halving split `left`, and the mass of the lower part.
    split: (usize, u32),
}

impl<'a> Tally<'a> {
    /// The tally for a value from 0 to `last`.
    #[inline]
    pub(super) fn new(
        base: i32,
        Histogram {
            offsets,
            sums,
            mode,
        }: Histogram<'a>,
        last: i32,
    ) -> Self {
        let mut tally = Self {
            base,
            offsets,
            sums,
            favourite: None,
            mode,
            confidence: 0,
            left: 0..offsets.len(),
            mass: 0,
            guessed: [0; MAX_GUESSES],
            split: (0, 0),
        };
        if let (Some(lowest), Some(highest)) = (offsets.first(), offsets.last()) {
            let (most, all) = (
                tally.mass_of(mode..mode + 1),
                tally.mass_of(0..offsets.len()),
            );
            tally.favourite = Some(offsets[mode] + base);
            tally.confidence = (256 * u64::from(most) / u64::from(all + UNIT)) as u32;
            if lowest + base < 0 || highest + base > last {
                tally.left = tally.between(0, last);
            }
            tally.mass = tally.mass_of(tally.left.clone());
        }
        tally
    }

    /// The offsets whose values are from `low` to `high`.
    #[inline]
    pub(super) fn between(&self, low: i32, high: i32) -> Range<usize> {
        let start = self.first_above(low - 1, 0..self.offsets.len());
        if low == high {
            return start..start + usize::from(self.offsets.get(start) == Some(&(low - self.base)));
        }
        start..self.first_above(high, start..self.offsets.len())
    }

    /// The inputs for the question whether the value is `guess`, which is guess number `round`.
    #[inline]
    pub(super) fn weigh_guess(&mut self, guess: i32, round: usize) -> [i32; 4] {
        let Some(favourite) = self.favourite else {
            return [0; 4];
        };
        let equal = match guess == favourite {
            true => self.mode..self.mode + 1,
            false => self.between(guess, guess),
        };
        let yes = self.mass_of(equal.clone());
        self.guessed[round] = yes;
        self.mass -= yes;
        let [lean, mass, side] = self.inputs(yes, self.mass, equal);
        [lean, mass, side.abs(), signed_log(favourite - guess).abs()]
    }

    /// The inputs for the question whether the value is at most `middle`. `is_lower` tells for each
    /// wrong guess whether it lies in that part of the range.
    #[inline]
    pub(super) fn weigh_half(&mut self, middle: i32, is_lower: [bool; MAX_GUESSES]) -> [i32; 4] {
        let Some(favourite) = self.favourite else {
            return [0; 4];
        };
        let at = self.first_above(middle, self.left.clone());
        let guessed = self.guessed.iter().zip(is_lower);
        let wrong: u32 = guessed
            .map(|(mass, is_lower)| mass * u32::from(is_lower))
            .sum();
        let yes = self.mass_of(self.left.start..at) - wrong;
        self.split = (at, yes);
        let [lean, mass, side] = self.inputs(yes, self.mass - yes, at..at);
        [lean, mass, side, signed_log(favourite - middle)]
    }

    /// Keeps the part of the range that the answer to `weigh_half` chose.
    #[inline]
    pub(super) fn keep_half(&mut self, is_lower: bool) {
        let (at, lower) = self.split;
        (self.left, self.mass) = match is_lower {
            true => (self.left.start..at, lower),
            false => (at..self.left.end, self.mass - lower),
        };
    }

    /// The offsets `at` part those that lie below the question from those above it.
    #[inline(always)]
    fn inputs(&self, yes: u32, no: u32, at: Range<usize>) -> [i32; 3] {
        let ratio = |a: u32, b: u32| log(a + PRIOR) - log(b + PRIOR);
        let (below, above) = (
            self.mass_of(0..at.start),
            self.mass_of(at.end..self.offsets.len()),
        );
        [ratio(yes, no), ratio(yes + no, 0), ratio(below, above)]
    }

    #[inline(always)]
    fn first_above(&self, value: i32, among: Range<usize>) -> usize {
        let limit = value - self.base;
        among.start + self.offsets[among].partition_point(|&offset| offset <= limit)
    }

    #[inline(always)]
    fn mass_of(&self, offsets: Range<usize>) -> u32 {
        self.sums[offsets.end] - self.sums[offsets.start]
    }
}
