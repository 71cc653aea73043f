//! How the choices of a value become the values of columns.

use alloc::vec::Vec;

use super::MAX_VALUE;
use crate::choice::Choice;
use crate::engine::plan::{Halt, Plan, Ranked};

const DIGIT_BITS: u32 = MAX_VALUE.count_ones();

/// How many columns a choice from 0 to `last` takes.
pub fn width(last: u128) -> usize {
    Choice::up_to(last).bits().div_ceil(DIGIT_BITS).max(1) as usize
}

/// How many columns one ranked key takes when it is coded in turn.
pub fn key_width(plan: &Plan, ranked: &Ranked) -> usize {
    ranked
        .parts
        .iter()
        .map(|&part| width(plan.slots[part].last))
        .sum()
}

/// Takes the values of columns. A coder predicts them, and the learner takes them down.
pub trait Columns {
    /// The next value of `column`, from 0 to `last`. It is `known` unless it is being decoded.
    fn value(&mut self, column: usize, last: i32, known: i32) -> Result<i32, Halt>;

    /// A choice from 0 to `last`, as digits in the columns from `first` on, the highest first.
    fn digits(&mut self, first: usize, last: u128, known: u128) -> Result<u128, Halt> {
        let (mut index, width) = (0, width(last));
        for place in 0..width {
            let shift = DIGIT_BITS * (width - 1 - place) as u32;
            let highest = ((last >> shift) - (index << DIGIT_BITS)).min(MAX_VALUE as u128);
            let digit = self.value(
                first + place,
                highest as i32,
                (known >> shift) as i32 & MAX_VALUE,
            )?;
            index = index << DIGIT_BITS | digit as u128;
        }
        Ok(index)
    }

    /// Asks for each of the `listed` keys how many of `count` keys are copies of it, and returns
    /// the copies. `keys` are all the keys in order, unless they are being decoded.
    fn copies(
        &mut self,
        column: usize,
        listed: &[u128],
        repeats: bool,
        count: usize,
        keys: &[u128],
    ) -> Result<Vec<u128>, Halt> {
        let mut taken = Vec::new();
        for &key in listed {
            let last = (count - taken.len()).min(if repeats { MAX_VALUE as usize } else { 1 });
            let known = keys.partition_point(|&other| other <= key)
                - keys.partition_point(|&other| other < key);
            if known > last {
                // No column holds so many copies, so the value has only a dense code.
                return Err(Halt::Exhausted);
            }
            let copies = self.value(column, last as i32, known as i32)?;
            taken.resize(taken.len() + copies as usize, key);
        }
        Ok(taken)
    }

    /// `count` ranked keys, each as the digits of its parts in the columns from `first` on.
    fn keys_in_turn(
        &mut self,
        first: usize,
        plan: &Plan,
        ranked: &Ranked,
        count: usize,
        keys: &[u128],
    ) -> Result<Vec<u128>, Halt> {
        let (mut taken, mut parts) = (Vec::new(), Vec::new());
        for at in 0..count {
            parts.clear();
            plan.split_key(ranked, keys.get(at).copied().unwrap_or(0), &mut parts);
            let mut column = first;
            for (index, &part) in parts.iter_mut().zip(&ranked.parts) {
                *index = self.digits(column, plan.slots[part].last, *index)?;
                column += width(plan.slots[part].last);
            }
            let is_in_order = |key: &u128| {
                taken
                    .last()
                    .is_none_or(|last| last < key || (last == key && ranked.repeats))
            };
            taken.push(
                plan.join_key(ranked, &parts)
                    .filter(is_in_order)
                    .ok_or(Halt::Malformed)?,
            );
        }
        Ok(taken)
    }
}
