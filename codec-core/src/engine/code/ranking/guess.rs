//! Guesses in floating point how many keys of the list at a rank are in the upper half.

use super::Universe;
use crate::engine::nat::Nat;

/// Always a number of keys that the upper half can have. `lists` counts the lists of `count` keys.
pub(super) fn upper_count(universe: Universe, lists: &Nat, rank: &Nat, count: usize) -> usize {
    let (lower, upper) = universe.halves();
    let mut from_end = lists.clone();
    from_end.sub_scaled(rank, 1);
    // Seen from the nearer end, no term is so small beside the sum that rounding would hide it.
    if *rank < from_end {
        count - keys_kept(lower, upper, count, rank)
    } else {
        keys_kept(upper, lower, count, &from_end)
    }
}

/// Starts with all the keys that fit in `giver`, and moves them to `taker` one by one, until
/// `distance` lists have been passed. Returns how many keys are still in `giver`.
fn keys_kept(giver: Universe, taker: Universe, count: usize, distance: &Nat) -> usize {
    let (mut kept, fewest) = (giver.most_of(count), count - taker.most_of(count));
    if distance.is_zero() {
        return kept;
    }
    let mut share = Rough::reciprocal(distance);
    for (half, count) in [(giver, kept), (taker, count - kept)] {
        let (base, steps) = half.binomial(count).unwrap_or_default();
        let base = float(base);
        for step in 1..=steps {
            share.scale((base + step as f64) / step as f64);
        }
    }
    let mut passed = share.get();
    while passed < 1.0 && kept > fewest {
        let moved = count - kept;
        let gained = float(taker.growth(moved)) * kept as f64;
        kept -= 1;
        share.scale(gained / (float(giver.growth(kept)) * (moved + 1) as f64));
        passed += share.get();
    }
    kept
}

/// Much faster than `as`, which calls a library routine for 128 bits.
#[inline]
fn float(number: u128) -> f64 {
    (number >> 64) as u64 as f64 * power_of_two(64) + number as u64 as f64
}

const fn power_of_two(exponent: usize) -> f64 {
    f64::from_bits((1023 + exponent as u64) << 52)
}

/// `value × RADIX^exponent` with a value from 1 to `RADIX`, for numbers past the range of `f64`.
struct Rough {
    value: f64,
    exponent: isize,
}

impl Rough {
    const RADIX_BITS: usize = 256;
    const RADIX: f64 = power_of_two(Self::RADIX_BITS);

    fn reciprocal(number: &Nat) -> Self {
        let bits = number.bits();
        let digits = bits.div_ceil(Self::RADIX_BITS);
        Self {
            value: power_of_two(digits * Self::RADIX_BITS - bits + 128) / float(number.top(bits)),
            exponent: -(digits as isize),
        }
    }

    /// The factor must lie between `1 / RADIX` and `RADIX`.
    #[inline]
    fn scale(&mut self, factor: f64) {
        self.value *= factor;
        if self.value >= Self::RADIX {
            (self.value, self.exponent) = (self.value / Self::RADIX, self.exponent + 1);
        } else if self.value < 1.0 {
            (self.value, self.exponent) = (self.value * Self::RADIX, self.exponent - 1);
        }
    }

    /// The number, where anything tiny is 0 and anything above 1 is 1.
    #[inline]
    fn get(&self) -> f64 {
        match self.exponent {
            0.. => 1.0,
            -1 => self.value / Self::RADIX,
            _ => 0.0,
        }
    }
}
