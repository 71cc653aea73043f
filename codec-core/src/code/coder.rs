//! How each choice of a value narrows the interval, densely or by a model, in both directions.

use alloc::vec::Vec;
use core::ops::Range;

use super::interval::{Channel, MAX_TOTAL};
use super::nat::Nat;
use super::ranking::Universe;
use crate::model::{Candidate, Odds, Weights};
use crate::plan::{Halt, Meaning, Plan, Ranked, Visitor};
use crate::tap::mismatch;

/// A model weights no more choices than this in one code, and the rest are dense. Weighted choices
/// can be nearly free, so the length of a code alone would not bound the work of reading it.
const MAX_WEIGHTED: u32 = 16_384;

/// The first version choice has 8 outcomes. This one says that a choice among 128 follows.
const ESCAPE: u64 = 0;

/// Codes a version. Every version has one spelling, so an escape to 7 or less is refused.
pub(super) fn version<C: Channel>(channel: &mut C, known: u8) -> Result<u8, Halt> {
    let known = u64::from(known);
    let short = channel.even(if known < 8 { known } else { ESCAPE }, 8)?;
    if short != ESCAPE {
        return Ok(short as u8);
    }
    match channel.even(known, 128)? {
        ..8 => Err(Halt::Exhausted),
        long => Ok(long as u8),
    }
}

pub(super) struct Coder<'a, C> {
    pub(super) channel: &'a mut C,
    plan: &'a Plan,
    /// One for each slot, or none in a dense code.
    odds: &'a [Odds],
    /// Read from `position` on when encoding, and appended to when decoding.
    pub(super) choices: &'a mut Vec<u128>,
    position: usize,
    /// How often each slot has been compared with its base.
    uses: Vec<usize>,
    /// The weights of "same as the base" and "changed": 1 each, plus their count so far.
    change_weights: [u64; 2],
    weighted_left: u32,
    keys_left: usize,
}

impl<'a, C: Channel> Coder<'a, C> {
    pub(super) fn new(
        channel: &'a mut C,
        plan: &'a Plan,
        odds: &'a [Odds],
        choices: &'a mut Vec<u128>,
        max_keys: usize,
    ) -> Self {
        Self {
            channel,
            plan,
            odds,
            choices,
            position: 0,
            uses: alloc::vec![0; odds.len()],
            change_weights: [1, 1],
            weighted_left: MAX_WEIGHTED,
            keys_left: max_keys,
        }
    }

    /// Encodes the choices from `start` on.
    pub(super) fn encode_from(mut self, start: usize) -> Result<(), Halt> {
        self.position = start;
        self.plan.walk(&mut self)?;
        if self.position != self.choices.len() {
            return Err(mismatch().into());
        }
        Ok(())
    }

    #[inline(always)]
    fn even(&mut self, known: u128, last: u128) -> Result<u128, Halt> {
        if last < MAX_TOTAL.into() {
            return Ok(self.channel.even(known as u64, last as u64 + 1)?.into());
        }
        self.even_wide(known, last)
    }

    #[inline(never)]
    fn even_wide(&mut self, known: u128, last: u128) -> Result<u128, Halt> {
        let mut count = Nat::from(last);
        count.scale(1, 1);
        Ok(self.channel.even_large(known.into(), &count)?.window(0))
    }

    #[inline(always)]
    fn weighted(&mut self, known: usize, ends: &[u64]) -> Result<usize, Halt> {
        self.weighted_left -= 1;
        self.channel.weighted(known, ends)
    }

    #[inline(always)]
    fn changed(&mut self, known: bool) -> Result<bool, Halt> {
        let [same, changed] = self.change_weights;
        let outcome = self.weighted(known.into(), &[same, same + changed])?;
        self.change_weights[outcome] += 1;
        Ok(outcome == 1)
    }

    #[inline(always)]
    fn around(&mut self, known: u128, last: u128, base: u128) -> Result<u128, Halt> {
        if !self.changed(known != base)? {
            return Ok(base);
        }
        let other = self.even(known - u128::from(known > base), last - 1)?;
        Ok(other + u128::from(other >= base))
    }

    fn by_weights(&mut self, known: u128, last: u128, weights: &Weights) -> Result<u128, Halt> {
        let listed = &weights.values;
        let found = listed.binary_search(&known);
        let outcome = self.weighted(found.unwrap_or(listed.len()), &weights.ends)?;
        if let Some(&value) = listed.get(outcome) {
            return Ok(value);
        }
        let listed_below = found.unwrap_or_else(|below| below) as u128;
        let unlisted = self.even(known - listed_below, last - listed.len() as u128)?;
        let skip = |value, &listed: &u128| value + u128::from(listed <= value);
        Ok(listed.iter().fold(unlisted, skip))
    }

