//! Remembers recent runs of equal rows. Those whose past resembles the present one's vote on when
//! it will end, and on which columns will end it.

use super::math::{BIT, Prior, bucket, fade, log};
use super::memory::{Memory, find_nearest, gap, set_bits};

/// A run stops being counted at this length.
pub(super) const LONG_RUN: u64 = 256;
const REMEMBERED: usize = 512;
const MAX_VOTERS: usize = 48;
/// Lengths share broad votes in buckets of this detail.
const DETAIL: u32 = 2;
/// The buckets up to that of [`LONG_RUN`].
const BUCKETS: usize = 29;

/// Distances between runs are counted in this, where each [`BIT`] halves a broad vote.
const UNIT: i32 = BIT / 16;
const OTHER_ROW: u8 = 19;
const OTHER_SIGNS: u8 = 25;
const OTHER_CHANGES: u8 = 19;
const OTHER_LENGTH: u8 = 6;
/// The distance between two lengths for each doubling.
const DOUBLING: i32 = 22;
/// What the oldest run inherits, having no run before it.
const UNKNOWN_PAST: u8 = 64;
/// Runs this far away have no vote.
const TOO_FAR: u8 = 160;
/// How much faster a sharp vote fades than a broad one, in 16ths.
const SHARPNESS: i32 = 36;
/// The share of their difference that neighbouring buckets even out in a pass, in 64ths.
const BLUR_PER_BUCKET: i64 = 5;
const MAX_BLUR: i64 = 20;
const BLUR_PASSES: usize = 3;
/// What a prior is worth against broad and against sharp votes.
const STRENGTHS: [u64; 2] = [1_000, 2_000];

/// Hashes that describe the row of a run.
#[derive(Clone, Copy, Default)]
pub(super) struct Look {
    pub(super) row: u64,
    /// The sign of each column.
    pub(super) signs: u64,
    /// Which columns changed to start the run.
    pub(super) changes: u64,
}

impl Look {
    fn bytes(self) -> [u8; 3] {
        [self.row, self.signs, self.changes].map(|hash| (hash >> 56) as u8)
    }
}

/// Votes for false and true: broad ones that many runs share, then sharp ones from close matches.
pub(super) type Votes = [[u64; 2]; 2];

/// How far each sort of vote would move `prior`.
#[inline]
pub(super) fn hints(prior: Prior, [broad, sharp]: Votes) -> [i32; 2] {
    [
        prior.shift(broad, STRENGTHS[0]),
        prior.shift(sharp, STRENGTHS[1]),
    ]
}

/// A set of runs. A run's bit is its number, counted from the first, modulo [`REMEMBERED`].
type RunSet = [u64; REMEMBERED / 64];

pub(super) struct Runs {
    /// Each run's look, its length less one, and the logarithm of its length as a distance.
    memory: Memory<5>,
    /// How unlike the present run each one is, the runs before both included.
    distances: Vec<u8>,
    inherited: Vec<u8>,
    voters: Vec<usize>,
    /// The present run's bit in a [`RunSet`].
    present: usize,
    /// For each column, the runs that ended with a change in it.
    ended_by: Vec<RunSet>,

    broad_by_bucket: [i64; BUCKETS],
    sharp_by_length: [u32; LONG_RUN as usize + 1],
    /// The voters that have been right about every column so far, and each one's votes.
    right_so_far: RunSet,
    column_votes: [[u32; 2]; REMEMBERED],
    /// The broad and sharp votes that have not yet been proved wrong.
    standing: [u64; 2],
}

impl Runs {
    pub(super) fn new(columns: usize) -> Self {
        Self {
            memory: Memory::new(REMEMBERED),
            distances: Vec::new(),
            inherited: Vec::new(),
            voters: Vec::new(),
            present: 0,
            ended_by: vec![RunSet::default(); columns],
            broad_by_bucket: [0; BUCKETS],
            sharp_by_length: [0; LONG_RUN as usize + 1],
            right_so_far: RunSet::default(),
            column_votes: [[0; 2]; REMEMBERED],
            standing: [0; 2],
        }
    }

    /// Votes on whether the run ends at `length`. Ask once for each length, in order.
    #[inline]
    pub(super) fn vote_on_end(&mut self, length: u64) -> Votes {
        let log_width = length.ilog2().saturating_sub(DETAIL);
        let broad = self.broad_by_bucket[bucket(length, DETAIL) as usize] as u64 >> log_width;
        let sharp = u64::from(self.sharp_by_length[length as usize]);
        self.standing = [self.standing[0] - broad, self.standing[1] - sharp];
        [[self.standing[0], broad], [self.standing[1], sharp]]
    }

