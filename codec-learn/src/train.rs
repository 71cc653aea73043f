//! Fitting the weights of one net to its questions, by Adam.

use std::ops::Range;

use codec_core::engine::learned::{BIT, DIGITS, Random, TABLE_INPUTS, WEIGHT_OFFSET, WEIGHT_SHIFT};

use crate::math::{log2, logistic, spaced};

/// The questions of one net.
#[derive(Clone)]
pub(crate) struct Questions {
    pub(crate) width: usize,
    /// `width` inputs for each question.
    pub(crate) inputs: Vec<i16>,
    pub(crate) answers: Vec<bool>,
}

impl Questions {
    pub(crate) fn append(&mut self, other: Self) {
        self.inputs.extend(other.inputs);
        self.answers.extend(other.answers);
    }

    /// At most `count` of the questions, evenly spaced.
    pub(crate) fn thinned(&self, count: usize) -> Self {
        let rows = Vec::from_iter(self.inputs.chunks(self.width));
        Self {
            width: self.width,
            inputs: spaced(&rows, count).copied().flatten().copied().collect(),
            answers: spaced(&self.answers, count).copied().collect(),
        }
    }

    /// The same questions without some of their `inputs`.
    pub(crate) fn without(&self, inputs: Range<usize>) -> Self {
        let rows = self.inputs.chunks(self.width);
        let parts = rows.flat_map(|row| [&row[..inputs.start], &row[inputs.end..]]);
        Self {
            width: self.width - inputs.len(),
            inputs: Vec::from_iter(parts).concat(),
            answers: self.answers.clone(),
        }
    }

    fn read(&self, row: usize, inputs: &mut [f32]) {
        let row = &self.inputs[row * self.width..];
        (inputs.iter_mut().zip(row))
            .for_each(|(input, &row)| *input = f32::from(row) / (SCALE * BIT as f32));
    }
}

/// Inputs are divided by this many bits, which brings them near 1.
const SCALE: f32 = 4.0;
/// About how many questions a net is shown, counting each pass over them.
const WORK: usize = 1_500_000;
/// The size of the first steps. It falls evenly to 0.
const FIRST_RATE: f32 = 0.006;
const BATCH: usize = 32;
/// A weight of 1 as it is stored.
const ONE: f32 = (1 << WEIGHT_SHIFT) as f32;
const MAX_WEIGHT: f32 = (WEIGHT_OFFSET - 1) as f32 / ONE;

/// The digits of a net that finds every answer equally likely.
pub(crate) fn blank(inputs: usize) -> String {
    spell(std::iter::repeat_n(0.0, inputs + 1))
}

/// The digits of a net for `rows`, whose last inputs come from so many `tables`.
pub(crate) fn net(rows: &Questions, tables: usize, is_roomy: bool) -> String {
    // Few questions cannot tell many weights apart.
    match rows.answers.len() {
        12_000.. if is_roomy => Net::<16>::new(rows.width, tables).fit(rows, WORK).digits(),
        _ => Net::<4>::new(rows.width, tables).fit(rows, WORK).digits(),
    }
}

fn spell(weights: impl Iterator<Item = f32>) -> String {
    let stored = weights.map(|weight| (weight * ONE + WEIGHT_OFFSET as f32 + 0.5) as usize);
    stored
        .flat_map(|weight| [weight / 64, weight % 64])
        .map(|digit| char::from(DIGITS[digit]))
        .collect()
}

/// The weights of each input in all `UNITS`, and last those of the units in the result.
#[derive(Clone)]
pub(crate) struct Net<const UNITS: usize>(Vec<[f32; UNITS]>);

impl<const UNITS: usize> Net<UNITS> {
    /// A net whose first unit averages what the tables say, and whose others say next to nothing.
    pub(crate) fn new(inputs: usize, tables: usize) -> Self {
        let mut random = Random::default();
        let mut noise = || (random.below(2001) as f32 - 1000.0) * 1.5e-4;
        let mut weights: Vec<[f32; UNITS]> = (0..=inputs)
            .map(|_| [(); UNITS].map(|()| noise()))
            .collect();
        weights.iter_mut().for_each(|weights| weights[0] = 0.0);
        for table in 1..=tables {
            weights[inputs - table * TABLE_INPUTS][0] = 0.8 / tables as f32;
        }
        weights[inputs][0] = 1.0;
        Self(weights)
    }

