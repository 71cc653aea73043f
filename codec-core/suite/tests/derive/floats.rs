//! Raw and quantized floats. `optimized/levels.rs` covers every level.

use codec_core::{BitPack, ErrorKind};

use crate::derive::support::{cannot_store, newtype, refuses, stores, stores_as};

newtype!(Weight: #[quantize(0.0..1.0)] f32);

#[test]
fn a_raw_float_keeps_every_bit() {
    stores(1.5_f32, &[0, 0, 0xC0, 0x3F]);
    stores(f64::NEG_INFINITY, &[0, 0, 0, 0, 0, 0, 0xF0, 0xFF]);
    for bits in [0x8000_0000_u32, 0x7FC0_1234] {
        assert_eq!(f32::from_bits(bits).to_bytes().unwrap(), bits.to_le_bytes());
        assert_eq!(
            f32::from_bytes(&bits.to_le_bytes()).unwrap().to_bits(),
            bits
        );
    }
}

#[test]
fn quantize_gives_128_levels_with_both_ends() {
    newtype!(Inclusive: #[quantize(0.0..=1.0)] f64);

    stores(Weight(0.0), &[0]);
    stores(Weight(1.0), &[127]);
    stores_as(&Weight(0.3), &[38], &Weight(38.0 / 127.0));
    stores(Inclusive(1.0), &[127]);
    stores_as(&Inclusive(0.3), &[38], &Inclusive(38.0 / 127.0));
}

#[test]
fn a_symmetric_range_has_a_level_at_zero() {
    newtype!(Stick: #[bits(8)] #[quantize(-1.0..1.0)] f32);

    stores(Stick(-1.0), &[0]);
    stores(Stick(0.0), &[127]);
    stores(Stick(1.0), &[254]);
    refuses::<Stick>(&[255], ErrorKind::InvalidValue, "");
}

#[test]
fn step_sets_the_levels() {
    const TANK: f32 = 10.0;
    newtype!(Fuel: #[quantize(0..TANK, step = 0.25)] f32);
    newtype!(Tenths: #[quantize(0.0..1.0, step = 0.1)] f32);

    stores(Fuel(2.75), &[11]);
    stores(Fuel(10.0), &[40]);
    refuses::<Fuel>(&[41], ErrorKind::InvalidValue, "");
    stores(Tenths(0.7), &[7]);
}

#[test]
fn the_ends_may_be_integers_of_any_size() {
    newtype!(Gold: #[quantize(0..5_000_000_000, step = 1_000_000_000)] f64);

    stores(Gold(4e9), &[4]);
}

#[test]
fn a_tie_goes_to_the_even_level_but_never_past_an_end() {
    newtype!(Stars: #[quantize(0.0..3.0, step = 1.0)] f64);

    for (value, level) in [(-0.5, 0), (0.5, 0), (1.5, 2), (2.5, 2), (3.5, 3)] {
        stores_as(&Stars(value), &[level], &Stars(level.into()));
    }
    cannot_store(Stars((-0.5_f64).next_down()), ErrorKind::OutOfRange, "");
    cannot_store(Stars(3.5_f64.next_up()), ErrorKind::OutOfRange, "");
}

#[test]
fn more_than_half_a_step_outside_is_an_error() {
    stores_as(&Weight(1.003), &[127], &Weight(1.0));
    stores_as(&Weight(-0.003), &[0], &Weight(0.0));
    for value in [
        1.004,
        -0.004,
        1e9,
        -1e9,
        f32::MAX,
        f32::MIN,
        f32::INFINITY,
        f32::NEG_INFINITY,
        f32::NAN,
        -f32::NAN,
    ] {
        cannot_store(Weight(value), ErrorKind::OutOfRange, "");
    }
}

#[test]
fn clamp_takes_everything_but_nan() {
    newtype!(Clamped: #[quantize(0.0..1.0)] #[bitpack(clamp)] f32);

    stores_as(&Clamped(f32::INFINITY), &[127], &Clamped(1.0));
    stores_as(&Clamped(-3.0), &[0], &Clamped(0.0));
    cannot_store(Clamped(f32::NAN), ErrorKind::OutOfRange, "");
}