    /// Weighs the voters on which columns end the run, now that its `length` is known.
    pub(super) fn end(&mut self, length: u64) {
        let [.., log_lengths] = &self.memory.tracks;
        let log_length = log_length(length);
        (self.right_so_far, self.standing) = Default::default();
        for &index in &self.voters {
            let age = self.memory.len() - index;
            let apart = gap(log_lengths[index], log_length);
            let votes = weigh(self.distances[index].saturating_add(apart));
            let bit = (self.present + REMEMBERED - age) % REMEMBERED;
            self.right_so_far[bit / 64] |= 1 << (bit % 64);
            self.column_votes[bit] = votes;
            add(&mut self.standing, votes);
        }
    }

    /// Votes on whether `column` changes.
    #[inline]
    pub(super) fn vote_on_column(&self, column: usize) -> Votes {
        let mut yes = [0; 2];
        for (word, ended_by) in self.ended_by[column].iter().enumerate() {
            for bit in set_bits(ended_by & self.right_so_far[word]) {
                add(&mut yes, self.column_votes[word * 64 + bit]);
            }
        }
        [
            [self.standing[0] - yes[0], yes[0]],
            [self.standing[1] - yes[1], yes[1]],
        ]
    }

    /// Notes whether `column` changed, and dismisses those whose `votes` on it were wrong.
    #[inline]
    pub(super) fn settle_column(&mut self, column: usize, votes: Votes, changed: bool) {
        let ended_by = &mut self.ended_by[column];
        for (right, ended_by) in self.right_so_far.iter_mut().zip(*ended_by) {
            *right &= if changed { ended_by } else { !ended_by };
        }
        self.standing = [
            votes[0][usize::from(changed)],
            votes[1][usize::from(changed)],
        ];
        let (word, bit) = (&mut ended_by[self.present / 64], self.present % 64);
        *word = *word & !(1 << bit) | u64::from(changed) << bit;
    }

    /// Remembers the run that has `ended` after `length` ticks, and polls for the `next`.
    pub(super) fn start(&mut self, ended: Look, length: u64, next: Look) {
        let (extra_ticks, log_length) = ((length - 1) as u8, log_length(length));

        // Each run inherits half the distance between the run before it and the one just ended.
        let [.., lengths, log_lengths] = &self.memory.tracks;
        let before = self.distances.iter().zip(lengths).zip(log_lengths);
        self.inherited.clear();
        self.inherited.push(UNKNOWN_PAST);
        self.inherited
            .extend(before.map(|((distance, &ticks), &log)| {
                let apart =
                    gap(log, log_length).saturating_add(penalty(ticks, extra_ticks, OTHER_LENGTH));
                distance.saturating_add(apart) / 2
            }));

        let [row, signs, changes] = ended.bytes();
        if self
            .memory
            .push([row, signs, changes, extra_ticks, log_length])
        {
            self.inherited.remove(0);
        }
        self.present = (self.present + 1) % REMEMBERED;
        std::mem::swap(&mut self.distances, &mut self.inherited);
        let looks = self.memory.tracks.iter().zip(next.bytes());
        for ((track, now), cost) in looks.zip([OTHER_ROW, OTHER_SIGNS, OTHER_CHANGES]) {
            for (distance, &then) in self.distances.iter_mut().zip(track) {
                *distance = distance.saturating_add(penalty(then, now, cost));
            }
        }
        find_nearest(&self.distances, TOO_FAR, MAX_VOTERS, &mut self.voters);
        self.poll_lengths();
    }

    fn poll_lengths(&mut self) {
        let [.., lengths, _] = &self.memory.tracks;
        self.broad_by_bucket.fill(0);
        self.sharp_by_length.fill(0);
        self.standing = [0; 2];
        for &index in &self.voters {
            let [broad, sharp] = weigh(self.distances[index]);
            let length = u64::from(lengths[index]) + 1;
            self.broad_by_bucket[bucket(length, DETAIL) as usize] += i64::from(broad);
            self.sharp_by_length[length as usize] += sharp;
            add(&mut self.standing, [broad, sharp]);
        }
        for _ in 0..BLUR_PASSES {
            let before = self.broad_by_bucket;
            for i in 1..BUCKETS - 1 {
                let share = MAX_BLUR.min(BLUR_PER_BUCKET * i as i64);
                let flow = (before[i] - before[i + 1]) * share / 64;
                self.broad_by_bucket[i] -= flow;
                self.broad_by_bucket[i + 1] += flow;
            }
        }
    }
}

fn log_length(length: u64) -> u8 {
    (log(length + 1) * DOUBLING / BIT) as u8
}

#[inline]
fn penalty(then: u8, now: u8, cost: u8) -> u8 {
    if then == now { 0 } else { cost }
}

/// A run's broad and sharp vote.
#[inline]
fn weigh(distance: u8) -> [u32; 2] {
    let distance = i32::from(distance) * UNIT;
    [fade(distance), fade(distance * SHARPNESS / 16)]
}

#[inline]
fn add(totals: &mut [u64; 2], votes: [u32; 2]) {
    *totals = [
        totals[0] + u64::from(votes[0]),
        totals[1] + u64::from(votes[1]),
    ];
}
