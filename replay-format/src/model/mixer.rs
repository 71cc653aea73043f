//! Turns a decision's prior, hints and contexts into one probability, and learns from the outcome.

use super::coder::Coder;
use super::math::{BIT, ONE, Prior, fade, hash, log, probability};

/// The questions that the model asks.
#[derive(Clone, Copy)]
pub(super) enum Kind {
    /// Does anything change in this tick?
    Tick,
    /// Does this column change for the first time?
    Wake,
    /// Does this button change?
    Button,
    /// Does this axis change?
    Axis,
    /// In which part of the remaining values is the axis?
    Value,
    /// The same, far down where no past move has a vote.
    Detail,
}

const KINDS: usize = 6;

/// How one kind of decision starts and learns.
struct Tuning {
    /// What the prior is worth against a context's counts, in 16ths of a count.
    strength: u64,
    /// The first weight of each context's counts, in 256ths.
    counts: i32,
    /// The first weight of each hint, in 256ths.
    hints: [i32; MAX_HINTS],
    /// How fast weights move.
    rate: i64,
}

const TUNINGS: [Tuning; KINDS] = [
    Tuning {
        strength: 107,
        counts: 12,
        hints: [100, 24, 0],
        rate: 28,
    },
    Tuning {
        strength: 16,
        counts: 64,
        hints: [0; MAX_HINTS],
        rate: 64,
    },
    Tuning {
        strength: 6,
        counts: 16,
        hints: [60, 40, 0],
        rate: 56,
    },
    Tuning {
        strength: 10,
        counts: 16,
        hints: [60, 30, 0],
        rate: 44,
    },
    Tuning {
        strength: 10,
        counts: 16,
        hints: [40, 20, 20],
        rate: 76,
    },
    Tuning {
        strength: 64,
        counts: 64,
        hints: [0; MAX_HINTS],
        rate: 32,
    },
];

const MAX_HINTS: usize = 3;
/// A constant, the prior, and the sum of the contexts' corrections.
const FIXED_INPUTS: usize = 3;
const MAX_INPUTS: usize = 13;
/// Weights have this many fraction bits.
const WEIGHT_BITS: u32 = 22;
const MAX_WEIGHT: i64 = 16 << WEIGHT_BITS;
/// The first weight of the corrections, in 256ths.
const CORRECTION_WEIGHT: i32 = 78;
/// Corrections have this many more fraction bits than log-odds.
const CORRECTION_BITS: u32 = 4;
/// A correction moves by the error over this, plus the count of the rarer outcome.
const CORRECTION_DAMPING: i32 = 3;
/// Counts fade once both pass this.
const MAX_RARER_COUNT: u16 = 45;
/// A set slows down as its squared errors add up, from the first of these to the second.
const FIRST_ERRORS: u64 = 12 * ONE;
const MAX_ERRORS: u64 = 3000 * ONE;
/// A smaller error is not worth the time that it takes to move the weights.
const MIN_ERROR: i32 = 64;
/// How many values a decision's `situation` can take.
const SITUATIONS: usize = 32;
const SLOT_BITS: u32 = 17;

/// One binary decision, and all that is known about it.
pub(super) struct Decision<const HINTS: usize, const CONTEXTS: usize> {
    pub(super) kind: Kind,
    pub(super) column: usize,
    /// Picks a set of weights, as the kind and the column do.
    pub(super) situation: usize,
    pub(super) prior: Prior,
    /// Suggested shifts of the prior's log-odds.
    pub(super) hints: [i32; HINTS],
    /// Hashes of circumstances in which the outcome may repeat.
    pub(super) contexts: [u64; CONTEXTS],
}

/// What has happened in one context.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
struct Slot {
    check: u16,
    counts: [u16; 2],
    /// What this context adds to the log-odds, learned from the final errors.
    correction: i16,
}

impl Slot {
    #[inline]
    fn learn(self, bit: bool, error: i32) -> Self {
        let (mut no, mut yes) = (
            self.counts[0] + u16::from(!bit),
            self.counts[1] + u16::from(bit),
        );
        let step = error / (16 * (CORRECTION_DAMPING + i32::from(no.min(yes))));
        if no.min(yes) > MAX_RARER_COUNT || no.max(yes) == u16::MAX {
            (no, yes) = (no - no / 4, yes - yes / 4);
        }
        Self {
            counts: [no, yes],
            correction: self.correction.saturating_add(step as i16),
            ..self
        }
    }
}

