//! Where a model and the coder meet. A model asks a [`Channel`] weighted questions, and the coder
//! hands a [`Predictor`] each choice, so neither knows how the other works.

use alloc::vec::Vec;
use core::ops::Range;

use crate::engine::nat::Nat;
use crate::engine::plan::{Halt, Plan, Ranked, Slot};
use crate::error::mismatch;

/// The most alternatives, or the highest sum of weights, that `even` and `weighted` take.
pub(crate) const MAX_TOTAL: u64 = 1 << 32;

/// An encoder or a decoder, so that what a code holds is written down once for both.
///
/// Each method returns the outcome. An encoder is told it as `known`, which a decoder ignores.
pub(crate) trait Channel {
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

    /// The unit in which a decoder's point lies, if `total` equal units make up the interval. It
    /// narrows nothing. An encoder has no point, and returns 0.
    fn unit(&mut self, _total: u64) -> Result<u64, Halt> {
        Ok(0)
    }

    /// A version, densely. Every version has one spelling, so an escape to 7 or less is refused.
    fn version(&mut self, known: u8) -> Result<u8, Halt> {
        /// The first choice has 8 outcomes. This one says that a choice among 128 follows.
        const ESCAPE: u64 = 0;
        let known = u64::from(known);
        let short = self.even(if known < 8 { known } else { ESCAPE }, 8)?;
        if short != ESCAPE {
            return Ok(short as u8);
        }
        match self.even(known, 128)? {
            ..8 => Err(Halt::Malformed),
            long => Ok(long as u8),
        }
    }

    /// No choice among more than 2 to this power can fit.
    fn max_bits(&self) -> usize;

    /// One of `0..=last`, all equally likely.
    #[inline(always)]
    fn up_to(&mut self, known: u128, last: u128) -> Result<u128, Halt> {
        if last < MAX_TOTAL.into() {
            return Ok(self.even(known as u64, last as u64 + 1)?.into());
        }
        self.up_to_wide(known, last)
    }

    /// The rare case of `up_to`, kept out of its callers.
    #[inline(never)]
    fn up_to_wide(&mut self, known: u128, last: u128) -> Result<u128, Halt> {
        let mut count = Nat::from(last);
        count.scale(1, 1);
        Ok(self.even_large(known.into(), &count)?.window(0))
    }
}

/// A model at work on one value. It is told every choice of the value, in wire order.
pub(crate) trait Predictor<C: Channel> {
    /// Codes the choice in `slot` and returns it. `last` is the slot's highest index. `known` is at
    /// most `last`, and is 0 when decoding.
    fn choice(
        &mut self,
        channel: &mut C,
        slot: usize,
        last: u128,
        known: u128,
    ) -> Result<u128, Halt>;

    /// Asks for the keys that a ranked list is likely to hold, and records each answer in `keys`.
    /// The coder ranks the keys that are left.
    fn likely_keys(
        &mut self,
        channel: &mut C,
        ranked: &Ranked,
        keys: &mut AskedKeys,
    ) -> Result<(), Halt>;

    /// Codes the version of a nested type, whose choice is in `slot`.
    fn version(&mut self, channel: &mut C, _slot: usize, known: u8) -> Result<u8, Halt> {
        channel.version(known)
    }

    /// The choices that follow are those of element `index` of a list, until `leave`.
    fn enter(&mut self, _index: usize) {}

    /// The element is done.
    fn leave(&mut self) {}

    /// Hands the channel whatever has been held back. It follows the last choice.
    fn finish(&mut self, _channel: &mut C) -> Result<(), Halt> {
        Ok(())
    }

    /// The width, out of `MAX_TOTAL`, of the part that has been held back.
    #[cfg_attr(
        not(feature = "std"),
        expect(dead_code, reason = "only `explain` asks")
    )]
    fn held_back(&self) -> u64 {
        MAX_TOTAL
    }

    /// Calls `choice` for each of `slots`, so that a whole run takes one dynamic call.
    fn run(
        &mut self,
        channel: &mut C,
        plan: &Plan,
        slots: Range<usize>,
        choices: &mut Choices<'_>,
    ) -> Result<(), Halt> {
        for (slot, &Slot { last, .. }) in (slots.start..).zip(&plan.slots[slots]) {
            let known = choices.next::<C>(last)?;
            let index = self.choice(channel, slot, last, known)?;
            choices.record::<C>(index);
        }
        Ok(())
    }
}

/// The choices of the value that is being coded. An encoder reads them, and a decoder appends.
pub(crate) struct Choices<'a> {
    pub(crate) list: &'a mut Vec<u128>,
    /// How many have been passed.
    pub(crate) position: usize,
}

impl Choices<'_> {
    /// What an encoder knows of the next choice, which must be at most `last`.
    #[inline(always)]
    pub(crate) fn next<C: Channel>(&mut self, last: u128) -> Result<u128, Halt> {
        let known = match self.list.get(self.position) {
            _ if C::DECODES => 0,
            Some(&known) if known <= last => known,
            _ => return Err(mismatch().into()),
        };
        self.position += 1;
        Ok(known)
    }

    /// Keeps the outcome of that choice, if it was decoded.
    #[inline(always)]
    pub(crate) fn record<C: Channel>(&mut self, index: u128) {
        if C::DECODES {
            self.list.push(index);
        }
    }
}

/// The keys of one ranked list, while a model asks for some of them, in any order.
pub(crate) struct AskedKeys {
    /// The length of the list.
    pub(crate) count: usize,
    /// The keys that no answer has taken, rising. A decoder does not know them yet.
    pub(crate) rest: Vec<u128>,
    /// The keys that the list was said to hold, once for each copy.
    pub(crate) taken: Vec<u128>,
    /// The keys that the list was said to hold no further copy of.
    pub(crate) denied: Vec<u128>,
}

impl AskedKeys {
    /// A list of `count` keys, of which none is known yet.
    pub(crate) const fn new(count: usize) -> Self {
        Self {
            count,
            rest: Vec::new(),
            taken: Vec::new(),
            denied: Vec::new(),
        }
    }

    /// Whether every key of the list has been taken. No more may be asked for then.
    pub(crate) fn is_complete(&self) -> bool {
        self.taken.len() == self.count
    }

    /// Asks whether the list lacks a further copy of `key`. `code` codes the answer, which it is
    /// told when encoding. A key that was denied must not be asked for again, or a value would
    /// have two spellings.
    #[inline(always)]
    pub(crate) fn ask(
        &mut self,
        key: u128,
        code: impl FnOnce(bool) -> Result<bool, Halt>,
    ) -> Result<bool, Halt> {
        let found = self.rest.binary_search(&key);
        let is_absent = code(found.is_err())?;
        if let Ok(at) = found {
            self.rest.remove(at);
        }
        if is_absent {
            self.denied.push(key);
        } else {
            self.taken.push(key);
        }
        Ok(is_absent)
    }
}
