//! From samples to the lines of a model. None of this is part of the format: the lines are.
//!
//! The functions here are `#[inline]` so that only a game that calls them compiles them.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::cmp::Reverse;
use core::convert::Infallible;

use super::bind::{Role, each_line};
use super::disguise::is_wide;
use super::line::{Candidate, Line, Odds, Weights};
use crate::Error;
use crate::engine::plan::{Halt, Meaning, Plan, Ranked, Visitor};
use crate::error::mismatch;

/// A line lists no more values or keys than this, so that the file stays small.
const MAX_LISTED: usize = 1024;

/// The weights of a line sum to about this at most, which is finer than a code's length can show.
const MAX_WEIGHT: u128 = 1 << 16;

/// The weight of one sample, before any scaling down.
const UNIT: u128 = 32;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Method {
    Around,
    Fit,
}

/// What one slot has held.
#[derive(Clone, Default)]
struct Seen {
    /// How often each value came. For keys: how many lists held each copy of each key.
    counts: BTreeMap<(u128, usize), u128>,
    /// The values in order. For keys: those of the first list.
    base: Vec<u128>,
    lists: u128,
}

pub(super) struct Tally<'a> {
    plan: &'a Plan,
    method: Method,
    seen: Vec<Seen>,
}

impl<'a> Tally<'a> {
    #[inline]
    pub(super) fn new(plan: &'a Plan, method: Method) -> Self {
        Self {
            seen: alloc::vec![Seen::default(); plan.slots.len()],
            plan,
            method,
        }
    }

    #[inline]
    pub(super) fn add(&mut self, choices: &[u128]) -> Result<(), Error> {
        let mut counter = Counter {
            plan: self.plan,
            choices,
            seen: &mut self.seen,
            keeps_base: self.method == Method::Around,
        };
        match self.plan.walk(&mut counter) {
            Ok(()) if counter.choices.is_empty() => Ok(()),
            _ => Err(mismatch()),
        }
    }

    #[inline]
    pub(super) fn lines(&self) -> Vec<Line> {
        let mut lines = Vec::new();
        let Ok(()) = each_line::<Infallible>(&self.plan.steps, &mut |slot, role| {
            let line = self.line(slot, role);
            let cases = line.cases.clone();
            lines.push(line);
            Ok(cases)
        });
        lines
    }

    #[inline]
    fn line(&self, slot: usize, role: Role<'_>) -> Line {
        let (seen, slot) = (&self.seen[slot], &self.plan.slots[slot]);
        let arms = if let Role::Branch(arms) = role {
            arms
        } else {
            &[]
        };
        let with_lines = arms
            .iter()
            .filter(|arm| !arm.steps.is_empty())
            .map(|arm| arm.tag);
        let is_certain = slot.last == 0 || matches!(slot.meaning, Meaning::Version);
        let odds = match (self.method, role) {
            _ if is_certain || seen.counts.is_empty() => Odds::Even,
            (Method::Around, Role::Keys(_)) => {
                let candidate = |&key| Candidate { key, weights: None };
                Odds::Keys(seen.base.iter().map(candidate).collect())
            }
            (Method::Around, _) => Odds::Base(seen.base.clone()),
            (Method::Fit, Role::Keys(_)) => Odds::Keys(seen.candidates()),
            // A wide number that came once is made up, so listing it would gain nothing.
            (Method::Fit, _) => match seen.weights(slot.last, 1 + u128::from(is_wide(slot))) {
                weights if weights.values.is_empty() => Odds::Even,
                weights => Odds::Weights(weights),
            },
        };
        Line {
            label: Line::label_for(&slot.label),
            last: slot.last,
            cases: with_lines
                .filter(|&tag| seen.counts.contains_key(&(tag, 0)))
                .collect(),
            odds,
        }
    }
}