    /// Asks for each of the model's candidates whether `keys` hold it, and moves those that they
    /// do to `taken`. Returns the candidates that were denied.
    fn take_candidates(
        &mut self,
        candidates: &[Candidate],
        count: usize,
        keys: &mut Vec<u128>,
        taken: &mut Vec<u128>,
    ) -> Result<Vec<u128>, Halt> {
        let mut denied = Vec::new();
        for &Candidate { key, weights } in candidates {
            if taken.len() == count || self.weighted_left == 0 {
                break;
            } else if denied.last() == Some(&key) {
                continue;
            }
            let found = keys.binary_search(&key);
            let absent = match weights {
                Some([yes, no]) => self.weighted(found.is_err().into(), &[yes, yes + no])? == 1,
                None => self.changed(found.is_err())?,
            };
            if let Ok(at) = found {
                keys.remove(at);
            }
            if absent { &mut denied } else { &mut *taken }.push(key);
        }
        Ok(denied)
    }

    fn known_keys(&mut self, ranked: &Ranked, count: usize) -> Option<Vec<u128>> {
        let next_key = |_| {
            let parts = self
                .choices
                .get(self.position..self.position + ranked.parts.len())?;
            self.position += parts.len();
            self.plan.join_key(ranked, parts)
        };
        let keys: Vec<u128> = (0..count).map(next_key).collect::<Option<_>>()?;
        keys.is_sorted_by(|a, b| a < b || (a == b && ranked.repeats))
            .then_some(keys)
    }
}

impl<C: Channel> Visitor for Coder<'_, C> {
    #[inline(always)]
    fn choice(&mut self, slot: usize) -> Result<u128, Halt> {
        let (last, meaning) = (self.plan.slots[slot].last, &self.plan.slots[slot].meaning);
        let known = match self.choices.get(self.position) {
            _ if C::DECODES => 0,
            Some(&known) if known <= last => known,
            _ => return Err(mismatch().into()),
        };
        self.position += 1;
        let index = match self.odds.get(slot) {
            _ if matches!(meaning, Meaning::Version) => version(self.channel, known as u8)?.into(),
            None => self.even(known, last)?,
            Some(_) if self.weighted_left == 0 || last == 0 => self.even(known, last)?,
            Some(Odds::Base(base)) if self.uses[slot] < base.len() => {
                self.uses[slot] += 1;
                self.around(known, last, base[self.uses[slot] - 1])?
            }
            Some(Odds::Weights(weights)) => self.by_weights(known, last, weights)?,
            Some(_) => self.even(known, last)?,
        };
        if C::DECODES {
            self.choices.push(index);
        }
        Ok(index)
    }

    #[inline]
    fn run(&mut self, mut slots: Range<usize>) -> Result<(), Halt> {
        loop {
            if self.odds.is_empty() {
                let run = &self.plan.counts[slots.clone()];
                let done = self.channel.even_run(run, self.choices, self.position)?;
                self.position += done;
                slots.start += done;
            }
            match slots.next() {
                Some(slot) => self.choice(slot)?,
                None => return Ok(()),
            };
        }
    }

    fn keys(&mut self, ranked: &Ranked, count: usize) -> Result<(), Halt> {
        self.keys_left = self.keys_left.checked_sub(count).ok_or(Halt::Exhausted)?;
        let mut keys = match C::DECODES {
            true => Vec::new(),
            false => self.known_keys(ranked, count).ok_or_else(mismatch)?,
        };
        let mut taken = Vec::new();
        let denied = match self.odds.get(ranked.slot) {
            Some(Odds::Keys(candidates)) => {
                self.take_candidates(candidates, count, &mut keys, &mut taken)?
            }
            _ => Vec::new(),
        };

        let universe = Universe::new(self.plan.slots[ranked.slot].last, ranked.repeats);
        let rest = count - taken.len();
        let lists = universe.lists_within(rest, self.channel.max_bits());
        let lists = lists
            .filter(|lists| !lists.is_zero())
            .ok_or(Halt::Exhausted)?;
        let rank = self.channel.even_large(universe.rank(&keys), &lists)?;
        if C::DECODES {
            universe.unrank(rank, rest, &mut keys);
            if keys.iter().any(|key| denied.binary_search(key).is_ok()) {
                return Err(Halt::Exhausted);
            }
            keys.extend(taken);
            keys.sort_unstable();
            for key in keys {
                self.plan.split_key(ranked, key, self.choices);
            }
        }
        Ok(())
    }
}
