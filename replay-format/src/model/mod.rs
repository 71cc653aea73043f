//! Predicts each tick's row of choices from the rows before it, and range-codes the result.

mod coder;

use coder::Coder;
pub(crate) use coder::{Decoder, Encoder};

/// What a column can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Range {
    /// The column holds `0..=last`.
    pub(crate) last: u64,
    /// The value at rest.
    pub(crate) zero: u64,
}

/// What has been learned from the rows so far.
pub(crate) struct Model {
    ranges: Vec<Range>,
    row: Vec<u64>,
    /// The probability that anything changes, then that each column does.
    changes: Vec<u32>,
}

const EVEN: u32 = 1 << 15;

impl Model {
    pub(crate) fn new(ranges: &[Range]) -> Self {
        Self {
            ranges: ranges.to_vec(),
            row: ranges.iter().map(|range| range.zero).collect(),
            changes: vec![EVEN; ranges.len() + 1],
        }
    }

    /// Forgets every row.
    pub(crate) fn restart(&mut self) {
        *self = Self::new(&self.ranges);
    }

    /// Writes one row, which has a value within range for each column.
    pub(crate) fn encode(&mut self, encoder: &mut Encoder, row: &[u64]) {
        self.code(encoder, row);
    }

    /// Reads one row, or `None` if the bits spell none.
    pub(crate) fn decode(&mut self, decoder: &mut Decoder) -> Option<&[u64]> {
        self.code(decoder, &[]).then_some(&self.row)
    }

    fn code(&mut self, coder: &mut impl Coder, row: &[u64]) -> bool {
        if !adapt(coder, &mut self.changes[0], row != self.row) {
            return true;
        }
        for (index, range) in self.ranges.iter().enumerate() {
            let wanted = row.get(index).copied().unwrap_or(0);
            if adapt(
                coder,
                &mut self.changes[index + 1],
                wanted != self.row[index],
            ) {
                let bits = (0..u64::BITS - range.last.leading_zeros()).rev();
                self.row[index] = bits.fold(0, |value, bit| {
                    value << 1 | u64::from(coder.code(wanted >> bit & 1 == 1, EVEN))
                });
                if self.row[index] > range.last {
                    return false;
                }
            }
        }
        true
    }
}

fn adapt(coder: &mut impl Coder, p: &mut u32, bit: bool) -> bool {
    let bit = coder.code(bit, *p);
    *p = if bit {
        *p + ((0xffff - *p) >> 5)
    } else {
        *p - (*p >> 5)
    };
    bit
}