impl Seen {
    /// The most frequent entries, in the order of their values.
    #[inline]
    fn most_frequent(&self) -> Vec<((u128, usize), u128)> {
        let mut entries: Vec<_> = self
            .counts
            .iter()
            .map(|(&at, &count)| (at, count))
            .collect();
        entries.sort_by_key(|&(_, count)| Reverse(count));
        entries.truncate(MAX_LISTED);
        entries.sort_unstable();
        entries
    }

    /// Absolute discounting: each value gives up part of one sample to be shared evenly by all,
    /// and a larger part where many values were seen only once. Only values that came `fewest`
    /// times or more are listed.
    #[inline]
    fn weights(&self, last: u128, fewest: u128) -> Weights {
        let seen = |times| {
            self.counts
                .values()
                .filter(|&&count| count == times)
                .count() as u128
        };
        let discount = UNIT * (seen(1) + 1) / (seen(1) + 2 * seen(2) + 2);
        let mut listed = self.most_frequent();
        listed.retain(|&(_, count)| count >= fewest);
        let total = UNIT * self.counts.values().sum::<u128>() + UNIT / 2;
        let own = listed.iter().map(|(_, count)| UNIT * count - discount);
        let shared = total - own.clone().sum::<u128>();
        let mut weights: Vec<_> = own
            .map(|own| own + shared / last.saturating_add(1))
            .collect();
        if listed.len() as u128 <= last {
            weights.push(total - weights.iter().sum::<u128>());
        }
        let ends = weights.iter().scan(0, |end, &weight| {
            *end += scaled(weight, total);
            Some(*end)
        });
        Weights {
            ends: ends.collect(),
            values: listed.iter().map(|&((value, _), _)| value).collect(),
        }
    }

    /// Asking for a key costs every list that lacks it, so one that was seen once is not asked for.
    #[inline]
    fn candidates(&self) -> Vec<Candidate> {
        let candidate = |((key, copy), held): ((u128, usize), u128)| {
            let asked = copy
                .checked_sub(1)
                .map_or(self.lists, |fewer| self.counts[&(key, fewer)]);
            let weights = [held, asked - held].map(|count| scaled(2 * count + 1, 2 * asked + 2));
            Candidate {
                key,
                weights: Some(weights),
            }
        };
        let repeated = self
            .most_frequent()
            .into_iter()
            .filter(|&(_, held)| held > 1);
        repeated.map(candidate).collect()
    }
}

#[inline]
fn scaled(weight: u128, total: u128) -> u64 {
    (weight * total.min(MAX_WEIGHT) / total).max(1) as u64
}

struct Counter<'a> {
    plan: &'a Plan,
    choices: &'a [u128],
    seen: &'a mut [Seen],
    keeps_base: bool,
}

impl Visitor for Counter<'_> {
    #[inline]
    fn choice(&mut self, slot: usize) -> Result<u128, Halt> {
        let index = self.choices.split_off_first().copied();
        let index = index
            .filter(|&index| index <= self.plan.slots[slot].last)
            .ok_or_else(mismatch)?;
        *self.seen[slot].counts.entry((index, 0)).or_default() += 1;
        if self.keeps_base {
            self.seen[slot].base.push(index);
        }
        Ok(index)
    }

    #[inline]
    fn keys(&mut self, ranked: &Ranked, count: usize) -> Result<(), Halt> {
        let next_key = |_| {
            self.plan
                .join_key(ranked, self.choices.split_off(..ranked.parts.len())?)
        };
        let keys: Option<Vec<u128>> = (0..count).map(next_key).collect();
        let keys = keys.filter(|keys| keys.is_sorted()).ok_or_else(mismatch)?;
        let seen = &mut self.seen[ranked.slot];
        for (copy, &key) in keys
            .chunk_by(u128::eq)
            .flat_map(|same| same.iter().enumerate())
        {
            *seen.counts.entry((key, copy)).or_default() += 1;
        }
        seen.lists += u128::from(count > 0);
        if seen.base.is_empty() {
            seen.base = keys;
        }
        Ok(())
    }
}
