//! Natural numbers of any size, with only what codes need.
//!
//! A big-number crate would do, but every user would have to compile it.

mod divisor;

use alloc::vec::Vec;
use core::cmp::Ordering;

pub(crate) use divisor::Divisor;

/// Room for the numbers of a typical code, so that they are allocated once.
const USUAL_LIMBS: usize = 12;

/// Least significant limb first, with no zero limb on top.
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Nat(Vec<u64>);

impl Clone for Nat {
    /// Leaves room to grow, as a copy is made to be changed.
    fn clone(&self) -> Self {
        let mut limbs = Vec::with_capacity(self.0.len() + 2);
        limbs.extend_from_slice(&self.0);
        Self(limbs)
    }
}

impl From<u128> for Nat {
    #[inline]
    fn from(value: u128) -> Self {
        let mut limbs = Vec::with_capacity(USUAL_LIMBS);
        if value > 0 {
            limbs.push(value as u64);
        }
        if value >> 64 > 0 {
            limbs.push((value >> 64) as u64);
        }
        Self(limbs)
    }
}

impl Ord for Nat {
    fn cmp(&self, other: &Self) -> Ordering {
        let by_limbs = || self.0.iter().rev().cmp(other.0.iter().rev());
        self.0.len().cmp(&other.0.len()).then_with(by_limbs)
    }
}

impl PartialOrd for Nat {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Nat {
    #[inline]
    fn trim(&mut self) {
        while self.0.last() == Some(&0) {
            self.0.pop();
        }
    }

    #[inline]
    fn trimmed(mut self) -> Self {
        self.trim();
        self
    }

    pub(crate) fn is_zero(&self) -> bool {
        self.0.is_empty()
    }

    #[inline]
    pub(crate) fn bits(&self) -> usize {
        let top = self.0.last();
        top.map_or(0, |top| self.0.len() * 64 - top.leading_zeros() as usize)
    }

    /// The low 128 bits of `self >> shift`.
    #[inline]
    pub(crate) fn window(&self, shift: usize) -> u128 {
        let limb = |at| u128::from(self.0.get(shift / 64 + at).copied().unwrap_or(0));
        let offset = (shift % 64) as u32;
        (limb(0) | limb(1) << 64) >> offset | limb(2).unbounded_shl(128 - offset)
    }

    /// The 128 bits below bit number `bits`, which is above 0, filled up with zeros.
    #[inline]
    pub(crate) fn top(&self, bits: usize) -> u128 {
        match bits.checked_sub(128) {
            Some(shift) => self.window(shift),
            None => self.window(0) << (128 - bits),
        }
    }

    /// `self = self × factor + addend`, for a factor above 0.
    #[inline]
    pub(crate) fn scale(&mut self, factor: u64, addend: u64) {
        let mut carry = addend;
        for limb in &mut self.0 {
            let wide = u128::from(*limb) * u128::from(factor) + u128::from(carry);
            (*limb, carry) = (wide as u64, (wide >> 64) as u64);
        }
        if carry != 0 {
            self.0.push(carry);
        }
    }

    /// `self ×= factor`, for a factor above 0.
    #[inline]
    pub(crate) fn scale_wide(&mut self, factor: u128) {
        let (low, high) = (u128::from(factor as u64), factor >> 64);
        if high == 0 {
            return self.scale(low as u64, 0);
        }
        let mut carry = 0u128;
        for limb in &mut self.0 {
            let wide = u128::from(*limb) * low + u128::from(carry as u64);
            carry = u128::from(*limb) * high + (carry >> 64) + (wide >> 64);
            *limb = wide as u64;
        }
        self.0.extend([carry as u64, (carry >> 64) as u64]);
        self.trim();
    }

    /// `self += other × factor`.
    #[inline]
    pub(crate) fn add_scaled(&mut self, other: &Self, factor: u64) {
        if factor == 0 {
            return;
        }
        while self.0.len() < other.0.len() {
            self.0.push(0);
        }
        match add_scaled(&mut self.0, &other.0, factor) {
            0 => {}
            carry => self.0.push(carry),
        }
    }

    /// `self -= other × factor`, which must not be more than `self`.
    #[inline]
    pub(crate) fn sub_scaled(&mut self, other: &Self, factor: u64) {
        if factor != 0 {
            let borrow = sub_scaled(&mut self.0, &other.0, factor);
            debug_assert_eq!(borrow, 0);
            self.trim();
        }
    }

    pub(crate) fn times(&self, other: &Self) -> Self {
        // The inner loop is faster over the longer number.
        if self.0.len() < other.0.len() {
            return other.times(self);
        }
        let len = self.0.len() + other.0.len();
        // One limb more, which dividing the product would otherwise reallocate for.
        let mut product = Vec::with_capacity(len + 1);
        product.resize(len, 0);
        for (at, &factor) in other.0.iter().enumerate() {
            let end = at + self.0.len();
            product[end] = add_scaled(&mut product[at..end], &self.0, factor);
        }
        Self(product).trimmed()
    }

    /// Divides by `divisor` and returns the remainder.
    #[inline]
    pub(crate) fn divide_by(&mut self, divisor: Divisor) -> u64 {
        let mut remainder = 0;
        for limb in self.0.iter_mut().rev() {
            (*limb, remainder) = divisor.divide(remainder, *limb);
        }
        self.trim();
        remainder
    }

    /// Divides by `divisor`, which is above 0, and returns the remainder.
    pub(crate) fn divide_small(&mut self, divisor: u64) -> u64 {
        self.divide_by(Divisor::new(divisor))
    }

