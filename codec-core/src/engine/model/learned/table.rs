//! Tables: which values came under the same context, in the stored samples or in this code.

use alloc::collections::VecDeque;
use alloc::vec::Vec;
use core::ops::Range;

use super::formula::{Formula, History, Stack};

/// The mass of one entry of a table.
pub(super) const UNIT: u32 = 16;
/// A base is held within this, so that a value less its base fits 32 bits with room to spare.
const MAX_BASE: i32 = 1 << 25;

#[derive(Debug)]
pub(super) struct Table {
    /// How much the table's favourite value counts when the guesses are put in order.
    pub(super) say: u32,
    pub(super) source: Lookup,
}

#[derive(Debug)]
pub(super) enum Lookup {
    /// The stored samples, all with the same weight.
    Counts(Formula, Counts),
    /// The last `keep` values of the column in this code.
    Recent { formula: Formula, keep: usize },
    /// The entries that the table before it found, weighted by how like this code each sample is.
    Votes {
        likeness: usize,
        gain: u32,
        reach: i32,
    },
}

/// Where a table looks: the first number of its formula, and a hash of the others.
#[derive(Clone, Copy, Default)]
pub(super) struct Spot {
    pub(super) base: i32,
    pub(super) context: u32,
}

/// One value that a table has seen: its context, and the value less the base.
type Entry = (u32, i32);

impl Spot {
    #[inline]
    pub(super) fn of(formula: &Formula, history: &History, stack: &mut Stack) -> Self {
        let numbers = formula.run(history, stack);
        let mix = |hash: u32, &number: &i32| {
            (hash ^ number as u32)
                .wrapping_mul(0x9E37_79B1)
                .rotate_left(15)
        };
        Self {
            base: numbers[0].clamp(-MAX_BASE, MAX_BASE),
            context: numbers[1..].iter().fold(1, mix),
        }
    }
}

/// The entries of one context, with equal ones counted together.
#[derive(Clone, Copy)]
pub(super) struct Histogram<'a> {
    /// Each value less the base, rising.
    pub(super) offsets: &'a [i32],
    /// The mass before each offset, and last that after all. Only differences have a meaning.
    pub(super) sums: &'a [u32],
    /// The index of the offset with the most mass, and of two such the lower.
    pub(super) mode: usize,
}

impl Histogram<'_> {
    pub(super) const EMPTY: Self = Self {
        offsets: &[],
        sums: &[0],
        mode: 0,
    };
}

#[inline]
pub(super) fn mode(sums: &[u32]) -> usize {
    let masses = sums
        .iter()
        .zip(&sums[1..])
        .map(|(before, after)| after - before);
    let most = masses.clone().max();
    masses
        .into_iter()
        .position(|mass| Some(mass) == most)
        .unwrap_or(0)
}

/// The entries of the stored samples.
#[derive(Debug, Default)]
pub(super) struct Counts {
    /// The entries and their samples, until `index` sorts them into the other fields.
    pending: Vec<(Entry, u16)>,
    /// Each context, rising.
    contexts: Vec<u32>,
    /// For each context: its part of `offsets`, and its mode.
    groups: Vec<(Range<u32>, u32)>,
    offsets: Vec<i32>,
    sums: Vec<u32>,
    /// The sample of each entry.
    owners: Vec<u16>,
}

impl Counts {
    pub(super) fn add(&mut self, spot: Spot, value: i32, sample: usize) {
        self.pending
            .push(((spot.context, value - spot.base), sample as u16));
    }

    /// Prepares the entries for `find`, once all are there.
    pub(super) fn index(&mut self) {
        let mut entries = core::mem::take(&mut self.pending);
        entries.sort_unstable_by_key(|&((context, offset), _)| {
            (i64::from(context) << 30) + i64::from(offset)
        });
        self.sums.push(0);
        for group in entries.chunk_by(|a, b| a.0.0 == b.0.0) {
            let start = self.offsets.len();
            for equal in group.chunk_by(|a, b| a.0 == b.0) {
                self.offsets.push(equal[0].0.1);
                self.owners.extend(equal.iter().map(|&(_, sample)| sample));
                self.sums.push(self.owners.len() as u32 * UNIT);
            }
            self.contexts.push(group[0].0.0);
            let mode = mode(&self.sums[start..]) as u32;
            self.groups
                .push((start as u32..self.offsets.len() as u32, mode));
        }
    }

    /// How many entries the fullest context has.
    pub(super) fn most_entries(&self) -> usize {
        let mass =
            |part: &Range<u32>| self.sums[part.end as usize] - self.sums[part.start as usize];
        let most = self.groups.iter().map(|(part, _)| mass(part)).max();
        (most.unwrap_or(0) / UNIT) as usize
    }

    /// The histogram of `context`, and the sample of each of its entries.
    #[inline]
    pub(super) fn find(&self, context: u32) -> (Histogram<'_>, &[u16]) {
        let found = self.contexts.binary_search(&context);
        let (part, mode) = found.map(|at| self.groups[at].clone()).unwrap_or_default();
        let (start, end) = (part.start as usize, part.end as usize);
        let histogram = Histogram {
            offsets: &self.offsets[start..end],
            sums: &self.sums[start..=end],
            mode: mode as usize,
        };
        let owners = (self.sums[start] / UNIT) as usize..(self.sums[end] / UNIT) as usize;
        (histogram, &self.owners[owners])
    }
}

/// The entries of a column's last values in this code.
#[derive(Clone, Default)]
pub(super) struct Recent {
    /// Oldest first.
    in_turn: VecDeque<Entry>,
    /// Each different entry, rising, with its mass.
    sorted: Vec<(Entry, u32)>,
}

impl Recent {
    pub(super) fn add(&mut self, spot: Spot, value: i32, keep: usize) {
        let entry = (spot.context, value - spot.base);
        self.in_turn.push_back(entry);
        match self.position(entry) {
            Ok(at) => self.sorted[at].1 += UNIT,
            Err(at) => self.sorted.insert(at, (entry, UNIT)),
        }
        if self.in_turn.len() > keep
            && let Some(Ok(at)) = self.in_turn.pop_front().map(|oldest| self.position(oldest))
        {
            self.sorted[at].1 -= UNIT;
            if self.sorted[at].1 == 0 {
                self.sorted.remove(at);
            }
        }
    }

    fn position(&self, entry: Entry) -> Result<usize, usize> {
        let order = |(context, offset): Entry| (i64::from(context) << 30) + i64::from(offset);
        self.sorted
            .binary_search_by_key(&order(entry), |&(other, _)| order(other))
    }

    /// Writes the `offsets` and `sums` of the histogram of `context`.
    #[inline]
    pub(super) fn find(&self, context: u32, offsets: &mut Vec<i32>, sums: &mut Vec<u32>) {
        let start = self
            .sorted
            .partition_point(|&((other, _), _)| other < context);
        let mut sum = 0;
        offsets.clear();
        sums.clear();
        sums.push(0);
        for &((_, offset), mass) in self.sorted[start..]
            .iter()
            .take_while(|entry| entry.0.0 == context)
        {
            sum += mass;
            offsets.push(offset);
            sums.push(sum);
        }
    }
}
