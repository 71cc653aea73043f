//! A quick bound on what a model gains, to spare the exact work on values that it cannot shorten.
//!
//! It only knows types that are one run of choices around a base. It errs towards doing the work,
//! so it never changes a code.

use alloc::vec::Vec;

use super::line::Odds;
use crate::choice::Choice;
use crate::engine::nat::Nat;
use crate::engine::plan::Plan;

/// Amounts are in 64ths of a bit.
const BIT: usize = 64;

/// log2(1 + 1/n) is below this divided by n.
const LOG2_E: usize = 93;

/// Larger types are rare, and their table would be slow to make.
const MAX_SLOTS: usize = 1024;

#[derive(Debug)]
pub(super) struct GainBound {
    /// For each slot: its base, and the most that is saved if it is the same, and if it changed.
    slots: Vec<(u128, [usize; 2])>,
    /// The least that all change flags cost, by how many of them say "changed".
    flags: Vec<usize>,
}

impl GainBound {
    pub(super) fn new(plan: &Plan, odds: &[Odds]) -> Option<Self> {
        if !plan.is_one_run() || odds.len() > MAX_SLOTS {
            return None;
        }
        let slots = plan.slots.iter().zip(odds).map(|(slot, odds)| match odds {
            Odds::Base(base) if slot.last > 0 => {
                let same = Choice::up_to(slot.last).bits() as usize * BIT;
                let changed = (LOG2_E as u128).div_ceil(slot.last) as usize;
                Some((*base.first()?, [same, changed]))
            }
            _ => None,
        });
        let slots: Vec<_> = slots.collect::<Option<_>>()?;
        // n flags with k changed have one chance in (n + 1) × C(n, k), in whatever order.
        let count = slots.len() as u64;
        let mut chances = Nat::from(u128::from(count + 1));
        let mut flags = alloc::vec![(chances.bits() - 1) * BIT];
        for changed in 1..=count {
            chances.scale(count - changed + 1, 0);
            chances.divide_small(changed);
            flags.push((chances.bits() - 1) * BIT);
        }
        Some(Self { slots, flags })
    }

    /// Whether `choices` are surely no likelier under the model than they are dense.
    pub(super) fn rules_out(&self, choices: &[u128]) -> bool {
        let (mut saved, mut changed) = (0, 0);
        for ((base, savings), choice) in self.slots.iter().zip(choices) {
            let is_changed = usize::from(choice != base);
            saved += savings[is_changed];
            changed += is_changed;
        }
        saved <= self.flags[changed]
    }
}