    /// Returns the quotient by `divisor`, which is above 0, and keeps the remainder.
    pub(crate) fn take_quotient(&mut self, divisor: &Self) -> Self {
        let len = divisor.0.len();
        if let [small] = divisor.0[..] {
            let remainder = self.divide_small(small);
            return core::mem::replace(self, u128::from(remainder).into());
        }
        // Schoolbook division. A digit guessed from the top 64 bits is at most 2 too high.
        let shift = divisor.bits() - 64;
        let top = Divisor::new(divisor.window(shift) as u64);
        let digits = (self.0.len() + 1).saturating_sub(len);
        let mut quotient = Vec::with_capacity(digits + 1);
        quotient.resize(digits, 0);
        self.0.push(0);
        for at in (0..digits).rev() {
            let window = self.window(at * 64 + shift);
            let mut digit = match (window >> 64) as u64 {
                high if high < top.get() => top.divide(high, window as u64).0,
                _ => u64::MAX,
            };
            let part = &mut self.0[at..=at + len];
            let mut is_negative = sub_scaled(part, &divisor.0, digit) != 0;
            while is_negative {
                digit -= 1;
                is_negative = add_scaled(part, &divisor.0, 1) == 0;
            }
            quotient[at] = digit;
        }
        self.trim();
        Self(quotient).trimmed()
    }

    /// The quotient by `divisor`, rounded up.
    pub(crate) fn div_ceil(mut self, divisor: &Self) -> Self {
        let mut quotient = self.take_quotient(divisor);
        quotient.scale(1, u64::from(!self.is_zero()));
        quotient
    }

    #[cfg(feature = "std")]
    pub(crate) fn log2(&self) -> f64 {
        let shift = self.bits().saturating_sub(64);
        (self.window(shift) as f64).log2() + shift as f64
    }
}

/// `sum += other × factor`, where `other` is no longer. Returns what is carried out.
#[inline]
fn add_scaled(sum: &mut [u64], other: &[u64], factor: u64) -> u64 {
    let (low, high) = sum.split_at_mut(other.len());
    let mut carry = 0;
    for (limb, &term) in low.iter_mut().zip(other) {
        let wide = u128::from(term) * u128::from(factor) + u128::from(*limb) + u128::from(carry);
        (*limb, carry) = (wide as u64, (wide >> 64) as u64);
    }
    for limb in high {
        if carry == 0 {
            break;
        }
        let (next, carried) = limb.overflowing_add(carry);
        (*limb, carry) = (next, carried.into());
    }
    carry
}

/// `rest -= other × factor`, where `other` is no longer. Returns what is borrowed.
#[inline]
fn sub_scaled(rest: &mut [u64], other: &[u64], factor: u64) -> u64 {
    let (low, high) = rest.split_at_mut(other.len());
    let mut borrow = 0;
    for (limb, &term) in low.iter_mut().zip(other) {
        let wide = u128::from(term) * u128::from(factor) + u128::from(borrow);
        let (next, borrowed) = limb.overflowing_sub(wide as u64);
        (*limb, borrow) = (next, (wide >> 64) as u64 + u64::from(borrowed));
    }
    for limb in high {
        let (next, borrowed) = limb.overflowing_sub(borrow);
        (*limb, borrow) = (next, borrowed.into());
    }
    borrow
}

#[cfg(test)]
mod tests {
    use num_bigint::BigUint;

    use super::*;

    fn big(nat: &Nat) -> BigUint {
        assert_ne!(nat.0.last(), Some(&0));
        let limbs = nat.0.iter().rev();
        limbs.fold(BigUint::ZERO, |sum, &limb| (sum << 64u8) + limb)
    }

    /// Every number of up to four limbs that are each at an edge, where carries go wrong.
    fn edge_numbers() -> Vec<Nat> {
        const LIMBS: [u64; 5] = [0, 1, 1 << 63, 0x9E37_79B9_7F4A_7C15, u64::MAX];
        let limbs = |number: usize| [1, 5, 25, 125].map(|place| LIMBS[number / place % 5]);
        (0..625)
            .map(|number| Nat(limbs(number).into()).trimmed())
            .collect()
    }

    #[test]
    fn arithmetic_agrees_with_num_bigint() {
        let numbers = edge_numbers();
        for (at, a) in numbers.iter().enumerate() {
            for b in numbers.iter().skip(at % 7).step_by(7) {
                let (big_a, big_b) = (big(a), big(b));
                assert_eq!(a.cmp(b), big_a.cmp(&big_b));
                assert_eq!(big(&a.times(b)), &big_a * &big_b);

                let factor = b.0.first().copied().unwrap_or(0);
                let mut sum = a.clone();
                sum.add_scaled(b, factor);
                assert_eq!(big(&sum), &big_a + &big_b * factor);
                sum.sub_scaled(b, factor);
                assert_eq!(&sum, a);

                if let wide @ 1.. = b.window(0) {
                    let mut product = a.clone();
                    product.scale_wide(wide);
                    assert_eq!(big(&product), &big_a * wide);
                }

                if !b.is_zero() {
                    let mut rest = a.clone();
                    assert_eq!(big(&rest.take_quotient(b)), &big_a / &big_b);
                    assert_eq!(big(&rest), &big_a % &big_b);
                    assert_eq!(
                        big(&a.clone().div_ceil(b)),
                        (&big_a + &big_b - 1u8) / &big_b
                    );
                }
            }
        }
    }

    #[test]
    fn bits_and_windows_agree_with_num_bigint() {
        for number in edge_numbers() {
            assert_eq!(number.bits() as u64, big(&number).bits());
            for shift in [0, 1, 63, 64, 100, 255, 300] {
                let expected = (big(&number) >> shift) % (BigUint::from(1u8) << 128u8);
                assert_eq!(BigUint::from(number.window(shift)), expected);
            }
        }
    }
}
