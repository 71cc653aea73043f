//! How like the code so far each stored sample is.

use alloc::vec::Vec;

use super::table::UNIT;

/// The weights of all samples sum to about 2 to this power, or to half of that.
const TOTAL_BITS: u32 = 24;
/// A weight stops growing here, which keeps every number within the 53 bits of a double.
const MAX_WEIGHT: u64 = 1 << 36;
/// A sum of weights is divided by 2 to this power to give a mass.
const MASS_SHIFT: u32 = 11;
const MAX_MASS: u64 = 1 << 30;

pub(super) struct Likeness {
    /// One for each stored sample.
    weights: Vec<u64>,
    total: u64,
    /// What each sample gets back after every value, so that the code can turn to another.
    floor: u64,
    /// Room for `vote`.
    running: Vec<u64>,
}

impl Likeness {
    /// The samples get back one part in 2 to the power of `memory` of their total.
    pub(super) fn new(samples: usize, memory: u32) -> Self {
        let each = (1 << TOTAL_BITS) / samples.max(1) as u64;
        Self {
            weights: alloc::vec![each; samples],
            total: each * samples as u64,
            floor: (each >> memory) + 1,
            running: Vec::new(),
        }
    }

    /// Writes the `sums` of a histogram with these `counted` sums, if each entry has the weight of
    /// its sample among `owners`.
    #[inline]
    pub(super) fn vote(&mut self, counted: &[u32], owners: &[u16], sums: &mut Vec<u32>) {
        let (weights, mut sum) = (&self.weights[..], 0);
        if self.running.len() <= owners.len() {
            self.running.resize(owners.len() + 1, 0);
        }
        let mut add = |running: &mut [u64], owners: &[u16]| {
            for (running, &owner) in running.iter_mut().zip(owners) {
                sum += weights[usize::from(owner)];
                *running = sum;
            }
        };
        // This is the hottest loop of a code, and the compiler unrolls it only in fixed chunks.
        let (running, last_running) = self.running[1..=owners.len()].as_chunks_mut::<8>();
        let (owners, last_owners) = owners.as_chunks::<8>();
        (running.iter_mut().zip(owners)).for_each(|(running, owners)| add(running, owners));
        add(last_running, last_owners);
        let (running, start) = (&self.running[..], counted[0]);
        let mass = |end: &u32| {
            (running[((end - start) / UNIT) as usize] >> MASS_SHIFT).min(MAX_MASS) as u32
        };
        sums.clear();
        sums.extend(counted.iter().map(mass));
    }

    /// Raises the `agreeing` samples, the more the fewer they are of `among`.
    pub(super) fn reward(&mut self, agreeing: &[u16], among: usize, gain: u32) {
        if gain == 0 || agreeing.is_empty() || agreeing.len() == among {
            return;
        }
        let boost = (u64::from(gain) * among as u64 / agreeing.len() as u64).min(0xFFFF);
        let (weights, mut total) = (&mut self.weights[..], self.total);
        for &sample in agreeing {
            let weight = &mut weights[usize::from(sample)];
            let raised = (*weight + ((*weight * boost) >> 4)).min(MAX_WEIGHT);
            total += raised - core::mem::replace(weight, raised);
        }
        let excess = (total.ilog2() + 1).saturating_sub(TOTAL_BITS);
        let (floor, mut total) = (self.floor, 0u64);
        for weight in weights {
            *weight = (*weight >> excess).wrapping_add(floor);
            total = total.wrapping_add(*weight);
        }
        self.total = total;
    }
}
