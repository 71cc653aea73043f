//! A type with every kind of field, option and default.

use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZeroI16;

use codec_core::bitvec::array::BitArray;
use codec_core::bitvec::vec::BitVec;
use codec_core::{BitPack, Schema, Sink, Source};

#[derive(BitPack)]
#[bitpack(version = 3, previous = first::Garage, kind = 7, msb_first, validate = accept)]
pub struct Garage {
    #[range(0..12)]
    #[bitpack(clamp, was(version = 2, bits = 3), was(name = "style"))]
    hair: u8,
    #[bits(5)]
    lean: NonZeroI16,
    #[bitpack(since = 3, default = (u128::MAX, i64::MIN))]
    wide: (u128, i64),
    #[bitpack(since = 3, default = 'é')]
    initial: char,
    #[quantize(-0.1..0.1)]
    #[bitpack(since = 3, default = 0.05)]
    trim: f32,
    #[bitpack(since = 3, default = [f64::INFINITY, -0.0])]
    raw: [f64; 2],
    #[bitpack(since = 3, default = Heading(6))]
    heading: Heading,
    #[bitpack(since = 3, max_len = 12, default = "Zoë".into())]
    driver: String,
    #[bitpack(since = 3, default = Some(None))]
    maybe: Option<Option<bool>>,
    #[bitpack(since = 3, max_len = 4, default = [(2, Tyre::Soft), (1, Tyre::Wet(true))].into())]
    tyres: BTreeMap<u8, Tyre>,
    #[bitpack(since = 3)]
    pet: Pet,
    #[bitpack(max_len = 3)]
    perks: BTreeSet<(Perk, [bool; 2])>,
    #[bitpack(max_len = 3)]
    loose: BTreeSet<(u128, bool)>,
    #[bitpack(max_len = 30, unordered)]
    deck: Vec<u16>,
    #[bitpack(unordered)]
    dice: [u8; 3],
    grid: [[Pair<bool>; 9]; 8],
    pair: Pair<u8>,
    lights: BitArray<[u8; 1]>,
    #[bitpack(max_len = 9)]
    trail: BitVec<u8>,
}

fn accept(_: &Garage) -> Result<(), String> {
    Ok(())
}

mod first {
    #[derive(codec_core::BitPack)]
    #[bitpack(version = 1, kind = 7, msb_first)]
    pub struct Garage(u8);
}

impl TryFrom<first::Garage> for Garage {
    type Error = &'static str;

    fn try_from(_: first::Garage) -> Result<Self, Self::Error> {
        Err("the first garages were closed")
    }
}

#[derive(BitPack)]
struct Pair<T>(T, T);

#[derive(BitPack)]
enum Tyre {
    Soft,
    #[bitpack(since = 3, was(name = "Rain"))]
    Wet(bool),
}

#[derive(BitPack, PartialEq, Eq, PartialOrd, Ord)]
#[bitpack(tag_bits = 4)]
#[repr(u8)]
enum Perk {
    Shield = 9,
    Boost = 2,
    #[bitpack(since = 3)]
    Magnet {
        reach: u8,
    } = 5,
}

#[derive(BitPack)]
#[bitpack(version = 2)]
struct Pet {
    size: u8,
    #[bitpack(since = 2, default = true)]
    tail: bool,
}

struct Heading(u64);

impl BitPack for Heading {
    const SCHEMA: &'static Schema = &Schema::choice("Heading", 24);

    fn pack<S: Sink>(&self, sink: &mut S) -> Result<(), S::Error> {
        sink.choice(self.0, 24)
    }

    fn unpack<S: Source>(source: &mut S) -> Result<Self, S::Error> {
        source.choice(24).map(Self)
    }
}
