//! A tick in which something changes: codes whether each column does, given those before it.

use super::coder::Coder;
use super::column::{Column, Neighbour};
use super::hazard::CERTAIN;
use super::math::{Prior, bucket, hash, log, signed_bucket};
use super::mixer::{Decision, Kind, Mixer};
use super::runs::{Look, Votes, hints};

/// The row before this tick, and what the columns coded so far have done.
#[derive(Default)]
pub(super) struct Tick {
    before: Look,
    /// A hash of the buttons in the row before.
    buttons: u64,
    any_changed: bool,
    /// Hashes of the changes: their columns, their values, and those that changed a sign.
    pub(super) changed_columns: u64,
    changed_values: u64,
    changed_signs: u64,
    /// A hash of the latest change's column and sign.
    latest_change: u64,
    /// A bit for each of the last eight columns: whether it is away from rest.
    pub(super) nearby: u8,
    /// The axis before the present column, in this tick, and the one after, in the last tick.
    pub(super) left: Neighbour,
    pub(super) right: Neighbour,
}

impl Tick {
    pub(super) fn after(before: Look, buttons: u64) -> Self {
        Self {
            before,
            buttons,
            ..Self::default()
        }
    }

    /// A hash of the row before and the changes so far.
    pub(super) fn values(&self) -> u64 {
        hash(self.before.row, [self.changed_values])
    }

    /// The same, by signs alone.
    pub(super) fn signs(&self) -> u64 {
        hash(self.before.signs, [self.changed_signs])
    }

    /// Codes whether `column` `changes`, and returns that.
    pub(super) fn code_change(
        &self,
        coder: &mut impl Coder,
        mixer: &mut Mixer,
        column: &Column,
        later_chance: u64,
        votes: Votes,
        changes: bool,
    ) -> bool {
        // Until some column changes, this one can stay only if a later one changes.
        let may_stay = if self.any_changed {
            CERTAIN
        } else {
            later_chance
        };
        if may_stay == 0 {
            return true;
        }
        let (chance, age) = (column.hazard.chance, column.hazard.age);
        let prior = Prior::new(log(chance * CERTAIN) - log((CERTAIN - chance) * may_stay));
        let any = u64::from(self.any_changed);
        let situation = (any + 2 * bucket(age - 1, 0).min(3)) as usize;
        if column.motion.peak == 0 {
            let contexts = [hash(any, [u64::from(self.nearby & 1)])];
            let wake = Decision {
                kind: Kind::Wake,
                column: 0,
                situation,
                prior,
                hints: [],
                contexts,
            };
            return mixer.code(coder, changes, wake);
        }

        let (index, value) = (column.index, column.motion.value);
        let (hints, seed) = (hints(prior, votes), 2 * index as u64 + any);
        if column.range.is_axis() {
            let contexts = self.axis_contexts(seed, value.abs(), age);
            let axis = Decision {
                kind: Kind::Axis,
                column: index,
                situation,
                prior,
                hints,
                contexts,
            };
            mixer.code(coder, changes, axis)
        } else {
            let contexts = self.button_contexts(seed, value as u64);
            let button = Decision {
                kind: Kind::Button,
                column: index,
                situation,
                prior,
                hints,
                contexts,
            };
            mixer.code(coder, changes, button)
        }
    }

    #[inline]
    fn button_contexts(&self, seed: u64, value: u64) -> [u64; 5] {
        [
            hash(seed, [self.nearby.into(), u64::from(value == 0)]),
            hash(seed, [value, self.before.changes, self.changed_columns]),
            hash(seed, [self.buttons, self.latest_change]),
            hash(seed, [value, self.latest_change]),
            hash(
                seed,
                [
                    value,
                    signed_bucket(self.left.size),
                    signed_bucket(self.left.speed),
                ],
            ),
        ]
    }

    #[inline]
    fn axis_contexts(&self, seed: u64, size: i128, age: u64) -> [u64; 6] {
        let coarse = |other: Neighbour| {
            [
                signed_bucket(size),
                signed_bucket(other.size),
                signed_bucket(other.speed.abs()),
            ]
        };
        [
            hash(seed, [self.nearby.into(), u64::from(size == 0)]),
            hash(seed, [self.signs()]),
            hash(seed, [self.values()]),
            hash(
                seed,
                [
                    size as u64,
                    self.left.size as u64,
                    u64::from(self.left.speed == 0),
                ],
            ),
            hash(seed, coarse(self.left)),
            hash(hash(seed, coarse(self.right)), [age.min(2)]),
        ]
    }

    /// Moves past `column`, which has counted this tick and was at `from` before it.
    pub(super) fn pass(&mut self, column: &Column, from: i128) {
        let (index, to) = (column.index as u64, column.motion.value);
        if to != from {
            let sign = to.signum() as u64;
            self.any_changed = true;
            self.changed_columns = hash(self.changed_columns, [index]);
            self.changed_values = hash(self.changed_values, [index, to as u64]);
            if from.signum() != to.signum() {
                self.changed_signs = hash(self.changed_signs, [index, sign]);
            }
            self.latest_change = hash(index, [sign]);
        }
        self.nearby = self.nearby << 1 | u8::from(to != 0);
        if column.range.is_axis() {
            self.left = Neighbour::of(column);
        }
    }
}
