//! How each choice of a value narrows the interval, densely or by a model, in both directions.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::ops::Range;

use super::ranking::Universe;
use crate::engine::plan::{Halt, Meaning, Plan, Ranked, Visitor};
use crate::engine::predict::{AskedKeys, Channel, Choices, Predictor};
use crate::engine::prepared::Prepared;
use crate::error::mismatch;

pub(super) struct Coder<'a, C> {
    pub(super) channel: &'a mut C,
    pub(super) plan: &'a Plan,
    /// None in a dense code.
    pub(super) predictor: Option<Box<dyn Predictor<C> + 'a>>,
    pub(super) choices: Choices<'a>,
    keys_left: usize,
    /// The highest position at which an element may start. Each element lowers it by one.
    max_position: usize,
}

impl<'a, C: Channel> Coder<'a, C> {
    /// A coder of the `choices` that follow the type's own version.
    #[inline]
    pub(super) fn new(
        channel: &'a mut C,
        prepared: &'a Prepared,
        predictor: Option<Box<dyn Predictor<C> + 'a>>,
        choices: &'a mut Vec<u128>,
        max_keys: usize,
    ) -> Self {
        Self {
            channel,
            plan: &prepared.plan,
            predictor,
            choices: Choices {
                list: choices,
                position: prepared.declares_version.into(),
            },
            keys_left: max_keys,
            max_position: prepared.max_choices,
        }
    }

    pub(super) fn encode(mut self) -> Result<(), Halt> {
        self.plan.walk(&mut self)?;
        if self.choices.position != self.choices.list.len() {
            return Err(mismatch().into());
        }
        self.finish()
    }

    /// It must follow the last choice.
    #[inline]
    pub(super) fn finish(&mut self) -> Result<(), Halt> {
        match &mut self.predictor {
            Some(predictor) => predictor.finish(self.channel),
            None => Ok(()),
        }
    }

    /// The keys whose choices lie at `span`, if they are in order.
    fn known_keys(&self, ranked: &Ranked, count: usize, span: Range<usize>) -> Option<Vec<u128>> {
        let mut choices = self.choices.list.get(span)?;
        let next_key = |_| (self.plan).join_key(ranked, choices.split_off(..ranked.parts.len())?);
        let keys: Vec<u128> = (0..count).map(next_key).collect::<Option<_>>()?;
        keys.is_sorted_by(|a, b| a < b || (a == b && ranked.repeats))
            .then_some(keys)
    }
}

impl<C: Channel> Visitor for Coder<'_, C> {
    #[inline(always)]
    fn choice(&mut self, slot: usize) -> Result<u128, Halt> {
        let (last, meaning) = (self.plan.slots[slot].last, &self.plan.slots[slot].meaning);
        let known = self.choices.next::<C>(last)?;
        let index = match (&mut self.predictor, meaning) {
            (None, Meaning::Version) => self.channel.version(known as u8)?.into(),
            (None, _) => self.channel.up_to(known, last)?,
            (Some(model), Meaning::Version) => {
                model.version(self.channel, slot, known as u8)?.into()
            }
            (Some(model), _) => model.choice(self.channel, slot, last, known)?,
        };
        self.choices.record::<C>(index);
        Ok(index)
    }

    #[inline]
    fn run(&mut self, mut slots: Range<usize>) -> Result<(), Halt> {
        if let Some(predictor) = &mut self.predictor {
            return predictor.run(self.channel, self.plan, slots, &mut self.choices);
        }
        loop {
            let Choices { list, position } = &mut self.choices;
            let run = &self.plan.counts[slots.clone()];
            let done = self.channel.even_run(run, list, *position)?;
            *position += done;
            slots.start += done;
            match slots.next() {
                Some(slot) => self.choice(slot)?,
                None => return Ok(()),
            };
        }
    }

    fn keys(&mut self, ranked: &Ranked, count: usize) -> Result<(), Halt> {
        self.keys_left = self.keys_left.checked_sub(count).ok_or(Halt::Exhausted)?;
        let start = self.choices.position;
        self.choices.position = start.saturating_add(count.saturating_mul(ranked.parts.len()));
        if self.choices.position > self.max_position {
            return Err(Halt::Exhausted);
        }
        let mut keys = AskedKeys::new(count);
        if !C::DECODES {
            let known = self.known_keys(ranked, count, start..self.choices.position);
            keys.rest = known.ok_or_else(mismatch)?;
        }
        if let Some(predictor) = &mut self.predictor {
            predictor.likely_keys(self.channel, ranked, &mut keys)?;
        }

        let last = self.plan.slots[ranked.slot].last;
        for key in keys.rank_rest(self.channel, last, ranked.repeats)? {
            self.plan.split_key(ranked, key, self.choices.list);
        }
        Ok(())
    }

    #[inline]
    fn enter(&mut self, index: usize) -> Result<(), Halt> {
        if self.choices.position >= self.max_position {
            return Err(Halt::Exhausted);
        }
        self.max_position -= 1;
        if let Some(predictor) = &mut self.predictor {
            predictor.enter(index);
        }
        Ok(())
    }

    #[inline]
    fn leave(&mut self) {
        if let Some(predictor) = &mut self.predictor {
            predictor.leave();
        }
    }
}

impl AskedKeys {
    /// Codes the rank of the keys that no answer has taken, among the keys from 0 to `last`. A
    /// decoder gets the whole list in rising order, and an encoder gets nothing.
    pub(crate) fn rank_rest<C: Channel>(
        mut self,
        channel: &mut C,
        last: u128,
        repeats: bool,
    ) -> Result<Vec<u128>, Halt> {
        let universe = Universe::new(last, repeats);
        let left = self.count - self.taken.len();
        let lists = universe.lists_within(left, channel.max_bits());
        let lists = lists
            .filter(|lists| !lists.is_zero())
            .ok_or(Halt::Exhausted)?;
        let rank = channel.even_large(universe.rank(&self.rest), &lists)?;
        if !C::DECODES {
            return Ok(Vec::new());
        }
        universe.unrank(rank, left, &mut self.rest);
        self.denied.sort_unstable();
        if (self.rest.iter()).any(|key| self.denied.binary_search(key).is_ok()) {
            return Err(Halt::Malformed);
        }
        self.rest.extend(self.taken);
        self.rest.sort_unstable();
        Ok(self.rest)
    }
}

#[cfg(test)]
mod tests;
