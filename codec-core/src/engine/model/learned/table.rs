//! Tables: which values came under the same context, in the stored samples or in this code.

use alloc::collections::VecDeque;
use alloc::vec::Vec;

use super::MAX_SAMPLES;
use super::formula::Formula;
use super::program::Spot;

/// The mass of one entry of a table.
pub(super) const UNIT: u32 = 16;
/// Room for the `Recent` entries of a typical code, so that they are allocated once.
const USUAL_ENTRIES: usize = 64;
/// The bits of a sample's number, and of a value less its base.
const SAMPLE_BITS: u32 = MAX_SAMPLES.ilog2();
const OFFSET_BITS: u32 = 27;
/// The top bits of a context for which a sorting key has no room. Its bucket supplies them.
const MIN_BUCKET_BITS: u32 = u32::BITS + OFFSET_BITS + SAMPLE_BITS - u64::BITS;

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

impl Lookup {
    pub(super) fn formula(&self) -> Option<&Formula> {
        match self {
            Self::Counts(formula, _) | Self::Recent { formula, .. } => Some(formula),
            Self::Votes { .. } => None,
        }
    }
}

/// One value that a table has seen: its context, and the value less the base.
type Entry = (u32, i32);

/// A number that sorts entries by context, and then by offset.
#[inline]
fn order((context, offset): Entry) -> u64 {
    u64::from(context) << OFFSET_BITS | (offset + (1 << (OFFSET_BITS - 1))) as u64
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
///
/// A context is a hash, so its top bits name a bucket that few others share. Each bucket is sorted,
/// which keeps the table quick even if a model puts all its contexts in one.
#[derive(Debug, Default)]
pub(super) struct Counts {
    /// The entries and their samples, until `index` sorts them into the other fields.
    pending: Vec<(Entry, u16)>,
    /// A context is shifted right by this to give its bucket.
    shift: u32,
    /// Where each bucket starts in `groups`, and last where they end.
    buckets: Vec<u32>,
    groups: Vec<Group>,
    offsets: Vec<i32>,
    sums: Vec<u32>,
    /// The sample of each entry.
    owners: Vec<u16>,
}

/// One context, with its part of `Counts::offsets`.
#[derive(Clone, Copy, Debug, Default)]
struct Group {
    context: u32,
    start: u32,
    end: u32,
    mode: u32,
}

impl Counts {
    #[inline]
    pub(super) fn add(&mut self, spot: Spot, value: i32, sample: usize) {
        self.pending
            .push(((spot.context, value - spot.base), sample as u16));
    }

    /// Prepares the entries for `find`, once all are there.
    pub(super) fn index(&mut self) {
        let entries = core::mem::take(&mut self.pending);
        self.sums.push(0);
        let Some(bits) = entries.len().checked_ilog2() else {
            return;
        };
        let bits = bits.saturating_sub(3).max(MIN_BUCKET_BITS);
        self.shift = u32::BITS - bits;
        let bucket_of = |context: u32| (context >> self.shift) as usize;
        let mut starts = alloc::vec![0; (1 << bits) + 1];
        for &((context, _), _) in &entries {
            starts[bucket_of(context)] += 1;
        }
        for bucket in 1..starts.len() {
            starts[bucket] += starts[bucket - 1];
        }
        let mut keys = alloc::vec![0; entries.len()];
        for (entry, sample) in entries {
            let start = &mut starts[bucket_of(entry.0)];
            *start -= 1;
            keys[*start] = order(entry) << SAMPLE_BITS | u64::from(sample);
        }
        self.buckets.push(0);
        for (bucket, ends) in (0..).zip(starts.windows(2)) {
            let keys = &mut keys[ends[0]..ends[1]];
            keys.sort_unstable_by_key(|key| key >> SAMPLE_BITS);
            self.add_bucket(bucket << self.shift, keys, ends[0]);
        }
        let sample = |key: &u64| (key % MAX_SAMPLES as u64) as u16;
        self.owners = keys.iter().map(sample).collect();
    }

    /// Adds the sorted `keys` of the contexts that start with the bits of `top`.
    fn add_bucket(&mut self, top: u32, keys: &[u64], mut entries_before: usize) {
        let context = |key: &u64| (key >> (OFFSET_BITS + SAMPLE_BITS)) as u32;
        for group in keys.chunk_by(|a, b| context(a) == context(b)) {
            let start = self.offsets.len();
            for equal in group.chunk_by(|a, b| a >> SAMPLE_BITS == b >> SAMPLE_BITS) {
                let raised = (equal[0] >> SAMPLE_BITS) % (1 << OFFSET_BITS);
                self.offsets.push(raised as i32 - (1 << (OFFSET_BITS - 1)));
                entries_before += equal.len();
                self.sums.push(entries_before as u32 * UNIT);
            }
            self.groups.push(Group {
                context: top | context(&group[0]),
                start: start as u32,
                end: self.offsets.len() as u32,
                mode: mode(&self.sums[start..]) as u32,
            });
        }
        self.buckets.push(self.groups.len() as u32);
    }

    /// How many entries the fullest context has.
    pub(super) fn most_entries(&self) -> usize {
        let mass = |it: &Group| self.sums[it.end as usize] - self.sums[it.start as usize];
        (self.groups.iter().map(mass).max().unwrap_or(0) / UNIT) as usize
    }

    #[inline]
    fn group(&self, context: u32) -> Option<Group> {
        let ends = self.buckets.get((context >> self.shift) as usize..)?;
        let &[start, end] = ends.first_chunk()?;
        let groups = &self.groups[start as usize..end as usize];
        let found = groups.binary_search_by_key(&context, |group| group.context);
        found.ok().map(|at| groups[at])
    }

    /// The histogram of `context`, and the sample of each of its entries.
    #[inline]
    pub(super) fn find(&self, context: u32) -> (Histogram<'_>, &[u16]) {
        let group = self.group(context).unwrap_or_default();
        let (start, end) = (group.start as usize, group.end as usize);
        let histogram = Histogram {
            offsets: &self.offsets[start..end],
            sums: &self.sums[start..=end],
            mode: group.mode as usize,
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
        if self.in_turn.is_empty() {
            self.in_turn.reserve(keep.min(USUAL_ENTRIES));
            self.sorted.reserve(keep.min(USUAL_ENTRIES));
        }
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
