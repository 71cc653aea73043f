//! Coding by the lines of a section: each slot by its own base, weights or keys.

use alloc::vec::Vec;
use core::mem::replace;

use super::line::{Candidate, Odds, Weights};
use crate::engine::plan::{Halt, Ranked};
use crate::engine::predict::{AskedKeys, Channel, Predictor};

/// A model weights no more choices than this in one code, and the rest are dense. Weighted choices
/// can be nearly free, so the length of a code alone would not bound the work of reading it.
const MAX_WEIGHTED: u32 = 16_384;

pub(super) struct OddsPredictor<'a> {
    /// One for each slot.
    odds: &'a [Odds],
    /// How often each slot has been compared with its base. Only the slots in a list come twice,
    /// so this stays empty until the first element.
    uses: Vec<usize>,
    /// The weights of "same as the base" and "changed": 1 each, plus their count so far.
    change_weights: [u64; 2],
    weighted_left: u32,
}

impl<'a> OddsPredictor<'a> {
    pub(super) fn new(odds: &'a [Odds]) -> Self {
        Self {
            odds,
            uses: Vec::new(),
            change_weights: [1, 1],
            weighted_left: MAX_WEIGHTED,
        }
    }

    /// A predictor that counts the uses of every slot from the start, as an inherited section needs.
    pub(super) fn counting(odds: &'a [Odds]) -> Self {
        Self {
            uses: alloc::vec![0; odds.len()],
            ..Self::new(odds)
        }
    }

    /// A predictor that leaves every slot dense.
    pub(super) fn dense(odds: &'a [Odds]) -> Self {
        Self {
            weighted_left: 0,
            ..Self::counting(odds)
        }
    }

    /// Counts a use of `slot` that codes nothing.
    pub(super) fn pass(&mut self, slot: usize) {
        self.uses[slot] += 1;
    }

    #[inline(always)]
    fn weighted(
        &mut self,
        channel: &mut impl Channel,
        known: usize,
        ends: &[u64],
    ) -> Result<usize, Halt> {
        self.weighted_left -= 1;
        channel.weighted(known, ends)
    }

    #[inline(always)]
    fn changed(&mut self, channel: &mut impl Channel, known: bool) -> Result<bool, Halt> {
        let [same, changed] = self.change_weights;
        let outcome = self.weighted(channel, known.into(), &[same, same + changed])?;
        self.change_weights[outcome] += 1;
        Ok(outcome == 1)
    }

    #[inline(always)]
    fn around(
        &mut self,
        channel: &mut impl Channel,
        known: u128,
        last: u128,
        base: u128,
    ) -> Result<u128, Halt> {
        if !self.changed(channel, known != base)? {
            return Ok(base);
        }
        let other = channel.up_to(known - u128::from(known > base), last - 1)?;
        Ok(other + u128::from(other >= base))
    }

    fn by_weights(
        &mut self,
        channel: &mut impl Channel,
        known: u128,
        last: u128,
        weights: &Weights,
    ) -> Result<u128, Halt> {
        let listed = &weights.values;
        let found = listed.binary_search(&known);
        let outcome = self.weighted(channel, found.unwrap_or(listed.len()), &weights.ends)?;
        if let Some(&value) = listed.get(outcome) {
            return Ok(value);
        }
        let listed_below = found.unwrap_or_else(|below| below) as u128;
        let unlisted = channel.up_to(known - listed_below, last - listed.len() as u128)?;
        let skip = |value, &listed: &u128| value + u128::from(listed <= value);
        Ok(listed.iter().fold(unlisted, skip))
    }
}

impl<C: Channel> Predictor<C> for OddsPredictor<'_> {
    #[inline(always)]
    fn choice(
        &mut self,
        channel: &mut C,
        slot: usize,
        last: u128,
        known: u128,
    ) -> Result<u128, Halt> {
        match &self.odds[slot] {
            _ if self.weighted_left == 0 || last == 0 => {}
            Odds::Base(base) => {
                let uses = self.uses.get_mut(slot);
                if let Some(&base) = base.get(uses.map_or(0, |uses| replace(uses, *uses + 1))) {
                    return self.around(channel, known, last, base);
                }
            }
            Odds::Weights(weights) => return self.by_weights(channel, known, last, weights),
            Odds::Even | Odds::Keys(_) | Odds::Learned { .. } => {}
        }
        channel.up_to(known, last)
    }

    fn enter(&mut self, _: usize) {
        self.uses.resize(self.odds.len(), 0);
    }

    fn likely_keys(
        &mut self,
        channel: &mut C,
        ranked: &Ranked,
        keys: &mut AskedKeys,
    ) -> Result<(), Halt> {
        let Odds::Keys(candidates) = &self.odds[ranked.slot] else {
            return Ok(());
        };
        for &Candidate { key, weights } in candidates {
            if keys.is_complete() || self.weighted_left == 0 {
                break;
            } else if keys.denied.last() == Some(&key) {
                continue;
            }
            keys.ask(key, |is_absent| match weights {
                Some([yes, no]) => {
                    Ok(self.weighted(channel, is_absent.into(), &[yes, yes + no])? == 1)
                }
                None => self.changed(channel, is_absent),
            })?;
        }
        Ok(())
    }
}
