//! The quantizer that every contender but BitPack is given: 128 levels, no checks.

/// The nearest level, ties to even. In an `f64` the product is exact, so this is BitPack's result.
#[inline(always)]
pub fn level(value: f32) -> u32 {
    const ROUNDER: f64 = 1.5 * (1u64 << 52) as f64;
    (f64::from(value) * 127.0 + ROUNDER).to_bits() as u32
}

#[inline(always)]
pub fn value(level: impl Into<u32>) -> f32 {
    level.into() as f32 / 127.0
}
