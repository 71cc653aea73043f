//! The quantizer that every contender but BitPack is given: 128 levels, no checks.

/// The nearest level, ties to even. In an `f64` the product is exact, so this is BitPack's result.
#[inline(always)]
pub fn level(value: f32) -> u32 {
    const ROUNDER: f64 = 1.5 * (1u64 << 52) as f64;
    (f64::from(value) * 127.0 + ROUNDER).to_bits() as u32
}

/// The same in `f32`. It rounds twice, so a value close to a tie can get the further level.
#[inline(always)]
pub fn level_in_f32(value: f32) -> u32 {
    const ROUNDER: f32 = 1.5 * (1u32 << 23) as f32;
    let rounded = value * 127.0 + ROUNDER;
    rounded.to_bits().wrapping_sub(ROUNDER.to_bits())
}

#[inline(always)]
pub fn value(level: impl Into<u32>) -> f32 {
    level.into() as f32 / 127.0
}
