//! A type with every kind of field, for the targets to decode.

#![forbid(unsafe_code)]

use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZeroI16;

use codec_core::BitPack;
use codec_core::bitvec::vec::BitVec;

/// The version of `Save` whose section is a learned one. It has the same fields as the newest.
pub const LEARNED_VERSION: u8 = 8;

#[derive(BitPack, Debug, PartialEq)]
#[bitpack(version = 9, model = "save.model")]
pub struct Save {
    #[range(-5..=12)]
    #[bitpack(was(version = 1, range = 0..=7))]
    level: i8,
    #[quantize(-1.0..1.0)]
    #[bitpack(since = 2, default = 0.0)]
    tilt: f32,
    #[bitpack(max_len = 3)]
    party: Vec<Member>,
    #[range(0..1000)]
    #[bitpack(max_len = 40, unordered, was(version = 7, range = 2..500))]
    deck: Vec<u16>,
    extra: Option<Box<Extra>>,
}

#[derive(BitPack, Debug, PartialEq)]
#[bitpack(version = 2)]
enum Member {
    Dog,
    Knight(Option<Hat>),
    #[bitpack(since = 2)]
    Bard {
        #[bitpack(max_len = 5)]
        name: String,
    },
}

#[derive(BitPack, Debug, PartialEq)]
#[bitpack(tag_bits = 3)]
#[repr(u8)]
enum Hat {
    Cap = 1,
    Crown(NonZeroI16) = 6,
}

#[derive(BitPack, Debug, PartialEq)]
struct Extra {
    letter: char,
    #[bits(67)]
    wide: i128,
    #[bitpack(max_len = 3)]
    ids: BTreeSet<u128>,
    #[bitpack(max_len = 2)]
    notes: BTreeMap<String, (bool, u8)>,
    #[bitpack(max_len = 9)]
    flags: BitVec<u8>,
}

/// The same values of `Save` every time: three that use every field, and then some from noise.
pub fn saves() -> impl Iterator<Item = Save> {
    let noise =
        |seed: u32| (0..200).map(move |at| crc32fast::hash(&(seed * 200 + at).to_le_bytes()) as u8);
    let bytes = (0..).map(move |seed| Vec::from_iter([9].into_iter().chain(noise(seed))));
    let from_noise = bytes.filter_map(|bytes| Some(Save::from_prefix(&bytes).ok()?.value));
    (1..=3).map(full_save).chain(from_noise)
}

fn full_save(number: u8) -> Save {
    let (crown, name) = (Hat::Crown(NonZeroI16::MIN), "la".to_string());
    Save {
        level: number as i8,
        tilt: 0.0,
        party: vec![
            Member::Dog,
            Member::Knight(Some(crown)),
            Member::Bard { name },
        ],
        deck: vec![3, 3, 100 * u16::from(number), 999],
        extra: Some(Box::new(Extra {
            letter: 'é',
            wide: -i128::from(number) << 60,
            ids: [1, u128::MAX >> number].into(),
            notes: [("a".to_string(), (true, number))].into(),
            flags: BitVec::from_element(number),
        })),
    }
}

/// Collections that can claim far more than any input holds.
#[derive(BitPack, Debug, PartialEq)]
#[bitpack(msb_first, model = "hoard.model")]
pub struct Hoard {
    #[bitpack(max_len = 4_000_000_000, unordered)]
    coins: Vec<u8>,
    #[bitpack(max_len = 4_000_000_000)]
    chests: Vec<Option<Vec<u32>>>,
}
