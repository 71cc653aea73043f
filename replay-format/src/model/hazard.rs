//! How likely a column is to change, judged only by how long it has held its value.

use super::math::bucket;

/// Certainty as a chance of change.
pub(super) const CERTAIN: u64 = 1 << 28;
/// Ages stop counting here.
const MAX_AGE: u64 = (1 << 16) - 1;
/// One for each bucket of age, and an empty one at each end.
const BUCKETS: usize = 33;
/// Counts fade once they pass these.
const MAX_CHANGES: u32 = 96;
const MAX_TICKS: u32 = 1 << 20;
/// Each level starts as if it had seen these 16ths of a change in these ticks.
const FIRST_AT_REST: [u64; 2] = [5, 20];
const FIRST_IN_USE: [u64; 2] = [26, 7];
/// The weight of the buckets on either side, in 16ths, for the two youngest ages and the others.
const NEIGHBOURS: [u64; 2] = [3, 10];
/// What the rate over all ages is worth against one bucket, in 16ths of a change.
const STRENGTH: u64 = 7;

/// Values that tend to last alike.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Level {
    #[default]
    Rest,
    /// As far from rest as the column has ever been.
    Peak,
    Between,
}

#[derive(Clone, Copy, Default)]
struct Rate {
    changes: u32,
    ticks: u32,
}

impl Rate {
    #[inline]
    fn count(&mut self, changed: bool) {
        self.ticks += 1;
        self.changes += u32::from(changed);
        if self.changes > MAX_CHANGES || self.ticks > MAX_TICKS {
            self.changes -= self.changes / 4;
            self.ticks -= self.ticks / 4;
        }
    }
}

/// One column's record of how long its values last.
pub(super) struct Hazard {
    /// The chance of a change in the coming tick, strictly between 0 and [`CERTAIN`].
    pub(super) chance: u64,
    /// How many ticks the value has been held: 1 just after a change.
    pub(super) age: u64,
    level: Level,
    bucket: usize,
    by_level: [Rate; 3],
    by_age: [[Rate; BUCKETS]; 3],
}

impl Hazard {
    pub(super) fn new() -> Self {
        let mut hazard = Self {
            chance: 0,
            age: 1,
            level: Level::Rest,
            bucket: 1,
            by_level: Default::default(),
            by_age: [[Rate::default(); BUCKETS]; 3],
        };
        hazard.estimate();
        hazard
    }

    /// Counts a tick without a change.
    #[inline]
    pub(super) fn hold(&mut self) {
        self.count(false);
        self.age = MAX_AGE.min(self.age + 1);
        if bucket(self.age, 1) as usize != self.bucket {
            self.bucket += 1;
            self.estimate();
        }
    }

    /// Counts a tick in which the column took a value at `level`.
    pub(super) fn change(&mut self, level: Level) {
        self.count(true);
        (self.level, self.age, self.bucket) = (level, 1, 1);
        self.estimate();
    }

    #[inline]
    fn count(&mut self, changed: bool) {
        self.by_level[self.level as usize].count(changed);
        self.by_age[self.level as usize][self.bucket].count(changed);
    }

    fn estimate(&mut self) {
        let overall = self.by_level[self.level as usize];
        let first = if self.level == Level::Rest {
            FIRST_AT_REST
        } else {
            FIRST_IN_USE
        };
        let mut changes = STRENGTH;
        let mut ticks = 16 * STRENGTH * (u64::from(overall.ticks) + first[1])
            / (16 * u64::from(overall.changes) + first[0]);
        let side = NEIGHBOURS[usize::from(self.age > 2)];
        let near = &self.by_age[self.level as usize][self.bucket - 1..];
        for (rate, weight) in near.iter().zip([side, 16, side]) {
            changes += weight * u64::from(rate.changes);
            ticks += weight * u64::from(rate.ticks);
        }
        self.chance = (changes * CERTAIN / ticks).clamp(1, CERTAIN - CERTAIN / 64);
    }
}
