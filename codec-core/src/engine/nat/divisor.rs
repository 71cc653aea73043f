//! Division by a number that is known in advance, done by multiplying (Möller and Granlund, 2011).

/// A divisor above 0, with its reciprocal.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Divisor {
    /// The divisor, shifted left until its top bit is set.
    normalized: u64,
    shift: u32,
    reciprocal: u64,
}

impl Divisor {
    #[inline]
    pub(crate) const fn new(divisor: u64) -> Self {
        let shift = divisor.leading_zeros();
        let normalized = divisor << shift;
        Self {
            normalized,
            shift,
            reciprocal: ((u128::MAX - ((normalized as u128) << 64)) / normalized as u128) as u64,
        }
    }

    #[inline]
    pub(crate) const fn get(self) -> u64 {
        self.normalized >> self.shift
    }

    /// The quotient and remainder of `high × 2^64 + low`, where `high` is below the divisor.
    #[inline(always)]
    pub(crate) fn divide(self, high: u64, low: u64) -> (u64, u64) {
        let dividend = (u128::from(high) << 64 | u128::from(low)) << (self.shift % 64);
        let guess = (dividend >> 64) * u128::from(self.reciprocal) + dividend;
        let mut quotient = ((guess >> 64) as u64).wrapping_add(1);
        let mut remainder = (dividend as u64).wrapping_sub(quotient.wrapping_mul(self.normalized));
        // Too high about half the time, which a branch would mispredict.
        let too_high = u64::from(remainder > guess as u64);
        quotient = quotient.wrapping_sub(too_high);
        remainder = remainder.wrapping_add(too_high.wrapping_neg() & self.normalized);
        if remainder >= self.normalized {
            (quotient, remainder) = (quotient + 1, remainder - self.normalized);
        }
        (quotient, remainder >> self.shift)
    }
}
