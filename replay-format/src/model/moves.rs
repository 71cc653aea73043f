//! Remembers an axis's recent moves. Those made in like circumstances vote on where it goes next.

use std::collections::VecDeque;

use super::column::{Column, Neighbour};
use super::math::{BIT, fade, wide_log};
use super::memory::{Memory, find_nearest, gap, set_bits};
use super::trend::Span;

/// A unit of difference between circumstances, as a distance of which each [`BIT`] halves a vote.
const UNIT: i32 = BIT / 8;
/// Moves that are this many units further away than the nearest have no vote.
const MAX_LAG: u8 = 48;
/// At most 64, so that a set of voters is one word.
const MAX_VOTERS: usize = 64;
/// The share of the nearest move's distance that every vote is spared, in 16ths.
const SPARED: i32 = 11;
/// How much faster a vote for a step fades than one for a value, in 16ths.
const STEP_SHARPNESS: i32 = 24;

// What a doubling of each measure counts for, in quarter units.
const VALUE: i32 = 16;
const STEP: i32 = 24;
const STEP_BEFORE: i32 = 7;
const AGE: i32 = 54;
const LEFT_SIZE: i32 = 9;
const LEFT_SPEED: i32 = 13;
const RIGHT_SIZE: i32 = 16;
const RIGHT_SPEED: i32 = 13;
/// The units from rest to the peak value.
const REACH: i128 = 32;
/// The units between the two sides of rest.
const SIDE: i32 = 4;
/// The units for each of four bits of a hash of the row's signs.
const SIGNS: i32 = 3;
/// Older values count as this old.
const MAX_AGE: u64 = 16;
const MEASURES: usize = 14;

/// Measures of the moment before a move.
#[derive(Clone, Copy)]
pub(super) struct Circumstances([u8; MEASURES]);

impl Circumstances {
    pub(super) fn new(column: &Column, left: Neighbour, right: Neighbour, signs: u64) -> Self {
        let motion = column.motion;
        let side = motion.side();
        let scaled = |x: i128, weight: i32| {
            x.signum() as i32 * (wide_log(1 + 3 * x.abs()) * weight / (4 * BIT))
        };
        let sign_bit = |bit: u32| (signs >> bit & 1) as i32 * SIGNS;
        let measures = [
            scaled(motion.value.abs(), VALUE),
            scaled(motion.step * side, STEP),
            scaled(motion.step_before * side, STEP_BEFORE),
            scaled(column.hazard.age.min(MAX_AGE).into(), AGE),
            scaled(left.size, LEFT_SIZE),
            scaled(left.speed, LEFT_SPEED),
            scaled(right.size, RIGHT_SIZE),
            scaled(right.speed, RIGHT_SPEED),
            (motion.value.abs() * REACH / motion.peak.max(1)) as i32,
            i32::from(side < 0) * SIDE,
            sign_bit(60),
            sign_bit(61),
            sign_bit(62),
            sign_bit(63),
        ];
        Self(measures.map(|measure| (measure.clamp(-128, 127) + 128) as u8))
    }
}

/// A move, mirrored if need be so that it starts on the positive side.
#[derive(Clone, Copy)]
pub(super) struct Move {
    pub(super) from: i128,
    pub(super) to: i128,
}

pub(super) struct Moves {
    circumstances: Memory<MEASURES>,
    moves: VecDeque<Move>,
}

#[derive(Default)]
struct List {
    /// Values and their weights.
    votes: Vec<(i128, u32)>,
    /// A bit for each vote: whether it has been right so far, and whether it was last inside.
    standing: u64,
    inside: u64,
}

/// Votes for an axis's next value. One serves every axis in turn.
#[derive(Default)]
pub(super) struct Ballots {
    /// From the values that past moves went to, then from the steps that they made.
    lists: [List; 2],
    distances: Vec<u8>,
    voters: Vec<usize>,
}

impl Moves {
    pub(super) fn new(capacity: usize) -> Self {
        Self {
            circumstances: Memory::new(capacity),
            moves: VecDeque::new(),
        }
    }

    /// Fills `ballots` with votes on a move `from` one value to another in `all`.
    pub(super) fn poll(&self, now: Circumstances, from: i128, all: Span, ballots: &mut Ballots) {
        let Ballots {
            lists: [by_value, by_step],
            distances,
            voters,
        } = ballots;
        distances.clear();
        distances.resize(self.moves.len(), 0);
        for (track, now) in self.circumstances.tracks.iter().zip(now.0) {
            for (distance, &then) in distances.iter_mut().zip(track) {
                *distance = distance.saturating_add(gap(then, now));
            }
        }
        let nearest = distances
            .iter()
            .fold(u8::MAX, |nearest, &distance| nearest.min(distance));
        find_nearest(
            distances,
            nearest.saturating_add(MAX_LAG),
            MAX_VOTERS,
            voters,
        );

        by_value.clear();
        by_step.clear();
        let spared = i32::from(nearest) * UNIT * SPARED / 16;
        for &index in voters.iter() {
            let past = self.moves[index];
            let distance = i32::from(distances[index]) * UNIT - spared;
            by_value.add(
                past.to,
                fade(distance),
                past.to != from && all.contains(past.to),
            );
            let stepped = all.nearest(from + past.to - past.from);
            by_step.add(
                stepped,
                fade(distance * STEP_SHARPNESS / 16),
                stepped != from,
            );
        }
    }

    pub(super) fn remember(&mut self, circumstances: Circumstances, made: Move) {
        if self.circumstances.push(circumstances.0) {
            self.moves.pop_front();
        }
        self.moves.push_back(made);
    }
}

impl Ballots {
    pub(super) fn is_empty(&self) -> bool {
        self.lists.iter().all(|list| list.standing == 0)
    }

    /// For each list, the standing votes outside and inside `span`.
    pub(super) fn count(&mut self, span: Span) -> [[u64; 2]; 2] {
        [self.lists[0].count(span), self.lists[1].count(span)]
    }

    /// Keeps the votes that were right about whether the value is `inside` the span last counted.
    pub(super) fn settle(&mut self, inside: bool) {
        for list in &mut self.lists {
            list.standing &= if inside { list.inside } else { !list.inside };
        }
    }
}

impl List {
    fn clear(&mut self) {
        self.votes.clear();
        self.standing = 0;
    }

    #[inline]
    fn add(&mut self, value: i128, weight: u32, valid: bool) {
        self.standing |= u64::from(valid) << self.votes.len();
        self.votes.push((value, weight));
    }

    #[inline]
    fn count(&mut self, span: Span) -> [u64; 2] {
        let (mut all, mut yes, mut inside) = (0, 0, 0);
        for index in set_bits(self.standing) {
            let (value, weight) = self.votes[index];
            let contained = u64::from(span.contains(value));
            all += u64::from(weight);
            yes += u64::from(weight) * contained;
            inside |= contained << index;
        }
        self.inside = inside;
        [all - yes, yes]
    }
}
