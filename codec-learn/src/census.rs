//! A first look at the samples: which slots and variants they reach, and which keys they hold.

use std::collections::{BTreeMap, BTreeSet};

use codec_core::Error;
use codec_core::engine::{Halt, Plan, Ranked, Visitor, mismatch};

/// Is told the choices of one sample.
pub(crate) trait Listener {
    fn choice(&mut self, slot: usize, index: u128) -> Result<(), Halt>;

    /// `keys` are in order.
    fn keys(&mut self, ranked: &Ranked, keys: &[u128]) -> Result<(), Halt>;

    /// The choices that follow are those of element `index` of a list, until `leave`.
    fn enter(&mut self, _index: usize) {}

    fn leave(&mut self) {}
}

/// Tells `listener` the `choices` that one value of `plan` makes.
pub(crate) fn replay(
    plan: &Plan,
    choices: &[u128],
    listener: &mut impl Listener,
) -> Result<(), Error> {
    let mut replay = Replay {
        plan,
        choices,
        listener,
    };
    match plan.walk(&mut replay) {
        Ok(()) if replay.choices.is_empty() => Ok(()),
        _ => Err(mismatch()),
    }
}

struct Replay<'a, L> {
    plan: &'a Plan,
    choices: &'a [u128],
    listener: &'a mut L,
}

impl<L: Listener> Visitor for Replay<'_, L> {
    fn choice(&mut self, slot: usize) -> Result<u128, Halt> {
        let index = self.choices.split_off_first().copied();
        let index = index.filter(|&index| index <= self.plan.slots[slot].last);
        let index = index.ok_or(Halt::Malformed)?;
        self.listener.choice(slot, index).map(|()| index)
    }

    fn keys(&mut self, ranked: &Ranked, count: usize) -> Result<(), Halt> {
        let next_key =
            |_| (self.plan).join_key(ranked, self.choices.split_off(..ranked.parts.len())?);
        let keys: Option<Vec<u128>> = (0..count).map(next_key).collect();
        let keys = keys
            .filter(|keys| keys.is_sorted())
            .ok_or(Halt::Malformed)?;
        self.listener.keys(ranked, &keys)
    }

    fn enter(&mut self, index: usize) -> Result<(), Halt> {
        self.listener.enter(index);
        Ok(())
    }

    fn leave(&mut self) {
        self.listener.leave();
    }
}

/// What the samples hold in one slot.
#[derive(Clone, Default)]
pub(crate) struct Seen {
    pub(crate) is_reached: bool,
    /// The indices that came.
    pub(crate) indices: BTreeSet<u128>,
    /// For ranked keys: how many lists held each key.
    pub(crate) keys: BTreeMap<u128, u32>,
}

/// One `Seen` for each slot.
pub(crate) struct Census(pub(crate) Vec<Seen>);

impl Listener for Census {
    fn choice(&mut self, slot: usize, index: u128) -> Result<(), Halt> {
        self.0[slot].is_reached = true;
        self.0[slot].indices.insert(index);
        Ok(())
    }

    fn keys(&mut self, ranked: &Ranked, keys: &[u128]) -> Result<(), Halt> {
        let seen = &mut self.0[ranked.slot];
        seen.is_reached |= !keys.is_empty();
        for copies in keys.chunk_by(u128::eq) {
            *seen.keys.entry(copies[0]).or_default() += 1;
        }
        Ok(())
    }
}
