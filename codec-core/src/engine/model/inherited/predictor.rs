//! Coding a value by an earlier version's model, with a question wherever the versions differ.

use alloc::vec;
use alloc::vec::Vec;

use super::Runs;
use super::rules::{Rule, Rules, last_key};
use crate::engine::model::learned::block::Block;
use crate::engine::model::learned::predictor::LearnedPredictor;
use crate::engine::model::odds::OddsPredictor;
use crate::engine::plan::{Halt, Plan, Ranked};
use crate::engine::predict::{AskedKeys, Channel, Predictor};

/// A code is dense once it has done this much work. A usual value is nearly free, so the length of
/// a code alone would not bound the work of reading it.
const MAX_WORK: usize = 1 << 20;
/// The work of one list of ranked keys, which closes a block even when it holds nothing.
const KEYS_WORK: usize = 64;

/// The earlier version's model at work.
pub(in crate::engine::model) enum Elder<'a> {
    Odds(OddsPredictor<'a>, Block),
    /// Its block also takes the questions, so that they do not cut the block short.
    Learned(LearnedPredictor<'a>),
}

impl Elder<'_> {
    fn block(&mut self) -> &mut Block {
        match self {
            Self::Odds(_, block) => block,
            Self::Learned(model) => &mut model.block,
        }
    }

    fn pass(&mut self, slot: usize) -> Result<(), Halt> {
        match self {
            Self::Odds(model, _) => model.pass(slot),
            Self::Learned(model) => model.pass(slot)?,
        }
        Ok(())
    }

    /// The model, once the channel is ready for it.
    fn ready<C: Channel>(&mut self, channel: &mut C) -> Result<&mut dyn Predictor<C>, Halt> {
        match self {
            Self::Odds(model, block) => block.close(channel).map(|()| model as _),
            Self::Learned(model) => Ok(model),
        }
    }
}

/// How often a question was asked, and how often the answer was no.
#[derive(Clone, Copy, Default)]
struct Answers {
    all: u64,
    noes: u64,
}

pub(in crate::engine::model) struct InheritedPredictor<'a> {
    rules: &'a Rules,
    plan: &'a Plan,
    elder: Elder<'a>,
    /// The index in each list that the walk is in.
    indices: Vec<usize>,
    /// One for each slot.
    answers: Vec<Answers>,
    /// The answers of all slots up to their first no. Sharing them keeps many changes as cheap as one.
    early: Answers,
    work: usize,
}

impl<'a> InheritedPredictor<'a> {
    pub(in crate::engine::model) fn new(
        rules: &'a Rules,
        plan: &'a Plan,
        elder: Elder<'a>,
    ) -> Self {
        Self {
            rules,
            plan,
            elder,
            indices: Vec::new(),
            answers: vec![Answers::default(); plan.slots.len()],
            early: Answers::default(),
            work: 0,
        }
    }

    /// The rule and the usual indices of this use of `slot`, unless it is dense.
    fn start(&mut self, slot: usize) -> Result<Option<(&'a Rule, &'a [Runs])>, Halt> {
        let found = self.rules.find(slot, &self.indices);
        let found = found.filter(|_| self.work < MAX_WORK);
        for &old in found.iter().flat_map(|(rule, _)| &rule.passed) {
            self.work += 1;
            self.elder.pass(old)?;
        }
        Ok(found)
    }

    fn is_usual(
        &mut self,
        channel: &mut impl Channel,
        slot: usize,
        known: bool,
    ) -> Result<bool, Halt> {
        let (own, early) = (&mut self.answers[slot], &mut self.early);
        let no = match own.noes {
            0 => ((4 * early.noes + 1) << 16) / (4 * early.all + 16),
            _ => (own.noes << 16) / (own.all + 1),
        };
        let is_usual = (self.elder.block()).answer(channel, 65_536 - no.max(1) as u32, known)?;
        let early = (own.noes == 0).then_some(early);
        for answers in early.into_iter().chain([own]) {
            answers.all += 1;
            answers.noes += u64::from(!is_usual);
        }
        self.work += 1;
        Ok(is_usual)
    }

    /// A dense choice. One without alternatives leaves the block open.
    fn even(&mut self, channel: &mut impl Channel, known: u128, last: u128) -> Result<u128, Halt> {
        if last == 0 {
            return Ok(0);
        }
        self.elder.block().close(channel)?;
        channel.up_to(known, last)
    }

    /// The choice in `slot`, or `None` if it is to be dense.
    fn by_rule<C: Channel>(
        &mut self,
        channel: &mut C,
        slot: usize,
        known: u128,
    ) -> Result<Option<u128>, Halt> {
        let Some((rule, usual)) = self.start(slot)? else {
            return Ok(None);
        };
        let last = self.plan.slots[slot].last;
        let Some(usual) = usual.first() else {
            return self.by_elder(channel, rule, last, known).map(Some);
        };
        let (rank, last_usual) = (usual.rank(known), usual.last_rank());
        if last_usual == last || self.is_usual(channel, slot, rank.is_ok())? {
            let rank = self.by_elder(channel, rule, last_usual, rank.unwrap_or(0))?;
            return Ok(Some(usual.inside(rank)));
        }
        rule.old.map_or(Ok(()), |old| self.elder.pass(old))?;
        let rank = self.even(channel, rank.err().unwrap_or(0), last - last_usual - 1)?;
        Ok(Some(usual.outside(rank)))
    }