/// One of the three sets of weights whose sum mixes a decision's inputs.
#[derive(Clone, Copy, Default)]
struct Weights {
    weights: [i32; MAX_INPUTS],
    squared_errors: u64,
}

impl Weights {
    #[inline]
    fn learn(&mut self, inputs: &[i32], error: i64, rate: i64) {
        self.squared_errors = MAX_ERRORS.min(self.squared_errors + (error * error) as u64 / ONE);
        let inverse_root = fade(log(FIRST_ERRORS + self.squared_errors) / 2 - 8 * BIT);
        let step = error * rate * i64::from(inverse_root);
        for (weight, &input) in self.weights.iter_mut().zip(inputs) {
            let moved = i64::from(*weight) + ((step * i64::from(input)) >> 30);
            *weight = moved.clamp(-MAX_WEIGHT, MAX_WEIGHT) as i32;
        }
    }
}

/// The contexts and weights of every decision.
pub(super) struct Mixer {
    slots: Vec<Slot>,
    /// For each kind: one set for all, one for each situation, and one for each column.
    sets: Vec<[Weights; KINDS]>,
}

impl Mixer {
    pub(super) fn new(columns: usize) -> Self {
        Self {
            slots: vec![Slot::default(); 1 << SLOT_BITS],
            sets: vec![Default::default(); 1 + SITUATIONS + columns],
        }
    }

    pub(super) fn restart(&mut self) {
        self.slots.fill(Slot::default());
        self.sets.fill(Default::default());
    }

    /// Codes `bit`, learns from it and returns it.
    #[inline(always)]
    pub(super) fn code<const HINTS: usize, const CONTEXTS: usize>(
        &mut self,
        coder: &mut impl Coder,
        bit: bool,
        decision: Decision<HINTS, CONTEXTS>,
    ) -> bool {
        let Decision {
            kind,
            column,
            situation,
            prior,
            hints,
            contexts,
        } = decision;
        let kind = kind as usize;
        let tuning = &TUNINGS[kind];

        let mut inputs = [0; MAX_INPUTS];
        let mut first_weights = [tuning.counts; MAX_INPUTS];
        inputs[FIXED_INPUTS..][..HINTS].copy_from_slice(&hints);
        first_weights[..FIXED_INPUTS].copy_from_slice(&[0, 256, CORRECTION_WEIGHT]);
        first_weights[FIXED_INPUTS..][..HINTS].copy_from_slice(&tuning.hints[..HINTS]);

        // Fetching every slot before looking at any lets their cache misses overlap.
        let mut keys = contexts;
        let mut slots = [Slot::default(); CONTEXTS];
        for (i, key) in keys.iter_mut().enumerate() {
            *key = hash(*key, [(kind * MAX_INPUTS + i) as u64]);
            slots[i] = self.slots[place(*key)];
        }
        let mut corrections = 0;
        for (i, slot) in slots.iter_mut().enumerate() {
            let check = (keys[i] >> (48 - SLOT_BITS)) as u16;
            if slot.check != check {
                *slot = Slot {
                    check,
                    ..Slot::default()
                };
            }
            let counts = [
                16 * u64::from(slot.counts[0]),
                16 * u64::from(slot.counts[1]),
            ];
            inputs[FIXED_INPUTS + HINTS + i] = prior.shift(counts, tuning.strength);
            corrections += i32::from(slot.correction);
        }
        inputs[..FIXED_INPUTS].copy_from_slice(&[BIT, prior.odds, corrections >> CORRECTION_BITS]);
        let inputs = &inputs[..FIXED_INPUTS + HINTS + CONTEXTS];

        let sets = [0, 1 + situation, 1 + SITUATIONS + column];
        let mut sum = 0;
        for (i, &input) in inputs.iter().enumerate() {
            let learned: i32 = sets
                .iter()
                .map(|&set| self.sets[set][kind].weights[i])
                .sum();
            sum += i64::from((first_weights[i] << (WEIGHT_BITS - 8)) + learned) * i64::from(input);
        }
        let p = probability((sum >> WEIGHT_BITS) as i32);
        let bit = coder.code(bit, p);

        let error = i32::from(bit) * ONE as i32 - p as i32;
        if error.abs() >= MIN_ERROR {
            for set in sets {
                self.sets[set][kind].learn(inputs, error.into(), tuning.rate);
            }
        }
        for (key, slot) in keys.into_iter().zip(slots) {
            self.slots[place(key)] = slot.learn(bit, error);
        }
        bit
    }
}

#[inline]
fn place(key: u64) -> usize {
    (key >> (64 - SLOT_BITS)) as usize
}
