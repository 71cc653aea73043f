//! The types that the golden files were made with. Like those files, they never change.

use std::collections::{BTreeMap, BTreeSet};

use codec_core::BitPack;

#[derive(BitPack, Clone, Debug, PartialEq)]
#[bitpack(version = 9, kind = 5, model = "golden/1/save.model")]
pub struct Save {
    #[range(-5..=12)]
    #[bitpack(was(version = 1, range = 0..=7))]
    pub level: i8,
    #[quantize(-1.0..1.0)]
    #[bitpack(since = 2, default = 1.0)]
    pub tilt: f32,
    #[quantize(0.0..10.0, step = 0.25)]
    pub fuel: f64,
    #[bits(5)]
    pub offsets: [i16; 2],
    pub raw: (f32, char, u128),
    #[bitpack(max_len = 3)]
    pub party: Vec<Member>,
    #[range(0..1000)]
    #[bitpack(max_len = 40, unordered)]
    pub deck: Vec<u16>,
    #[bitpack(max_len = 5)]
    pub badges: BTreeSet<(bool, u8)>,
    #[bitpack(max_len = 4)]
    pub notes: BTreeMap<String, Option<bool>>,
}

#[derive(BitPack, Clone, Debug, PartialEq)]
#[bitpack(version = 2)]
pub enum Member {
    Dog,
    Knight(Hat),
}

#[derive(BitPack, Clone, Debug, PartialEq)]
#[bitpack(tag_bits = 3)]
#[repr(u8)]
pub enum Hat {
    Cap = 1,
    Crown(u8) = 6,
}

#[derive(BitPack, Debug, PartialEq)]
#[bitpack(msb_first)]
pub struct Network(pub Save);

/// A value that version 1 can hold too, and that the model favours.
pub fn usual() -> Save {
    Save {
        level: 3,
        tilt: 1.0,
        fuel: 2.75,
        offsets: [0, 0],
        raw: (0.0, 'a', 0),
        party: vec![Member::Knight(Hat::Cap)],
        deck: vec![3, 3, 500, 777],
        badges: BTreeSet::new(),
        notes: BTreeMap::new(),
    }
}

pub fn unusual() -> Save {
    Save {
        level: -5,
        tilt: -1.0,
        fuel: 10.0,
        offsets: [-16, 15],
        raw: (-1.5e-7, '猫', u128::MAX - 77),
        party: vec![Member::Dog, Member::Knight(Hat::Crown(200)), Member::Dog],
        deck: vec![0, 1, 1, 1, 64, 998, 999],
        badges: [(false, 255), (true, 0), (true, 9)].into(),
        notes: [("z".into(), None), ("né".into(), Some(true))].into(),
    }
}
