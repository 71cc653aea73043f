//! A quick stand-in for the nets, which tells what one more table would save.
//!
//! It blends the tables linearly, and never counts a sample as evidence for itself.

use crate::math::log2;

/// The weights that a table is tried with.
const SAYS: [f32; 4] = [0.125, 0.5, 2.0, 8.0];
/// The share of a table's vote that is spread over the values near those it has seen.
const NEAR: f32 = 0.15;
/// Rounding must not take a sum to 0 or below when a say is lowered.
const FLOOR: f32 = 1e-9;
const BUCKET_BITS: u32 = 20;

/// The values that are to be predicted.
pub(crate) struct Targets {
    pub(crate) values: Vec<i32>,
    /// Where the values of each sample end.
    pub(crate) ends: Vec<usize>,
    pub(crate) last: i32,
}

impl Targets {
    pub(crate) fn samples(&self) -> impl Iterator<Item = std::ops::Range<usize>> {
        let starts = std::iter::once(&0).chain(&self.ends);
        starts.zip(&self.ends).map(|(&start, &end)| start..end)
    }
}

/// For each target, a table's vote for the true value, and its vote for all values together.
pub(crate) type Evidence = Vec<[f32; 2]>;

/// Counts by hash. Collisions only blur an estimate.
pub(crate) struct Counter(Vec<u16>);

impl Counter {
    pub(crate) fn new() -> Self {
        Self(vec![0; 1 << BUCKET_BITS])
    }

    /// What a table with these bases and contexts would say. It counts the other samples, or
    /// with `keep` that many earlier values of the same sample.
    pub(crate) fn evidence(
        &mut self,
        targets: &Targets,
        base: &[i32],
        contexts: &[&[i32]],
        keep: Option<usize>,
    ) -> Evidence {
        let blur = ((targets.last as u32 + 1).ilog2() / 2).saturating_sub(1);
        let mix = |hash: u32, number: i32| {
            (hash.rotate_left(15) ^ number as u32).wrapping_mul(0x9E37_79B1)
        };
        let buckets = targets
            .values
            .iter()
            .zip(base)
            .enumerate()
            .map(|(at, (value, base))| {
                let context = contexts
                    .iter()
                    .fold(1, |hash, context| mix(hash, context[at]));
                let offset = value.wrapping_sub(*base);
                let near = offset.wrapping_add(1 << blur >> 1) >> blur;
                [
                    mix(context, i32::MIN),
                    mix(context, offset),
                    mix(!context, near),
                ]
                .map(|hash| hash >> (32 - BUCKET_BITS))
            });
        let buckets: Vec<[u32; 3]> = buckets.collect();
        let spread = NEAR / (1 << blur) as f32;
        let vote = |counter: &Self, buckets: &[u32; 3]| {
            let [all, same, near] = buckets.map(|bucket| counter.0[bucket as usize] as f32);
            let share = 1.0 / (all + 1.0);
            [
                ((1.0 - NEAR) * same + spread * near).min(all) * share,
                all * share,
            ]
        };
        let mut evidence = Vec::with_capacity(buckets.len());
        if let Some(keep) = keep {
            for sample in targets.samples().map(|sample| &buckets[sample]) {
                for (at, own) in sample.iter().enumerate() {
                    evidence.push(vote(self, own));
                    self.add(&[*own], 1);
                    if let Some(old) = at.checked_sub(keep) {
                        self.add(&sample[old..=old], -1);
                    }
                }
                self.add(&sample[sample.len().saturating_sub(keep)..], -1);
            }
            return evidence;
        }
        self.add(&buckets, 1);
        for sample in targets.samples().map(|sample| &buckets[sample]) {
            self.add(sample, -1);
            evidence.extend(sample.iter().map(|own| vote(self, own)));
            self.add(sample, 1);
        }
        self.add(&buckets, -1);
        evidence
    }

    #[inline]
    fn add(&mut self, buckets: &[[u32; 3]], amount: i16) {
        for &bucket in buckets.as_flattened() {
            let count = &mut self.0[bucket as usize];
            *count = count.wrapping_add_signed(amount);
        }
    }
}

/// The sum of the evidence of the tables so far, each times its say.
pub(crate) struct Blend {
    tables: Vec<(Evidence, f32)>,
    sums: Evidence,
    bits: f64,
}

impl Blend {
    /// A blend that finds all values equally likely, and is easily outvoted.
    pub(crate) fn new(targets: &Targets) -> Self {
        let count = targets.last as f32 + 1.0;
        Self {
            tables: Vec::new(),
            sums: vec![[0.1 / count, 0.1]; targets.values.len()],
            bits: targets.values.len() as f64 * log2(count.into()),
        }
    }

    /// What all targets cost.
    pub(crate) fn bits(&self) -> f64 {
        self.bits
    }

    /// The most bits that `evidence` saves, and the say at which it does.
    pub(crate) fn gain(&self, evidence: &Evidence) -> (f64, f32) {
        let gains = self.bits_with(evidence, SAYS).map(|bits| self.bits - bits);
        let best = gains
            .into_iter()
            .zip(SAYS)
            .max_by(|a, b| a.0.total_cmp(&b.0));
        best.unwrap_or_default()
    }

    pub(crate) fn add(&mut self, evidence: Evidence, say: f32) {
        self.tables.push((evidence, 0.0));
        self.set_say(self.tables.len() - 1, say);
    }

    /// Tunes every say again. Otherwise a mere copy of a table would seem to save something.
    pub(crate) fn rebalance(&mut self) {
        for table in 0..self.tables.len() {
            let (evidence, say) = &self.tables[table];
            let changes = [-0.6, -0.3, 0.0, 0.5].map(|share| share * say);
            let costs = self.bits_with(evidence, changes).into_iter().zip(changes);
            let best = costs.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();
            self.set_say(table, say + best.1);
        }
    }

    /// The say of each table, in the order in which they were added.
    pub(crate) fn says(&self) -> impl DoubleEndedIterator<Item = f32> {
        self.tables.iter().map(|&(_, say)| say)
    }

    fn set_say(&mut self, table: usize, say: f32) {
        let change = say - std::mem::replace(&mut self.tables[table].1, say);
        [self.bits] = self.bits_with(&self.tables[table].0, [change]);
        for (sum, vote) in self.sums.iter_mut().zip(&self.tables[table].0) {
            *sum = [
                (sum[0] + change * vote[0]).max(FLOOR),
                sum[1] + change * vote[1],
            ];
        }
    }

    fn bits_with<const N: usize>(&self, evidence: &Evidence, says: [f32; N]) -> [f64; N] {
        let mut bits = [0.0; N];
        // A chance is above 2^-40, so this many can be multiplied before taking one logarithm.
        for (sums, votes) in self.sums.chunks(24).zip(evidence.chunks(24)) {
            let mut products = [1.0f64; N];
            for (sum, vote) in sums.iter().zip(votes) {
                for (product, say) in products.iter_mut().zip(says) {
                    *product *=
                        f64::from((sum[0] + say * vote[0]).max(FLOOR) / (sum[1] + say * vote[1]));
                }
            }
            bits.iter_mut()
                .zip(products)
                .for_each(|(bits, product)| *bits -= log2(product));
        }
        bits
    }
}