    /// Shows it about `work` questions, counting each pass over `rows`.
    pub(crate) fn fit(mut self, rows: &Questions, work: usize) -> Self {
        let count = rows.answers.len();
        let passes = (work / count.max(1)).clamp(2, 20);
        let steps = (count * passes).div_ceil(BATCH);
        // A weight is drawn back to where it started, the more the fewer questions there are.
        let (start, pull) = (self.0.clone(), 50.0 / count as f32);
        let zeros = vec![[0.0f32; UNITS]; self.0.len()];
        let (mut slopes, mut means, mut squares) = (zeros.clone(), zeros.clone(), zeros);
        let mut order: Vec<usize> = (0..count).collect();
        let (mut random, mut batch) = (
            Random::default(),
            vec![(vec![0.0; rows.width], false); BATCH],
        );
        let (mut drawn, mut settled) = (0, 0.0f32);
        for step in 0..steps {
            // Rows lie far apart in memory, and are fetched sooner together than each in its turn.
            for (inputs, answer) in &mut batch {
                let at = drawn % count;
                order.swap(at, at + random.below(count - at));
                rows.read(order[at], inputs);
                *answer = rows.answers[order[at]];
                drawn += 1;
            }
            (batch.iter())
                .for_each(|(inputs, answer)| self.add_slopes(inputs, *answer, &mut slopes));
            settled += 0.002 * (1.0 - settled);
            let rate = FIRST_RATE * (1.0 - step as f32 / steps as f32) * settled.sqrt();
            let state = slopes
                .as_flattened_mut()
                .iter_mut()
                .zip(means.as_flattened_mut())
                .zip(squares.as_flattened_mut());
            let weights = self
                .0
                .as_flattened_mut()
                .iter_mut()
                .zip(start.as_flattened());
            for ((weight, start), ((sum, mean), square)) in weights.zip(state) {
                // The last term keeps the means away from subnormal numbers, which are slow.
                let slope = std::mem::take(sum) / BATCH as f32 + pull * (*weight - start) + 1e-12;
                *mean += 0.1 * (slope - *mean);
                *square += 0.002 * (slope * slope - *square);
                *weight = (*weight - rate * *mean / (square.sqrt() + 1e-5))
                    .clamp(-MAX_WEIGHT, MAX_WEIGHT);
            }
        }
        self
    }

    fn digits(&self) -> String {
        spell((0..UNITS).flat_map(|unit| self.0.iter().map(move |weights| weights[unit])))
    }

    /// The net without some of its `inputs`, whose means in `rows` go to the first, constant input.
    pub(crate) fn without(&self, inputs: Range<usize>, rows: &Questions) -> Self {
        let mut net = self.clone();
        for input in inputs.clone() {
            let values = rows.inputs.iter().skip(input).step_by(rows.width);
            let sum = values.map(|&it| i64::from(it)).sum::<i64>() as f32;
            let mean = sum / rows.answers.len().max(1) as f32 / (SCALE * BIT as f32);
            net.0[0] = std::array::from_fn(|unit| net.0[0][unit] + mean * self.0[input][unit]);
        }
        net.0.drain(inputs);
        net
    }

    /// What the answers in `rows` cost.
    pub(crate) fn bits(&self, rows: &Questions) -> f64 {
        let mut inputs = vec![0.0; rows.width];
        let bits = rows.answers.iter().enumerate().map(|(row, &answer)| {
            rows.read(row, &mut inputs);
            let lean = self.lean(&self.signals(&inputs));
            -log2(logistic(if answer { lean } else { -lean }).into())
        });
        bits.sum()
    }

    /// What each unit passes on. Only the first passes a negative sum.
    #[inline]
    fn signals(&self, inputs: &[f32]) -> [f32; UNITS] {
        let mut units = [0.0f32; UNITS];
        for (weights, input) in self.0.iter().zip(inputs) {
            units = std::array::from_fn(|unit| units[unit] + weights[unit] * input);
        }
        std::array::from_fn(|unit| {
            if unit == 0 {
                units[0]
            } else {
                units[unit].max(0.0)
            }
        })
    }

    /// The logarithm of the odds of yes.
    #[inline]
    fn lean(&self, signals: &[f32; UNITS]) -> f32 {
        let outputs = self.0[self.0.len() - 1].iter().zip(signals);
        SCALE * outputs.map(|(output, signal)| output * signal).sum::<f32>()
    }

    /// Adds the slope of the cost of one `answer` by each weight.
    #[inline]
    fn add_slopes(&self, inputs: &[f32], answer: bool, slopes: &mut [[f32; UNITS]]) {
        let units = self.signals(inputs);
        let is_on: [bool; UNITS] = std::array::from_fn(|unit| unit == 0 || units[unit] > 0.0);
        let outputs = self.0[inputs.len()];
        let passed: [f32; UNITS] =
            std::array::from_fn(|unit| if is_on[unit] { outputs[unit] } else { 0.0 });
        let lean = self.lean(&units);
        let error = SCALE * (logistic(lean) - f32::from(answer));
        let errors = passed.map(|output| output * error);
        for (slopes, input) in slopes.iter_mut().zip(inputs) {
            *slopes = std::array::from_fn(|unit| slopes[unit] + errors[unit] * input);
        }
        for unit in (0..UNITS).filter(|&unit| is_on[unit]) {
            slopes[inputs.len()][unit] += error * units[unit];
        }
    }
}
