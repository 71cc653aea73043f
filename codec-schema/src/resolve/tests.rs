#![allow(dead_code, reason = "the types here are only described")]

use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZeroI8;

use codec_core::BitPack;
use codec_core::engine::Plan;
use serde_json::json;

use super::*;
use crate::SchemaFile;

#[derive(BitPack)]
struct OldPet(bool);

#[derive(BitPack)]
#[bitpack(version = 3, previous = OldPet)]
struct Pet {
    #[bitpack(since = 3)]
    age: u8,
}

impl From<OldPet> for Pet {
    fn from(_: OldPet) -> Self {
        Self { age: 0 }
    }
}

#[derive(BitPack)]
#[bitpack(tag_bits = 4)]
#[repr(u8)]
enum Hat {
    Tall(#[bits(3)] i8) = 9,
    #[bitpack(since = 2)]
    Flat = 2,
}

#[derive(BitPack)]
#[bitpack(version = 2)]
struct Player {
    #[range(1..=99)]
    #[bitpack(clamp, was(version = 1, range = 1..=9))]
    number: u8,
    lean: NonZeroI8,
    mark: char,
    wide: u128,
    #[quantize(0.1..0.7)]
    wear: f32,
    raw: (f64, bool),
    #[bitpack(since = 2)]
    pet: Option<Pet>,
    #[bitpack(unordered)]
    rings: [u8; 2],
    #[bitpack(max_len = 3)]
    hats: Vec<Hat>,
    #[bitpack(max_len = 4)]
    tags: BTreeSet<String>,
    #[bitpack(max_len = 5)]
    bag: BTreeMap<u8, i16>,
}

#[test]
fn a_file_gives_the_layout_of_its_type_in_every_version() {
    let document = SchemaFile::of::<Player>().unwrap().0;
    let types = Types::new(&document.types);
    for version in 1..=2 {
        let resolved = layout(&types, &document.root, version, &mut budget()).unwrap();
        let derived = Layout::of(Player::SCHEMA, version);
        assert_eq!(format!("{resolved:?}"), format!("{derived:?}"));
    }
}

#[test]
fn nested_versions_that_multiply_run_out_of_budget() {
    let named = |at: usize| json!({"type": "named", "name": format!("T{at}")});
    let types = Vec::from_iter((0..5_usize).map(|at| {
        let inner = at.checked_sub(1).map_or(json!({"type": "bool"}), named);
        json!({"name": format!("T{at}"), "version": 127, "fields": [{"name": "a", "layout": inner}]})
    }));
    let types: Vec<Definition> = serde_json::from_value(types.into()).unwrap();
    let resolves = |at| {
        let root = serde_json::from_value(named(at)).unwrap();
        layout(&Types::new(&types), &root, 1, &mut budget()).is_ok()
    };
    assert_eq!([resolves(2), resolves(4)], [true, false]);
}

#[test]
fn a_plan_counts_each_unrolled_element() {
    let layout = Layout::of(<[bool; 64]>::SCHEMA, 1);
    let slots =
        |parts| Plan::within(&layout, &mut Budget::of_parts(parts)).map(|it| it.slots.len());
    assert_eq!([slots(64), slots(70)], [Err(TooLarge), Ok(64)]);
}
