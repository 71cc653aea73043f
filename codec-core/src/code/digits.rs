//! Between an interval and the digits of a code, check included.

use alloc::vec::Vec;

use super::Alphabet;
use super::interval::{Decoder, Encoder};
use super::nat::Nat;

/// The most digits that fit a limb, and the base to that power.
fn chunk(base: u64) -> (usize, u64) {
    let (mut digits, mut power) = (1, base);
    while let Some(next) = power.checked_mul(base) {
        (digits, power) = (digits + 1, next);
    }
    (digits, power)
}

/// How many codes of `len` digits pass the check: one in every `prime` numbers.
fn points(alphabet: &Alphabet, len: usize) -> Nat {
    let (digits, power) = chunk(alphabet.base());
    let mut numbers = Nat::from(u128::from(alphabet.base().pow((len % digits) as u32)));
    for _ in 0..len / digits {
        numbers.scale(power, 0);
    }
    numbers.divide_small(alphabet.prime());
    numbers
}

fn check(alphabet: &Alphabet, len: usize, kind: u8) -> u64 {
    (len as u64 + u64::from(kind)) % alphabet.prime()
}

/// The fewest digits of which some code is sure to lie in the encoder's interval.
pub(super) fn length(encoder: &Encoder, alphabet: &Alphabet) -> usize {
    let (digits, power) = chunk(alphabet.base());
    let mut highest = encoder.points_needed();
    highest.scale(alphabet.prime(), 0);
    highest.sub_scaled(&1.into(), 1);
    let mut len = 0;
    while highest.bits() > 64 {
        highest.divide_small(power);
        len += digits;
    }
    let top = highest.window(0) as u64;
    len + top
        .checked_ilog(alphabet.base())
        .map_or(0, |log| log as usize + 1)
}

/// The `len` digits of the code, most significant first.
pub(super) fn write(encoder: &Encoder, alphabet: &Alphabet, len: usize, kind: u8) -> Vec<u8> {
    let base = alphabet.base();
    let (digits, power) = chunk(base);
    let mut number = encoder.first_point(&points(alphabet, len));
    number.scale(alphabet.prime(), check(alphabet, len, kind));
    let mut code = alloc::vec![0; len];
    for digits in code.rchunks_mut(digits) {
        let mut limb = number.divide_small(power);
        for digit in digits.iter_mut().rev() {
            (*digit, limb) = ((limb % base) as u8, limb / base);
        }
    }
    code
}

/// A decoder at the code's point, if the code passes the check.
pub(super) fn read(code: &[u8], alphabet: &Alphabet, kind: u8) -> Option<Decoder> {
    let base = alphabet.base();
    let (digits, power) = chunk(base);
    let mut number = Nat::from(0);
    for digits in code.rchunks(digits).rev() {
        let limb = (digits.iter()).fold(0, |limb, &digit| limb * base + u64::from(digit));
        number.scale(power, limb);
    }
    let passes = number.divide_small(alphabet.prime()) == check(alphabet, code.len(), kind);
    let points = points(alphabet, code.len());
    (passes && number < points).then(|| Decoder::new(number, points))
}
