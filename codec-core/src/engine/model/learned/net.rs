//! A small network in whole numbers, which turns what the tables say into one chance.

use alloc::vec::Vec;

use super::logs::chance;

/// A weight of 2 to this power stands for 1.
pub const WEIGHT_SHIFT: u32 = 9;
/// Weights are stored with this added, in two digits of base 64.
pub const WEIGHT_OFFSET: i32 = 2048;
/// What one unit passes on at most. With the limits on inputs and units, no sum passes 31 bits.
const MAX_UNIT: i32 = 8191;
/// Rows of weights and inputs are padded to a multiple of this, so that sums become vector code.
pub(super) const LANES: usize = 16;

#[derive(Debug)]
pub(super) struct Net {
    /// For each unit in turn, the padded weights of its inputs.
    weights: Vec<i16>,
    /// The weight of each unit in the result.
    outputs: Vec<i32>,
}

impl Net {
    /// Each unit has a weight for each of the `inputs` in `digits`, and then its own weight.
    pub(super) fn new(digits: &[u8], inputs: usize) -> Option<Self> {
        let row_len = 2 * (inputs + 1);
        let weight =
            |pair: &[u8]| 64 * i16::from(pair[0]) + i16::from(pair[1]) - WEIGHT_OFFSET as i16;
        let (mut weights, mut outputs) = (Vec::new(), Vec::new());
        for row in digits.chunks_exact(row_len) {
            weights.extend(row.chunks_exact(2).take(inputs).map(weight));
            weights.resize(weights.len().next_multiple_of(LANES), 0);
            outputs.push(weight(&row[row_len - 2..]).into());
        }
        (digits.len().is_multiple_of(row_len) && outputs.len() <= 64)
            .then_some(Self { weights, outputs })
    }

    pub(super) fn units(&self) -> usize {
        self.outputs.len()
    }

    /// The chance of yes. `inputs` are padded as the weights are.
    #[inline]
    pub(super) fn chance(&self, inputs: &[i16]) -> u32 {
        let rows = self.weights.chunks_exact(inputs.len());
        // The first unit passes negative sums too, so one unit is enough for a linear mix.
        let mut lowest = -MAX_UNIT;
        let mut lean = 0;
        for (row, output) in rows.zip(&self.outputs) {
            let sum = dot(row.as_chunks().0, inputs.as_chunks().0);
            lean += output * (sum >> WEIGHT_SHIFT).clamp(lowest, MAX_UNIT);
            lowest = 0;
        }
        chance(lean >> WEIGHT_SHIFT)
    }
}

/// A fixed number of products becomes vector code that is twice as wide as that of a plain loop.
#[inline]
fn dot(weights: &[[i16; LANES]], inputs: &[[i16; LANES]]) -> i32 {
    let mut sum = 0_i32;
    for (weights, inputs) in weights.iter().zip(inputs) {
        for at in 0..LANES {
            sum = sum.wrapping_add(i32::from(weights[at]) * i32::from(inputs[at]));
        }
    }
    sum
}
