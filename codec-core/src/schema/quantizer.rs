//! How a float becomes one of evenly spaced levels. `docs/format-bytes.md` states the arithmetic.

use super::rules::Rules;
use crate::choice::Choice;

/// Adding this leaves the nearest integer, ties to even, in the low bits of an `f64`.
/// `f64::round` would be a library call on baseline x86-64.
const ROUNDER: f64 = 1.5 * (1u64 << 52) as f64;

const DEFAULT_BITS: i128 = 7;

/// The levels of a quantized float.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quantizer {
    /// The value of level 0.
    pub start: f64,
    /// The value of the last level.
    pub end: f64,
    /// The choice of a level.
    pub choice: Choice,
    scale: f64,
    /// Whether `f32` arithmetic, which is faster, decodes every level to the same value.
    exact_in_f32: bool,
}

impl Quantizer {
    /// The levels that `rules` give a float of `float_bits` bits, or `None` if it is stored raw.
    pub const fn new(rules: Rules, float_bits: u32) -> Option<Self> {
        let Some((mut start, mut end)) = rules.quantize else {
            return None;
        };
        // So that the literal 0.1 and an `f32` constant of 0.1 mean the same.
        if float_bits == 32 {
            (start, end) = (start as f32 as f64, end as f32 as f64);
        }
        let last = match (rules.step, rules.bits) {
            (Some(step), _) => ((end - start) / step + 0.5) as u64,
            (None, bits) => {
                let bits = match bits {
                    Some(bits) => bits,
                    None => DEFAULT_BITS,
                };
                let all = Choice::of_bits(if bits > 64 { 64 } else { bits as u32 }).last as u64;
                all.saturating_sub((start == -end) as u64)
            }
        };
        let whole_ends = start as i32 as f64 == start && end as i32 as f64 == end;
        let mut quantizer = Self {
            start,
            end,
            choice: Choice::up_to(last as u128),
            scale: last as f64 / (end - start),
            exact_in_f32: whole_ends && (start.abs() + end.abs()) * last as f64 <= 16_777_216.0,
        };
        quantizer.choice.zero = quantizer.nearest(0f64.max(start).min(end)) as u128;
        Some(quantizer)
    }

    #[inline(always)]
    const fn position(self, value: f64) -> f64 {
        (value - self.start) * self.scale
    }

    /// The nearest level. NaN and values out of range give a number above the last level.
    #[inline(always)]
    pub(crate) const fn nearest(self, value: f64) -> u64 {
        let rounded = self.position(value) + ROUNDER;
        rounded.to_bits().wrapping_sub(ROUNDER.to_bits())
    }

    /// Whether `value` is exactly half a step past the end, where a tie may round outwards.
    pub(crate) const fn is_tied_at_end(self, value: f64) -> bool {
        self.position(value) == self.choice.last as f64 + 0.5
    }

    /// The value of `level`.
    #[inline(always)]
    pub fn value(self, level: u64) -> f64 {
        let last = self.choice.last as u64;
        if level == 0 {
            self.start
        } else if level == last {
            self.end
        } else {
            let (below, above) = (level as i64 as f64, (last - level) as i64 as f64);
            (self.start * above + self.end * below) / last as f64
        }
    }

    /// The value of `level`, rounded to `f32`.
    #[inline(always)]
    pub fn value_f32(self, level: u64) -> f32 {
        if !self.exact_in_f32 {
            return self.value(level) as f32;
        }
        let (start, end, last) = (self.start as i32, self.end as i32, self.choice.last as i32);
        (start * last + (end - start) * level as i32) as f32 / last as f32
    }

    /// Whether a float of `float_bits` bits keeps every level apart from its neighbours.
    pub(super) const fn is_resolvable(self, float_bits: u32) -> bool {
        let largest = self.start.abs().max(self.end.abs());
        let spacing = if float_bits == 32 {
            largest - (largest as f32).next_down() as f64
        } else {
            // An `f64` field has no wider type to compute in, so it needs room for rounding.
            16.0 * (largest - largest.next_down())
        };
        let last = self.choice.last as f64;
        (self.end - self.start) / last >= spacing
            && (2.0 * largest * last).is_finite()
            && self.scale.is_finite()
    }
}
