//! Integer logarithms, powers and hashes. A logarithm is base 2, counted in 256ths.

/// One whole bit as a logarithm.
pub(super) const BIT: i32 = 256;
/// Certainty as a probability, and the weight of a vote at distance 0.
pub(super) const ONE: u64 = 1 << 16;
/// Log-odds stay within this of zero.
pub(super) const MAX_ODDS: i32 = 16 * BIT - 1;

/// `floor(256 × log2(1 + i/256))`
const LOGS: [u8; 256] = {
    let mut table = [0; 256];
    let mut i = 0;
    while i < 256 {
        // Each squaring moves one bit of the logarithm into the integer part.
        let mut x = (256 + i as u128) << 54;
        let mut bit = 0;
        while bit < 8 {
            x = (x * x) >> 62;
            let whole = (x >> 63) as u8;
            table[i] = table[i] << 1 | whole;
            x >>= whole;
            bit += 1;
        }
        i += 1;
    }
    table
};

/// `floor(65536 × 2^(−i/256))`
const POWERS: [u32; 256] = {
    /// `2^(−1/256)` with 48 fraction bits.
    const RATIO: u128 = 0xff4e_cb59_511e;
    let mut table = [0; 256];
    let mut x = 1 << 64;
    let mut i = 0;
    while i < 256 {
        table[i] = (x >> 48) as u32;
        x = (x * RATIO) >> 48;
        i += 1;
    }
    table
};

/// The logarithm of `x`, or 0 for 0.
#[inline]
pub(super) fn log(x: u64) -> i32 {
    let whole = (x | 1).ilog2();
    let fraction = (x << (63 - whole) >> 55) as u8;
    whole as i32 * BIT + i32::from(LOGS[usize::from(fraction)])
}

/// [`log`] of a magnitude that may pass 64 bits.
#[inline]
pub(super) fn wide_log(x: i128) -> i32 {
    const SPARE_BITS: i32 = 16;
    let x = x.unsigned_abs();
    u64::try_from(x).map_or_else(|_| log((x >> SPARE_BITS) as u64) + SPARE_BITS * BIT, log)
}

/// [`ONE`], halved for every [`BIT`] of a `distance` that is not negative.
#[inline]
pub(super) fn fade(distance: i32) -> u32 {
    POWERS[(distance & 255) as usize] >> (distance >> 8).min(31)
}

/// The probability, 1 to 65,535, that has the log-odds `odds`.
#[inline]
pub(super) fn probability(odds: i32) -> u32 {
    let likelier = u32::MAX / (ONE as u32 + fade(odds.abs()));
    if odds < 0 {
        ONE as u32 - likelier
    } else {
        likelier
    }
}

/// Log-odds and their probability, as a belief for evidence to move.
#[derive(Clone, Copy)]
pub(super) struct Prior {
    pub(super) odds: i32,
    p: u64,
}

impl Prior {
    #[inline]
    pub(super) fn new(odds: i32) -> Self {
        let odds = odds.clamp(-MAX_ODDS, MAX_ODDS);
        Self {
            odds,
            p: probability(odds).into(),
        }
    }

    /// How far votes for false and true move the log-odds, if the prior is worth `strength` votes.
    #[inline]
    pub(super) fn shift(self, [no, yes]: [u64; 2], strength: u64) -> i32 {
        if no + yes == 0 {
            return 0;
        }
        log(yes * ONE + strength * self.p) - log(no * ONE + strength * (ONE - self.p)) - self.odds
    }
}

/// Numbers buckets that grow with `x`, `2^detail` of them to each doubling.
#[inline]
pub(super) fn bucket(x: u64, detail: u32) -> u64 {
    let dropped = (x | 1).ilog2().saturating_sub(detail);
    (u64::from(dropped) << detail) + (x >> dropped)
}

/// The coarsest [`bucket`] of the magnitude of `x`, with its sign in two's complement.
#[inline]
pub(super) fn signed_bucket(x: i128) -> u64 {
    let size = bucket(x.unsigned_abs() as u64, 0);
    if x < 0 { size.wrapping_neg() } else { size }
}

/// Folds `fields` into a hash, starting from `seed`.
#[inline]
pub(super) fn hash<const N: usize>(seed: u64, fields: [u64; N]) -> u64 {
    const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
    fields.iter().fold(seed, |hash, &field| {
        (hash.rotate_left(29) ^ field)
            .wrapping_add(1)
            .wrapping_mul(GOLDEN_RATIO)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tables_follow_their_formulas() {
        for i in 0..256 {
            let fraction = i as f64 / 256.0;
            assert_eq!(LOGS[i], (256.0 * (1.0 + fraction).log2()) as u8, "{i}");
            assert_eq!(POWERS[i], (65536.0 * (-fraction).exp2()) as u32, "{i}");
        }
    }

    #[test]
    fn no_outcome_is_impossible() {
        assert_eq!(
            [-99_999, 0, BIT, 99_999].map(probability),
            [1, 32_767, 43_690, 65_535]
        );
    }

    #[test]
    fn logarithms_reach_past_64_bits() {
        assert_eq!(
            [1, 3, -(1 << 64), 3 << 70].map(wide_log),
            [0, 405, 64 * BIT, 70 * BIT + 405]
        );
    }
}
