//! Changing the numbers and text of a value, so that it still has the same shape.

use alloc::vec::Vec;

use crate::Error;
use crate::engine::plan::{Keys, Length, Meaning, Plan, Step};
use crate::error::mismatch;

/// Is given a slot and its choices, and may change them: one choice, or all bytes of a `String`.
pub(super) type Change<'a> = dyn FnMut(usize, &mut [u128]) + 'a;

/// The `choices` of one value of `plan` after `change` has seen each leaf. Keys that changed are
/// put in order again, and a set or map drops those that have become equal.
#[inline]
pub(super) fn rewrite(
    plan: &Plan,
    choices: &[u128],
    change: &mut Change<'_>,
) -> Result<Vec<u128>, Error> {
    let mut rewriter = Rewriter {
        plan,
        choices,
        change,
    };
    let mut out = Vec::with_capacity(choices.len());
    match rewriter.steps(&plan.steps, &mut out) {
        Some(()) if rewriter.choices.is_empty() => Ok(out),
        _ => Err(mismatch()),
    }
}

/// Its methods give `None` if the choices do not fit the plan.
struct Rewriter<'a, 'b> {
    plan: &'a Plan,
    choices: &'a [u128],
    change: &'a mut Change<'b>,
}

impl Rewriter<'_, '_> {
    #[inline]
    fn copy(&mut self, slot: usize, out: &mut Vec<u128>) -> Option<u128> {
        let index = *self.choices.split_off_first()?;
        out.push(index);
        (index <= self.plan.slots[slot].last).then_some(index)
    }

    #[inline]
    fn leaf(&mut self, slot: usize, count: usize, out: &mut Vec<u128>) -> Option<()> {
        let start = out.len();
        (0..count).try_for_each(|_| self.copy(slot, out).map(drop))?;
        (self.change)(slot, &mut out[start..]);
        Some(())
    }

    #[inline]
    fn steps(&mut self, steps: &[Step], out: &mut Vec<u128>) -> Option<()> {
        steps.iter().try_for_each(|step| match step {
            Step::Leaf(slot) => self.leaf(*slot, 1, out),
            Step::Branch { slot, arms } => {
                let tag = self.copy(*slot, out)?;
                self.steps(self.plan.after(*slot, arms, tag)?, out)
            }
            Step::List {
                length,
                keys,
                values,
            } => self.list(*length, keys, values, out),
        })
    }

    #[inline]
    fn list(
        &mut self,
        length: Length,
        keys: &Keys,
        values: &[Step],
        out: &mut Vec<u128>,
    ) -> Option<()> {
        let count = match length {
            Length::Fixed(count) => count,
            Length::Stored(slot) => self.copy(slot, out)? as usize,
        };
        match (keys, values) {
            (_, &[Step::Leaf(slot)])
                if matches!(self.plan.slots[slot].meaning, Meaning::TextByte) =>
            {
                self.leaf(slot, count, out)
            }
            (Keys::InTurn(keys), _) if keys.is_empty() => {
                (0..count).try_for_each(|_| self.steps(values, out))
            }
            _ => self.entries(count, keys, values, out),
        }
    }

    /// The keys and then the values of a sorted collection, whose length was the last choice.
    #[inline]
    fn entries(
        &mut self,
        count: usize,
        keys: &Keys,
        values: &[Step],
        out: &mut Vec<u128>,
    ) -> Option<()> {
        let mut entries = Vec::new();
        for _ in 0..count {
            let mut key = Vec::new();
            match keys {
                Keys::InTurn(steps) => self.steps(steps, &mut key)?,
                Keys::Ranked(ranked) => {
                    (ranked.parts.iter()).try_for_each(|&part| self.leaf(part, 1, &mut key))?;
                }
            }
            entries.push((key, Vec::new()));
        }
        (entries.iter_mut()).try_for_each(|(_, value)| self.steps(values, value))?;
        entries.sort_by(|a, b| a.0.cmp(&b.0));
        if matches!(keys, Keys::Ranked(ranked) if !ranked.repeats) {
            entries.dedup_by(|a, b| a.0 == b.0);
            *out.last_mut()? = entries.len() as u128;
        }
        out.extend(entries.iter().flat_map(|(key, _)| key));
        out.extend(entries.iter().flat_map(|(_, value)| value));
        Some(())
    }
}
