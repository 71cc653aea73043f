//! Every level of a quantizer survives decoding and encoding, and lies where the format says.

use codec_core::BitPack;
use fastrand::Rng;

/// Up to this level all are tried: in a release build that covers every `f32` quantizer.
const EXHAUSTIVE: u64 = if cfg!(debug_assertions) {
    1 << 14
} else {
    1 << 24
};

fn levels(last: u64) -> Vec<u64> {
    if last <= EXHAUSTIVE {
        return (0..=last).collect();
    }
    let mut rng = Rng::with_seed(last);
    let ends_and_middle = [0, last / 2 - 500, last - 1000].map(|from| from..=from + 1000);
    let mut levels: Vec<u64> = ends_and_middle.into_iter().flatten().collect();
    levels.extend((0..EXHAUSTIVE.min(1 << 20)).map(|_| rng.u64(..=last)));
    levels.sort_unstable();
    levels.dedup();
    levels
}

fn check<T: BitPack>(value_of: fn(&T) -> f64, (start, end): (f64, f64), last: u64, epsilon: f64) {
    assert_eq!(T::MAX_BITS as u32, last.ilog2() + 1);
    let slack = 2.0 * epsilon * start.abs().max(end.abs());
    let mut below = f64::NEG_INFINITY;
    for level in levels(last) {
        let decoded = T::from_bytes(&level.to_le_bytes()[..T::MAX_BYTES]).unwrap();
        let mut encoded = [0; 8];
        decoded.pack_into(&mut encoded).unwrap();
        assert_eq!(u64::from_le_bytes(encoded), level);

        let value = value_of(&decoded);
        let ideal = start + (end - start) * (level as f64 / last as f64);
        assert!(
            (value - ideal).abs() <= slack,
            "level {level} is {value}, not {ideal}"
        );
        assert!(value > below, "level {level} is not above the one before");
        assert_eq!((value == start, value == end), (level == 0, level == last));
        below = value;
    }
    assert!(
        T::from_bytes(&(last + 1).to_le_bytes()[..(last + 1).ilog2() as usize / 8 + 1]).is_err()
    );
}

macro_rules! quantizers {
    ($($name:ident: $float:ident, $start:expr, $end:expr, $(bits $bits:literal,)? $(step $step:expr,)? last $last:expr;)*) => {$(
        #[test]
        fn $name() {
            #[derive(BitPack)]
            struct Level($(#[bits($bits)])? #[quantize($start..$end $(, step = $step)?)] $float);

            let ends: [$float; 2] = [$start, $end];
            let [start, end] = ends.map(f64::from);
            check(|level: &Level| level.0.into(), (start, end), $last, $float::EPSILON.into());
        }
    )*};
}

quantizers! {
    default: f32, 0.0, 1.0, last 127;
    one_bit: f32, 0.0, 1.0, bits 1, last 1;
    stick: f32, -1.0, 1.0, bits 10, last 1022;
    coarsest_stick: f32, -1.0, 1.0, bits 2, last 2;
    angle: f32, -std::f32::consts::PI, std::f32::consts::PI, bits 14, last 16_382;
    lopsided: f32, -0.1, 0.7, bits 13, last 8191;
    negative: f32, -273.15, -0.01, bits 12, last 4095;
    far_from_zero: f32, 1_000_000.0, 1_000_001.0, bits 4, last 15;
    tiny: f32, 1e-30, 3e-30, bits 12, last 4095;
    huge: f32, -3e38, 3.4e38, bits 12, last 4095;
    hundredths: f32, -5.0, 95.0, step 0.01, last 10_000;
    thirds: f32, 0.1, 1.1, step 1.0 / 3.0, last 3;
    finest_unit: f32, 0.0, 1.0, bits 24, last (1 << 24) - 1;
    finest_stick: f32, -1.0, 1.0, bits 25, last (1 << 25) - 2;
    finest_lopsided: f32, -0.1, 0.7, bits 23, last (1 << 23) - 1;
    finest_octave: f32, 1.0, 2.0, bits 23, last (1 << 23) - 1;
    every_float_of_an_octave: f32, 1.0, 2.0, step f32::EPSILON, last 1 << 23;
    wide_default: f64, 0.0, 1.0, last 127;
    wide_lopsided: f64, -0.1, 0.7, bits 14, last 16_383;
    wide_huge: f64, -1e300, 3e300, bits 12, last 4095;
    wide_tiny: f64, 1e-300, 3e-300, bits 12, last 4095;
    wide_longitude: f64, -180.0, 180.0, step 1e-7, last 3_600_000_000;
    wide_finest_unit: f64, 0.0, 1.0, bits 49, last (1 << 49) - 1;
    wide_finest_lopsided: f64, -0.1, 0.7, bits 48, last (1 << 48) - 1;
    wide_finest_far_from_zero: f64, 1e9, 1_000_000_001.0, bits 19, last (1 << 19) - 1;
}
