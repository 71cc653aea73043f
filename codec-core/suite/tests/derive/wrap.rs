//! Quantized floats that are taken modulo their range.

use std::f32::consts::{PI, TAU};

use codec_core::{BitPack, ErrorKind};

use crate::derive::support::{cannot_store, newtype, refuses, stores, stores_as};

newtype!(Yaw: #[bits(8)] #[quantize(0.0..360.0)] #[bitpack(wrap)] f32);

#[test]
fn the_ends_are_one_level_and_8_bits_give_256() {
    for level in 0..=u8::MAX {
        stores(Yaw(f32::from(level) * 1.40625), &[level]);
    }
    for near_an_end in [360.0, 359.9, -0.1, -0.0, -f32::MIN_POSITIVE, -720.0] {
        stores_as(&Yaw(near_an_end), &[0], &Yaw(0.0));
    }
    stores_as(&Yaw(-90.0), &[192], &Yaw(270.0));
    assert_eq!(Yaw(-90.0).to_code().unwrap(), "66RB");
}

#[test]
fn huge_values_agree_with_integer_arithmetic() {
    newtype!(Degrees: #[quantize(-180.0..180.0, step = 1.0)] #[bitpack(wrap)] f64);

    for whole in (0..120).flat_map(|power| [7_i128 << power, -11 << power]) {
        let level = (whole + 180).rem_euclid(360) as u16;
        let loaded = Degrees(f64::from(level) - 180.0);
        stores_as(&Degrees(whole as f64), &level.to_le_bytes(), &loaded);
    }
    refuses::<Degrees>(&360_u16.to_le_bytes(), ErrorKind::InvalidValue, "");
}

#[test]
fn saving_a_loaded_value_changes_nothing() {
    fn every_level<T: BitPack>() {
        for bytes in (0..=u16::MAX).map(u16::to_le_bytes) {
            assert_eq!(T::from_bytes(&bytes).unwrap().to_bytes().unwrap(), bytes);
        }
    }
    newtype!(Signed: #[bits(16)] #[quantize(-PI..PI)] #[bitpack(wrap)] f32);
    newtype!(Turn: #[bits(16)] #[quantize(0.0..TAU)] #[bitpack(wrap)] f32);
    newtype!(Far: #[bits(16)] #[quantize(100.1..100.7)] #[bitpack(wrap)] f32);

    every_level::<Signed>();
    every_level::<Turn>();
    every_level::<Far>();
    stores(Signed(0.0), &[0, 0x80]);
}

#[test]
fn only_finite_values_wrap() {
    for value in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        let error = cannot_store(Yaw(value), ErrorKind::OutOfRange, "");
        assert_eq!(
            error.to_string(),
            format!("{value} cannot be wrapped; give a finite number")
        );
    }
}

#[test]
fn was_turns_it_on_and_off_and_a_default_may_lie_outside() {
    #[derive(BitPack, Debug, PartialEq)]
    #[bitpack(version = 2)]
    struct Paint {
        #[bits(1)]
        #[quantize(0.0..1.0)]
        #[bitpack(wrap, was(version = 1, wrap = false))]
        on: [f32; 1],
        #[bits(1)]
        #[quantize(0.0..1.0)]
        #[bitpack(clamp, was(version = 1, wrap = true))]
        off: f32,
        #[quantize(90.0..450.0)]
        #[bitpack(wrap, since = 2)]
        zero: f32,
        #[quantize(0.0..360.0)]
        #[bitpack(wrap, since = 2, default = 450.0)]
        given: f32,
    }

    let paint = Paint {
        on: [1.0],
        off: 0.5,
        zero: 360.0,
        given: 450.0,
    };
    assert_eq!(paint.to_bytes_at_version(1).unwrap(), [0x81, 1]);
    assert_eq!(Paint::from_bytes(&[0x81, 1]).unwrap(), paint);
}
