//! Arithmetic that gives the same bits on every platform.
//!
//! IEEE 754 fixes the results of +, -, *, / and square roots, but not those of the standard
//! library's logarithms and powers, so the learner has its own.

/// The logarithm to base 2 of a positive, normal `number`, to about nine digits.
pub(crate) fn log2(number: f64) -> f64 {
    let bits = number.to_bits();
    let exponent = (bits >> 52) as i32 - 1023;
    let fraction = f64::from_bits(bits & ((1 << 52) - 1) | 1023 << 52);
    let ratio = (fraction - 1.0) / (fraction + 1.0);
    let term = |sum: f64, odd: u8| sum * ratio * ratio + 1.0 / f64::from(odd);
    let series = [17, 15, 13, 11, 9, 7, 5, 3, 1].into_iter().fold(0.0, term);
    f64::from(exponent) + 2.0 * ratio * series * std::f64::consts::LOG2_E
}

/// The chance whose odds are 2 to the power of `bits`, to about three digits.
pub(crate) fn logistic(bits: f32) -> f32 {
    let shifted = bits.clamp(-30.0, 30.0) + 127.0;
    let whole = shifted as u32;
    let part = shifted - whole as f32;
    let odds =
        f32::from_bits(whole << 23) * (1.0 + part * (0.6951 + part * (0.2262 + part * 0.0787)));
    odds / (1.0 + odds)
}

/// At most `count` of `items`, evenly spaced.
pub(crate) fn spaced<T>(items: &[T], count: usize) -> impl Iterator<Item = &T> {
    let (len, count) = (items.len() as u64, count.min(items.len()) as u64);
    (0..count).map(move |step| &items[(step * len / count) as usize])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn logarithms_and_chances_match_the_standard_library() {
        for number in [1e-30, 0.3, 1.0, 1.999, 2.0, 12345.678] {
            assert!((log2(number) - number.log2()).abs() < 1e-8, "{number}");
        }
        for bits in [-20.5f32, -3.3, 0.0, 0.99, 7.25] {
            let exact = 1.0 / (1.0 + (-bits).exp2());
            assert!((logistic(bits) / exact - 1.0).abs() < 1e-3, "{bits}");
        }
    }
}