    fn by_elder<C: Channel>(
        &mut self,
        channel: &mut C,
        rule: &Rule,
        last: u128,
        known: u128,
    ) -> Result<u128, Halt> {
        match rule.old {
            None => self.even(channel, known, last),
            Some(old) if last == 0 => self.elder.pass(old).map(|()| 0),
            Some(old) => self.elder.ready(channel)?.choice(channel, old, last, known),
        }
    }

    /// The number that the ranks of the parts of `key` make, if they are all usual.
    fn usual_key(&self, ranked: &Ranked, usual: &[Runs], key: u128) -> Option<u128> {
        let mut parts = Vec::new();
        self.plan.split_key(ranked, key, &mut parts);
        (parts.iter().zip(usual)).try_fold(0, |key: u128, (&part, usual)| {
            Some(key * usual.last_rank().wrapping_add(1) + usual.rank(part).ok()?)
        })
    }

    /// The reverse of `usual_key`.
    fn whole_key(&self, ranked: &Ranked, usual: &[Runs], mut key: u128) -> Option<u128> {
        let mut parts = vec![0; usual.len()];
        for (part, usual) in parts.iter_mut().zip(usual).rev() {
            let count = usual.last_rank().checked_add(1);
            *part = usual.inside(count.map_or(key, |count| key % count));
            key = count.map_or(0, |count| key / count);
        }
        self.plan.join_key(ranked, &parts)
    }
}

impl<C: Channel> Predictor<C> for InheritedPredictor<'_> {
    fn choice(
        &mut self,
        channel: &mut C,
        slot: usize,
        last: u128,
        known: u128,
    ) -> Result<u128, Halt> {
        let index = self.by_rule(channel, slot, known)?;
        index.map_or_else(|| self.even(channel, known, last), Ok)
    }

    fn version(&mut self, channel: &mut C, slot: usize, known: u8) -> Result<u8, Halt> {
        if let Some(version) = self.by_rule(channel, slot, known.into())? {
            return Ok(version as u8);
        }
        self.elder.block().close(channel)?;
        channel.version(known)
    }

    /// Takes every key: first the usual ones, as a list of the old version, and then the others.
    fn likely_keys(
        &mut self,
        channel: &mut C,
        ranked: &Ranked,
        keys: &mut AskedKeys,
    ) -> Result<(), Halt> {
        let Some((rule, usual)) = self.start(ranked.slot)? else {
            return self.elder.block().close(channel);
        };
        self.work += KEYS_WORK;
        let last = self.plan.slots[ranked.slot].last;
        let last_usual = if usual.is_empty() {
            last
        } else {
            last_key(usual)
        };
        let is_changed = last_usual < last;

        let (mut old, mut new) = (AskedKeys::new(keys.count), AskedKeys::new(0));
        for &key in &keys.rest {
            match is_changed.then(|| self.usual_key(ranked, usual, key)) {
                Some(None) => new.rest.push(key),
                usual => old.rest.push(usual.flatten().unwrap_or(key)),
            }
        }
        while is_changed
            && old.count > 0
            && !self.is_usual(channel, ranked.slot, new.count == new.rest.len())?
        {
            (old.count, new.count) = (old.count - 1, new.count + 1);
        }
        if let Some(slot) = rule.old {
            let ranked = self.rules.old_keys(slot);
            (self.elder.ready(channel)?).likely_keys(channel, ranked, &mut old)?;
        }
        self.elder.block().close(channel)?;
        let old = old.rank_rest(channel, last_usual, ranked.repeats)?;
        let new = new.rank_rest(channel, last, ranked.repeats)?;

        keys.taken = core::mem::take(&mut keys.rest);
        if C::DECODES {
            // A usual key among the others would give the list a second spelling.
            if (new.iter()).any(|&key| self.usual_key(ranked, usual, key).is_some()) {
                return Err(Halt::Malformed);
            }
            let whole = |key| match is_changed {
                true => self.whole_key(ranked, usual, key),
                false => Some(key),
            };
            let all = old.into_iter().map(whole).chain(new.into_iter().map(Some));
            keys.taken = all.collect::<Option<_>>().ok_or(Halt::Malformed)?;
        }
        Ok(())
    }

    fn enter(&mut self, index: usize) {
        self.indices.push(index);
    }

    fn leave(&mut self) {
        self.indices.pop();
    }

    fn finish(&mut self, channel: &mut C) -> Result<(), Halt> {
        self.elder.block().close(channel)
    }

    fn held_back(&self) -> u64 {
        match &self.elder {
            Elder::Odds(_, block) => block.width,
            Elder::Learned(model) => model.block.width,
        }
    }
}
