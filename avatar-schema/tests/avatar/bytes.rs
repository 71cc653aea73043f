//! The avatar as bytes.

use crate::common::{HALF_STEP, assert_close, classic_vectors, random_avatar};
use avatar_schema::{Avatar, AvatarDocument};
use codec_core::{BitPack, ErrorKind};

#[test]
fn an_avatar_is_235_bits_in_30_bytes() {
    assert_eq!((Avatar::MAX_BITS, Avatar::MAX_BYTES), (235, 30));
    assert_eq!(Avatar::default().to_bitvec().unwrap().len(), 235);
    assert_eq!(Avatar::default().pack_into(&mut [0; 64]).unwrap(), 30);
}

#[test]
fn the_samples_bytes_are_fixed() {
    let mut bytes = [
        0x83, 0xC6, 0x96, 0xA7, 0x0F, 0x05, 0x04, 0xDB, 0x31, 0x2E, 0xFF, 0xCD, 0x68, 0x32, 0xC9,
        0x90, 0x6C, 0x56, 0x67, 0x8C, 0x26, 0x66, 0x4E, 0xF1, 0xC7, 0x77, 0x5A, 0xEF, 0xD2, 0x01,
    ];
    let sample = crate::common::sample();
    assert_eq!(sample.to_bytes().unwrap(), bytes);
    for version in 1..=3 {
        bytes[0] = 0x80 | version;
        assert_eq!(sample.to_bytes_at_version(version).unwrap(), bytes);
        assert_close(&Avatar::from_bytes(&bytes).unwrap(), &sample, HALF_STEP);
    }
}

#[test]
fn bytes_are_those_of_dotnets_bit_array() {
    for (code, avatar) in classic_vectors() {
        let mut bytes = [0u8; 30];
        for (place, character) in code.chars().enumerate() {
            let digit = character.to_digit(32).unwrap() as u8;
            for bit in 0..5 {
                let at = place * 5 + bit;
                bytes[at / 8] |= (digit >> bit & 1) << (at % 8);
            }
        }
        assert_eq!(avatar.to_bytes_at_version(1).unwrap(), bytes, "{code}");
        assert_close(&Avatar::from_bytes(&bytes).unwrap(), &avatar, HALF_STEP);
    }
}

#[test]
fn loading_is_within_half_a_step_and_saving_again_changes_nothing() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..2000 {
        let avatar = random_avatar(&mut random);
        let bytes = avatar.to_bytes().unwrap();
        let loaded = Avatar::from_bytes(&bytes).unwrap();
        assert_close(&loaded, &avatar, HALF_STEP);
        assert_eq!(loaded.to_bytes().unwrap(), bytes);
    }
}

#[test]
fn the_default_loads_back_exactly() {
    let bytes = Avatar::default().to_bytes().unwrap();
    assert_eq!(Avatar::from_bytes(&bytes).unwrap(), Avatar::default());
}

#[test]
fn a_value_that_does_not_fit_is_named() {
    let mut avatar = Avatar::default();
    avatar.body_blends.waist = f32::NAN;
    assert_eq!(avatar.to_bytes().unwrap_err().path(), "body_blends.Waist");
    avatar.hair_color.r = 1.5;
    let error = avatar.to_bytes().unwrap_err();
    assert_eq!(
        (error.kind(), error.path()),
        (ErrorKind::OutOfRange, "hair_color.r")
    );
}

#[test]
fn json_and_bytes_accept_the_same_values() {
    let both_accept = |avatar: Avatar| {
        let packs = avatar.to_bytes().is_ok();
        assert_eq!(
            AvatarDocument::from(avatar.clone()).to_json().is_ok(),
            packs,
            "{avatar:?}"
        );
        packs
    };
    for field in 0..8 {
        let fits = |&value: &u8| {
            let mut avatar = Avatar::default();
            *crate::common::items(&mut avatar)[field] = value;
            both_accept(avatar)
        };
        assert_eq!((0..=u8::MAX).filter(fits).count(), 8);
    }
    for edge in [-0.5 / 127.0, 127.5 / 127.0_f32] {
        let fits = |&value: &f32| {
            let (mut color, mut blend) = (Avatar::default(), Avatar::default());
            color.top_color.g = value;
            blend.body_blends.thigh = value;
            both_accept(color) & both_accept(blend)
        };
        let accepted = [edge.next_down(), edge, edge.next_up()]
            .into_iter()
            .filter(fits)
            .count();
        assert!(
            matches!(accepted, 1 | 2),
            "the range does not end at {edge}"
        );
    }
}

#[test]
fn json_keys_are_the_schemas_fields() {
    let json = AvatarDocument::default().to_json().unwrap();
    let keys: Vec<_> = json
        .lines()
        .filter_map(|line| line.split('"').nth(1))
        .collect();
    let fields: Vec<_> = Avatar::SCHEMA
        .fields()
        .iter()
        .map(|field| field.name())
        .collect();
    assert_eq!(keys[1..], fields);
}
