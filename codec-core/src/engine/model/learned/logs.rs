//! Logarithms and chances in whole numbers, so that every language gets the same ones.

/// Logarithms are in 64ths of a bit.
pub const BIT: i32 = 64;
/// A chance is a share of this.
pub(super) const CERTAIN: u32 = 1 << 16;

/// About 64 × log2(`number`), which is at least 1. The result is at most 2,047.
#[inline(always)]
pub(super) fn log(number: u32) -> i32 {
    /// How far a parabola lies above each of the 64 steps of one doubling.
    static BULGES: [u8; 64] = {
        let mut bulges = [0; 64];
        let mut step = 0;
        while step < 64 {
            bulges[step] = ((step * (64 - step) * 22) >> 12) as u8;
            step += 1;
        }
        bulges
    };
    // A double holds the number exactly. Its exponent counts the doublings, and the top six bits
    // of its fraction are the step.
    let steps = |number: f64| (number.to_bits() >> 46) as i32;
    let steps = steps(number.into()) - steps(1.0);
    steps + i32::from(BULGES[steps as usize % 64])
}

/// The logarithm of the size of `number` plus 1, with the sign of `number`.
#[inline(always)]
pub(super) fn signed_log(number: i32) -> i32 {
    number.signum() * log(number.unsigned_abs() + 1)
}

/// The chance whose odds have the logarithm `lean`. It is never 0 or certain.
#[inline]
pub(super) fn chance(lean: i32) -> u32 {
    let size = lean.unsigned_abs().min(1023);
    let step = size & 63;
    let odds = (4096 + 64 * step - ((step * (64 - step) * 22) >> 6)) << (size >> 6);
    let lesser = (4096 * CERTAIN / (4096 + odds)).max(1);
    if lean > 0 { CERTAIN - lesser } else { lesser }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn logarithms_are_within_three_steps() {
        assert_eq!([1, 2, 3, 1000, u32::MAX].map(log), [0, 64, 101, 637, 2047]);
        for number in 1..100_000 {
            let exact = 64.0 * f64::from(number).log2();
            assert!((f64::from(log(number)) - exact).abs() < 3.0, "{number}");
        }
        assert_eq!([0, -1, 3, i32::MIN].map(signed_log), [0, -64, 128, -1984]);
    }

    #[test]
    fn chances_follow_the_logistic_curve() {
        let leans = [i32::MIN, -64, 0, 128, i32::MAX];
        assert_eq!(leans.map(chance), [1, 21845, 32768, 52429, 65535]);
        for lean in -600..600 {
            let exact = 65536.0 / (1.0 + (-f64::from(lean) / 64.0).exp2());
            assert!(
                (f64::from(chance(lean)) / exact - 1.0).abs() < 0.02,
                "{lean}"
            );
        }
    }
}
