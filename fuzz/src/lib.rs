//! A type with every kind of field, for the targets to decode.

#![forbid(unsafe_code)]

use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZeroI16;

use codec_core::BitPack;
use codec_core::bitvec::vec::BitVec;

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
    #[bitpack(max_len = 40, unordered)]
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

/// Collections that can claim far more than any input holds.
#[derive(BitPack, Debug, PartialEq)]
#[bitpack(msb_first)]
pub struct Hoard {
    #[bitpack(max_len = 4_000_000_000, unordered)]
    coins: Vec<u8>,
    #[bitpack(max_len = 4_000_000_000)]
    chests: Vec<Option<Vec<u32>>>,
}
