//! Coding a value by a learned model: each slot by its columns, until the budget is spent.

use super::Learned;
use super::block::Block;
use super::columns::{Columns, key_width, width};
use super::logs::CERTAIN;
use super::questions::Question;
use super::reading::Reading;
use crate::engine::model::Odds;
use crate::engine::plan::{Halt, Plan, Ranked};
use crate::engine::predict::{AskedKeys, Channel, Predictor};

pub(in crate::engine::model) struct LearnedPredictor<'a> {
    plan: &'a Plan,
    /// One for each slot.
    odds: &'a [Odds],
    reading: Reading<'a>,
    pub(in crate::engine::model) block: Block,
    /// How many more values may be predicted. A likely value is nearly free, so the length of a
    /// code alone would not bound the work of reading it.
    budget: usize,
}

impl<'a> LearnedPredictor<'a> {
    pub(in crate::engine::model) fn new(
        plan: &'a Plan,
        odds: &'a [Odds],
        model: &'a Learned,
    ) -> Self {
        Self {
            plan,
            odds,
            reading: Reading::new(model),
            block: Block::EMPTY,
            budget: model.budget,
        }
    }

    /// Moves past one use of `slot` with no bits, as if each question had its likelier answer.
    pub(in crate::engine::model) fn pass(&mut self, slot: usize) -> Result<(), Halt> {
        let last = self.plan.slots[slot].last;
        if let Odds::Learned { column, .. } = self.odds[slot]
            && self.afford(width(last))
        {
            Passing(&mut self.reading).digits(column, last, 0)?;
        }
        Ok(())
    }

    /// Takes `values` from the budget, if it has them.
    fn afford(&mut self, values: usize) -> bool {
        let left = self.budget.checked_sub(values);
        self.budget = left.unwrap_or(self.budget);
        left.is_some()
    }

    /// Codes the choice in `slot` by its columns. If it must be dense, makes the channel ready for that.
    fn predicted<C: Channel>(
        &mut self,
        channel: &mut C,
        slot: usize,
        known: u128,
    ) -> Result<Option<u128>, Halt> {
        let (last, odds) = (self.plan.slots[slot].last, self.odds);
        match odds[slot] {
            Odds::Learned { column, .. } if self.afford(width(last)) => {
                Coding(self, channel).digits(column, last, known).map(Some)
            }
            _ => self.block.close(channel).map(|()| None),
        }
    }
}

struct Passing<'a, 'b>(&'a mut Reading<'b>);

impl Columns for Passing<'_, '_> {
    fn value(&mut self, column: usize, last: i32, known: i32) -> Result<i32, Halt> {
        (self.0).ask(
            column,
            last,
            known,
            &mut |it| Ok(it.chance() >= CERTAIN / 2),
        )
    }
}

struct Coding<'a, 'b, C>(&'a mut LearnedPredictor<'b>, &'a mut C);

impl<C: Channel> Columns for Coding<'_, '_, C> {
    fn value(&mut self, column: usize, last: i32, known: i32) -> Result<i32, Halt> {
        let Self(LearnedPredictor { reading, block, .. }, channel) = self;
        let mut judge =
            |question: &Question<'_>| block.answer(*channel, question.chance(), question.known);
        reading.ask(column, last, known, &mut judge)
    }
}

impl<C: Channel> Predictor<C> for LearnedPredictor<'_> {
    fn choice(
        &mut self,
        channel: &mut C,
        slot: usize,
        last: u128,
        known: u128,
    ) -> Result<u128, Halt> {
        let predicted = self.predicted(channel, slot, known)?;
        predicted.map_or_else(|| channel.up_to(known, last), Ok)
    }

    fn version(&mut self, channel: &mut C, slot: usize, known: u8) -> Result<u8, Halt> {
        let predicted = self.predicted(channel, slot, known.into())?;
        predicted.map_or_else(|| channel.version(known), |version| Ok(version as u8))
    }

    fn likely_keys(
        &mut self,
        channel: &mut C,
        ranked: &Ranked,
        keys: &mut AskedKeys,
    ) -> Result<(), Halt> {
        let (plan, count) = (self.plan, keys.count);
        match &self.odds[ranked.slot] {
            Odds::Learned {
                column,
                keys: Some(listed),
            } if self.afford(listed.len()) => {
                keys.taken = Coding(self, channel).copies(
                    *column,
                    listed,
                    ranked.repeats,
                    count,
                    &keys.rest,
                )?;
                keys.denied.clone_from(listed);
                keys.denied.sort_unstable();
                keys.rest
                    .retain(|key| keys.denied.binary_search(key).is_err());
            }
            Odds::Learned { column, keys: None }
                if self.afford(count.saturating_mul(key_width(plan, ranked))) =>
            {
                keys.taken =
                    Coding(self, channel).keys_in_turn(*column, plan, ranked, count, &keys.rest)?;
                keys.rest.clear();
            }
            _ => {}
        }
        self.block.close(channel)
    }

    fn finish(&mut self, channel: &mut C) -> Result<(), Halt> {
        self.block.close(channel)
    }

    fn held_back(&self) -> u64 {
        self.block.width
    }
}
