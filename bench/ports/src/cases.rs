//! What is timed. A new case is one more line in `all`, of any struct or enum.

use avatar_schema::Avatar;
use codec_core::BitPack;
use seq_macro::seq;
use test_support::corpus::{Design, Face};

use crate::Case;

const LENGTH: usize = 16_384;

/// The type with which the generator's tests compare the three languages on long codes.
#[derive(BitPack, Default)]
#[bitpack(model = "../../codec-gen/tests/languages/models/likely.model")]
struct Likely {
    #[bits(2)]
    #[bitpack(max_len = 16_384)]
    base: Vec<u8>,
    #[bits(2)]
    #[bitpack(max_len = 16_384)]
    weights: Vec<u8>,
    #[bitpack(max_len = 16_384)]
    heavy: Vec<u8>,
    #[bits(2)]
    #[bitpack(max_len = 16_384, unordered)]
    keys: Vec<u8>,
}

#[derive(BitPack)]
struct Plain(#[bitpack(max_len = 16_384)] Vec<u8>);

#[derive(BitPack)]
enum Gear {
    Reverse,
    Neutral,
    Low,
    High,
    Overdrive,
}

seq!(N in 0..10 {
    #[derive(BitPack)]
    struct Forty {
        #(
            byte~N: u8,
            flag~N: bool,
            gear~N: Gear,
            #[bits(10)]
            #[quantize(0.0..=1.0)]
            slider~N: f32,
        )*
    }

    fn forty() -> Forty {
        let (byte, flag) = (|at: u8| 255 - at * 23, |at: u8| at % 3 == 1);
        Forty {
            #(byte~N: byte(N), flag~N: flag(N), gear~N: Gear::High, slider~N: N as f32 / 11.0,)*
        }
    }
});

/// An avatar so unlike the default that its code is dense.
fn unusual_avatar() -> Avatar {
    let usual = Avatar::default().to_bytes().unwrap();
    let mut bytes = Vec::from_iter(usual.iter().map(|byte| !byte));
    // The first byte holds the version, and the last one ends in padding.
    let last = bytes.len() - 1;
    (bytes[0], bytes[last]) = (usual[0], usual[last]);
    Avatar::from_bytes(&bytes).unwrap()
}

fn usual_avatar() -> Avatar {
    let mut avatar = Avatar::default();
    avatar.hair = 5;
    avatar.body_blends.belly = 0.5;
    avatar
}

/// A `Likely` with one list of zeros, in which the last of every `period` values is 1.
fn likely(list: fn(&mut Likely) -> &mut Vec<u8>, period: usize) -> Likely {
    let mut value = Likely::default();
    list(&mut value).extend((1..=LENGTH).map(|place| u8::from(place % period == 0)));
    value
}

/// Every tenth value.
fn spread<T>(values: Vec<T>) -> Vec<T> {
    values.into_iter().step_by(10).collect()
}

fn largest(designs: Vec<Design>) -> Vec<Design> {
    let parts = |design: &Design| design.tiles.len() + design.links.len();
    Vec::from_iter(designs.into_iter().max_by_key(parts))
}

pub fn all() -> Vec<Case> {
    let never = usize::MAX;
    let bytes = |length: u32| Plain((0..length).map(|at| (at * at % 251) as u8).collect());
    vec![
        Case::new("`base`", likely(|it| &mut it.base, never)),
        Case::new("`weights`", likely(|it| &mut it.weights, never)),
        Case::new("`weights` of 2^31", likely(|it| &mut it.heavy, never)),
        Case::new("`keys`", likely(|it| &mut it.keys, never)),
        Case::new("`base`, 1 in 100 unlikely", likely(|it| &mut it.base, 100)),
        Case::new("6,000 bytes, dense", bytes(6000)),
        Case::new("30 bytes, dense", bytes(30)),
        Case::new("40 fields, dense", forty()),
        Case::new("an avatar, dense", unusual_avatar()),
        Case::new("an avatar, modelled", usual_avatar()),
        Case::learned::<Face>("faces, learned", "faces", spread),
        Case::learned::<Design>("designs, learned", "designs", spread),
        Case::learned::<Design>("the largest design, learned", "designs", largest),
        Case::level("500 parts, learned", 500),
        Case::level("5,000 parts, learned", 5000),
    ]
}
