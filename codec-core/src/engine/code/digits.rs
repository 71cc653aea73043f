//! Between an interval and the digits of a code, check included.

use alloc::vec::Vec;

use super::interval::{Decoder, Encoder};
use crate::engine::nat::{Divisor, Nat};

/// Below this, multiplying by `Radix::reciprocal` divides exactly by any base up to 64.
const MAX_CHUNK: u64 = 1 << 58;

/// The arithmetic of an alphabet.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Radix {
    pub(super) base: u64,
    /// 2^64 / base, rounded up.
    reciprocal: u64,
    /// Digits are converted this many at a time.
    chunk_len: usize,
    /// The base to the power of `chunk_len`.
    chunk: Divisor,
    pub(super) prime: Divisor,
}

impl Radix {
    pub(super) const fn new(base: u64, prime: u64) -> Self {
        let chunk_len = MAX_CHUNK.ilog(base);
        Self {
            base,
            reciprocal: u64::MAX / base + 1,
            chunk_len: chunk_len as usize,
            chunk: Divisor::new(base.pow(chunk_len)),
            prime: Divisor::new(prime),
        }
    }

    fn check(&self, len: usize, kind: u8) -> u64 {
        self.prime.divide(0, len as u64 + u64::from(kind)).1
    }

    #[inline]
    fn power(&self, mut exponent: usize) -> Nat {
        let mut power = Nat::from(1);
        while exponent > self.chunk_len {
            power.scale(self.chunk.get(), 0);
            exponent -= self.chunk_len;
        }
        power.scale(self.base.pow(exponent as u32), 0);
        power
    }

    /// The fewest digits of which some code is sure to lie in the encoder's interval, and how
    /// many codes of that length pass the check.
    #[inline]
    fn length(&self, encoder: &Encoder) -> (usize, Nat) {
        let mut numbers_needed = encoder.points_needed();
        numbers_needed.scale(self.prime.get(), 0);
        // A guess that is never too high, as a chunk is below 2 to the power of its bits.
        let chunk_bits = self.chunk.get().ilog2() as usize + 1;
        let mut digits = (numbers_needed.bits() - 1) * self.chunk_len / chunk_bits;
        let mut points = self.power(digits);
        while points < numbers_needed {
            points.scale(self.base, 0);
            digits += 1;
        }
        points.divide_by(self.prime);
        (digits, points)
    }

    /// The digits of the code, most significant first, unless they are more than `max_len`.
    pub(super) fn write(&self, encoder: &Encoder, kind: u8, max_len: usize) -> Option<Vec<u8>> {
        let (len, points) = self.length(encoder);
        if len > max_len {
            return None;
        }
        let mut number = encoder.first_point(&points);
        number.scale(self.prime.get(), self.check(len, kind));
        let mut code: Vec<u8> = core::iter::repeat_n(0, len).collect();
        for digits in code.rchunks_mut(self.chunk_len) {
            let mut chunk = number.divide_by(self.chunk);
            for digit in digits.iter_mut().rev() {
                let rest = ((u128::from(chunk) * u128::from(self.reciprocal)) >> 64) as u64;
                (*digit, chunk) = ((chunk - rest * self.base) as u8, rest);
            }
        }
        Some(code)
    }

    /// A decoder at the code's point, if the code passes the check.
    #[inline]
    pub(super) fn read(&self, code: &[u8], kind: u8) -> Option<Decoder> {
        let mut number = Nat::from(0);
        for digits in code.rchunks(self.chunk_len).rev() {
            let chunk =
                (digits.iter()).fold(0, |chunk, &digit| chunk * self.base + u64::from(digit));
            number.scale(self.chunk.get(), chunk);
        }
        let passes = number.divide_by(self.prime) == self.check(code.len(), kind);
        let mut points = self.power(code.len());
        points.divide_by(self.prime);
        (passes && number < points).then(|| Decoder::new(number, points))
    }
}
