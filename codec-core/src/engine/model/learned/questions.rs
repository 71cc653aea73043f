//! Finding one value by questions with yes or no for an answer: first guesses, then halves.

use alloc::vec::Vec;
use core::cmp::Reverse;

use super::logs::{BIT, log, signed_log};
use super::net::{LANES, Net};
use super::tally::{MAX_GUESSES, TABLE_INPUTS, Tally};
use super::{Column, MAX_TABLES};
use crate::engine::plan::Halt;

/// The inputs of a net before those of the gauges and the tables.
pub const COMMON_INPUTS: usize = 6;

/// One question about a value.
pub struct Question<'a> {
    /// The number of the net that judges it: twice the mixer's, plus 1 for a halving.
    pub net: usize,
    /// What the net is given, and then zeros.
    pub inputs: &'a [i16],
    /// The answer, if the value is known.
    pub known: bool,
    nets: &'a [Net],
}

impl Question<'_> {
    /// The chance of yes, in 65,536ths.
    #[inline]
    pub fn chance(&self) -> u32 {
        self.nets[self.net % 2].chance(self.inputs)
    }
}

/// Gives the answer to a question. A coder writes or reads it, and the learner takes it down.
pub type Judge<'a> = dyn FnMut(&Question<'_>) -> Result<bool, Halt> + 'a;

/// How well the tables of one mixer have done in this code.
#[derive(Clone, Default)]
pub(super) struct Record {
    /// How many first guesses were wrong, and how many right.
    first_guesses: [u32; 2],
    /// For each table, a moving mean of 256 where its favourite came, and -256 where it did not.
    hits: [i16; MAX_TABLES],
}

/// The search for one value.
pub(super) struct Search<'a, 'b> {
    pub(super) column: &'a Column,
    pub(super) nets: &'a [Net],
    pub(super) tallies: &'a mut [Tally<'b>],
    pub(super) record: &'a mut Record,
    pub(super) inputs: &'a mut Vec<i16>,
    pub(super) judge: &'a mut Judge<'a>,
}

impl Search<'_, '_> {
    /// Finds a value from 0 to `last`, with at most `guesses` guesses.
    pub(super) fn run(
        mut self,
        gauges: impl Iterator<Item = i32>,
        guesses: usize,
        last: i32,
        known: i32,
    ) -> Result<i32, Halt> {
        let [wrong, right] = self.record.first_guesses.map(|count| log(count + 1) as i16);
        self.inputs.clear();
        self.inputs.extend([4 * BIT as i16, wrong, right, 0, 0, 0]);
        self.inputs
            .extend(gauges.map(|gauge| signed_log(gauge) as i16));
        for &hits in &self.record.hits[..self.tallies.len()] {
            self.inputs.extend([0, 0, 0, 0, hits]);
        }
        self.inputs
            .resize(self.inputs.len().next_multiple_of(LANES), 0);

        let value = self.find(guesses, last, known)?;
        for (tally, hits) in self.tallies.iter().zip(&mut self.record.hits) {
            if let Some(favourite) = tally.favourite {
                *hits += (if favourite == value { 256 } else { -256 } - *hits) >> 2;
            }
        }
        Ok(value)
    }

    fn find(&mut self, guesses: usize, last: i32, known: i32) -> Result<i32, Halt> {
        let mut wrong = [-1; MAX_GUESSES];
        for round in 0..guesses.min(last as usize) {
            let Some(guess) = self.best_guess(last, &wrong) else {
                break;
            };
            self.weigh(|tally| tally.weigh_guess(guess, round));
            let counts = [1, last - round as i32];
            let is_right = self.ask(0, counts, 4 * BIT * round as i32, known == guess)?;
            if round == 0 {
                self.record.first_guesses[usize::from(is_right)] += 1;
            }
            if is_right {
                return Ok(guess);
            }
            wrong[round] = guess;
        }
        let (mut low, mut high) = (0, last);
        while low < high {
            let middle = (low + high) / 2;
            let within = |low, high| wrong.map(|guess| low <= guess && guess <= high);
            let count =
                |low, high| high - low + 1 - within(low, high).map(i32::from).iter().sum::<i32>();
            let guessed_lower = within(low, middle);
            self.weigh(|tally| tally.weigh_half(middle, guessed_lower));
            let is_lower = match [count(low, middle), count(middle + 1, high)] {
                [0, _] => false,
                [_, 0] => true,
                counts => self.ask(1, counts, log(last as u32 + 1), known <= middle)?,
            };
            (self.tallies.iter_mut()).for_each(|tally| tally.keep_half(is_lower));
            (low, high) = if is_lower {
                (low, middle)
            } else {
                (middle + 1, high)
            };
        }
        Ok(low)
    }

    /// The favourite in range that the tables back most, and of two such the lower.
    fn best_guess(&self, last: i32, wrong: &[i32]) -> Option<i32> {
        let mut backing = [(0, 0); MAX_TABLES];
        let mut count = 0;
        for (tally, table) in self.tallies.iter().zip(&self.column.tables) {
            let is_open = |value: &i32| (0..=last).contains(value) && !wrong.contains(value);
            if let Some(value) = tally.favourite.filter(is_open) {
                let same = backing[..count]
                    .iter()
                    .position(|&(_, other)| other == value);
                let at = same.unwrap_or(count);
                count = count.max(at + 1);
                backing[at] = (backing[at].0 + table.say * tally.confidence, value);
            }
        }
        let best = backing[..count]
            .iter()
            .max_by_key(|&&(backing, value)| (backing, Reverse(value)));
        best.map(|&(_, value)| value)
    }

    #[inline(always)]
    fn weigh(&mut self, weigh: impl Fn(&mut Tally<'_>) -> [i32; 4]) {
        let start = COMMON_INPUTS + self.column.gauges.results();
        let inputs = self.inputs[start..].chunks_exact_mut(TABLE_INPUTS);
        for (tally, inputs) in self.tallies.iter_mut().zip(inputs) {
            inputs[..4].copy_from_slice(&weigh(tally).map(|input| input as i16));
        }
    }

    /// `counts` are how many values would get a yes, and how many a no.
    #[inline]
    fn ask(
        &mut self,
        kind: usize,
        [yes, no]: [i32; 2],
        stage: i32,
        known: bool,
    ) -> Result<bool, Halt> {
        let inputs = [log(yes as u32), log(no as u32), stage];
        self.inputs[3..COMMON_INPUTS].copy_from_slice(&inputs.map(|input| input as i16));
        (self.judge)(&Question {
            net: 2 * self.column.mixer + kind,
            inputs: self.inputs,
            known,
            nets: self.nets,
        })
    }
}
