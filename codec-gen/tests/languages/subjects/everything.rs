//! A type with every kind of field.
//!
//! Version 1 needs a migration and version 2 has no model. The model of version 3 is around one
//! value, and that of version 4 is fitted to many.

use std::array::from_fn;
use std::collections::{BTreeMap, BTreeSet};
use std::net::Ipv4Addr;
use std::num::NonZero;

use codec_core::bitvec::array::BitArray;
use codec_core::bitvec::vec::BitVec;
use codec_core::{BitPack, Schema, Sink, Source};
use fastrand::Rng;

use super::Subject;
use crate::json::{Json, Order, array, json_object, object, variant};
use crate::sampler::{Sampler, double, maybe, single, up_to, word};

#[derive(BitPack)]
#[bitpack(version = 4, previous = First, kind = 7, validate = accept)]
#[bitpack(model = "tests/languages/models/everything.model")]
pub struct Everything {
    flag: bool,
    #[range(0..12)]
    #[bitpack(clamp, was(version = 2, range = 0..=7))]
    hair: u8,
    #[bits(5)]
    pub lean: NonZero<i16>,
    whole: Wholes,
    #[range(-5..=1000)]
    pub narrow: isize,
    #[bits(60)]
    #[bitpack(was(version = 2, bits = 9))]
    grown: u64,
    #[range(7..=7)]
    fixed: usize,
    initial: char,
    raw: (f32, f64),
    #[quantize(-0.1..0.7)]
    #[bitpack(was(version = 2, bits = 4))]
    pub trim: f32,
    #[bits(10)]
    #[quantize(-1.0..1.0)]
    #[bitpack(clamp)]
    pub stick: f32,
    #[quantize(0.0..8.0, step = 0.25)]
    pub fuel: f32,
    #[bits(40)]
    #[quantize(-1e-3..12345.678)]
    distance: f64,
    heading: Heading,
    #[bitpack(max_len = 12)]
    pub driver: String,
    maybe: Option<Option<bool>>,
    nickname: Option<Nickname>,
    pet: Option<Box<Pet>>,
    gear: Gear,
    #[bitpack(max_len = 3)]
    tyres: Vec<Option<Tyre>>,
    #[bitpack(max_len = [2, 3])]
    #[bits(4)]
    pub rows: Vec<Vec<u8>>,
    #[range(0..1000)]
    #[bitpack(max_len = 20, unordered)]
    deck: Vec<u16>,
    #[range(1..=6)]
    #[bitpack(unordered)]
    dice: [u8; 5],
    #[range(0..10)]
    #[bitpack(max_len = 10, clamp)]
    pub badges: BTreeSet<u8>,
    #[bitpack(max_len = 3)]
    perks: BTreeSet<(Perk, [bool; 2])>,
    #[bitpack(max_len = 2)]
    ids: BTreeSet<u128>,
    #[bitpack(max_len = 2)]
    unranked: BTreeSet<(u128, bool)>,
    #[bitpack(max_len = [3, 8])]
    scores: BTreeMap<String, Tyre>,
    #[bits(3)]
    #[bitpack(max_len = 3)]
    pub slots: BTreeMap<u8, Gear>,
    #[bitpack(max_len = 2)]
    spares: BTreeMap<Option<Gear>, ()>,
    grid: [[bool; 33]; 2],
    pairs: (Pair<bool>, Pair<u8>),
    lights: BitArray<[u8; 1]>,
    #[bitpack(max_len = 9)]
    trail: BitVec<u8>,
    empty: (Marker, (bool,), [u8; 0]),
    #[bitpack(with = u32)]
    address: Ipv4Addr,
    #[bits(4)]
    #[bitpack(since = 3, default = 3)]
    pub horn: u8,
    #[bitpack(since = 4)]
    extras: Extras,
    #[bitpack(since = 4, max_len = 4, default = defaults())]
    defaults: Defaults,
    #[quantize(0.0..1.0)]
    #[bitpack(since = 4, clamp, default = OFF_LEVEL)]
    gloss: [f32; 2],
}

type Wholes = (u16, i8, u32, i32, u64, i64, u128, i128, Option<Marker>);
type Defaults = (
    BTreeMap<u8, Tyre>,
    (String, Option<Option<Perk>>, [f64; 2]),
    (f32, i128, char),
);

const OFF_LEVEL: [f32; 2] = [0.05, -3.0];

fn defaults() -> Defaults {
    let tyres = [(2, Tyre::Soft), (1, Tyre::Wet(true))].into();
    let floats = [f64::INFINITY, -0.0];
    (
        tyres,
        ("Zoë".into(), Some(Some(Perk::Shield)), floats),
        (0.1, i128::MIN, 'é'),
    )
}

#[derive(BitPack)]
struct Extras {
    #[quantize(1.0..2.0)]
    scale: f32,
    pet: Pet,
}

fn accept(_: &Everything) -> Result<(), String> {
    Ok(())
}

#[derive(BitPack)]
#[bitpack(version = 1, kind = 7)]
pub struct First(pub NonZero<u8>);

/// It always fails, so that Rust's `Rejected` marks just the codes that need a migration.
impl TryFrom<First> for Everything {
    type Error = &'static str;

    fn try_from(_: First) -> Result<Self, Self::Error> {
        Err("the first release is too old")
    }
}

#[derive(BitPack)]
struct Marker;

#[derive(BitPack)]
struct Pair<T>(T, T);

#[derive(BitPack)]
struct Nickname(#[bitpack(max_len = 8)] Option<String>);

#[derive(BitPack, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gear {
    Reverse,
    #[bitpack(since = 3)]
    Neutral,
    Forward,
}

#[derive(BitPack)]
enum Tyre {
    Soft,
    Wet(bool),
    Mixed(Gear, #[bits(2)] u8),
    Studded { studs: u8, wet: bool },
}

#[derive(BitPack, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[bitpack(tag_bits = 4)]
enum Perk {
    Boost = 2,
    Magnet = 5,
    Shield = 9,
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

impl Subject for Everything {
    const NAME: &'static str = "Everything";
}

json_object!(Pet: size tail);
json_object!(Extras: scale pet);
json_object!(Everything:
    flag hair lean whole narrow grown fixed initial raw trim stick fuel distance heading driver
    maybe nickname pet gear tyres rows deck dice badges perks ids unranked scores slots spares grid
    pairs lights trail empty address horn extras defaults gloss
);

impl Json for Marker {
    fn json(&self, _: Order) -> String {
        object([])
    }
}

impl Json for Ipv4Addr {
    fn json(&self, order: Order) -> String {
        self.to_bits().json(order)
    }
}

impl Json for Heading {
    fn json(&self, _: Order) -> String {
        self.0.to_string()
    }
}

impl<T: Json> Json for Pair<T> {
    fn json(&self, order: Order) -> String {
        array([self.0.json(order), self.1.json(order)])
    }
}

impl Json for Nickname {
    const HOLDS_NULL: bool = true;

    fn json(&self, order: Order) -> String {
        object([("$newtype", self.0.json(order))])
    }
}

impl Json for Gear {
    fn json(&self, _: Order) -> String {
        variant(*self as usize, &format!("{self:?}"), None)
    }
}

impl Json for Perk {
    fn json(&self, _: Order) -> String {
        let place = PERKS.partition_point(|perk| perk < self);
        variant(place, &format!("{self:?}"), None)
    }
}

impl Json for Tyre {
    fn json(&self, order: Order) -> String {
        match *self {
            Self::Soft => variant(0, "Soft", None),
            Self::Wet(is_new) => {
                variant(1, "Wet", Some(object([("$newtype", is_new.json(order))])))
            }
            Self::Mixed(gear, mix) => variant(2, "Mixed", Some((gear, mix).json(order))),
            Self::Studded { studs, wet } => {
                let data = object([("studs", studs.json(order)), ("wet", wet.json(order))]);
                variant(3, "Studded", Some(data))
            }
        }
    }
}

const PERKS: [Perk; 3] = [Perk::Boost, Perk::Magnet, Perk::Shield];

/// A value that `version` can hold.
pub fn sample(seed: u64, version: u8) -> Everything {
    let gears = [Gear::Reverse, Gear::Forward, Gear::Neutral];
    let gear = |r: &mut Rng| gears[r.usize(..if version < 3 { 2 } else { 3 })];
    let tyre = |r: &mut Rng| match r.u8(..4) {
        0 => Tyre::Soft,
        1 => Tyre::Wet(r.bool()),
        2 => Tyre::Mixed(gear(r), r.u8(..4)),
        _ => Tyre::Studded {
            studs: r.u8(..),
            wet: r.bool(),
        },
    };
    let pet = |r: &mut Rng| Pet {
        size: r.u8(..),
        tail: r.bool(),
    };
    let wide = |r: &mut Rng| [0, u128::MAX, 1 << 127, r.u128(..)][r.usize(..4)];
    let raw = |r: &mut Rng| {
        let rare = [f64::NAN, f64::NEG_INFINITY, -0.0, 1e-42, 5e-324, f64::MAX];
        rare.get(r.usize(..12))
            .copied()
            .unwrap_or(r.f64() * 1e6 - 5e5)
    };
    let s = &mut Sampler::new(seed);
    let mut value = Everything {
        flag: s.field(Rng::bool),
        hair: s.field(|r| r.u8(..if version < 3 { 8 } else { 16 })),
        lean: s.field(|r| NonZero::new(r.i16(-16..16)).unwrap_or(NonZero::new(1).unwrap())),
        whole: s.field(|r| {
            let n = wide(r);
            (
                n as u16,
                r.i8(..),
                n as u32,
                r.i32(..),
                n as u64,
                r.i64(..),
                n,
                wide(r) as i128,
                maybe(r, |_| Marker),
            )
        }),
        narrow: s.field(|r| r.isize(-5..=1000)),
        grown: s.field(|r| r.u64(..1 << if version < 3 { 9 } else { 60 })),
        fixed: 7,
        initial: s.field(|r| r.char(..)),
        raw: s.field(|r| (raw(r) as f32, raw(r))),
        trim: s.field(|r| single(r, -0.1, 0.7, if version < 3 { 15 } else { 127 })),
        stick: s.field(|r| single(r, -1.0, 1.0, 1022) * [1.0, 1.0, 3.0][r.usize(..3)]),
        fuel: s.field(|r| single(r, 0.0, 8.0, 32)),
        distance: s.field(|r| double(r, -1e-3, 12345.678, (1 << 40) - 1)),
        heading: s.field(|r| Heading(r.u64(..24))),
        driver: s.field(|r| word(r, 3)),
        maybe: s.field(|r| maybe(r, |r| maybe(r, Rng::bool))),
        nickname: s.field(|r| maybe(r, |r| Nickname(maybe(r, |r| word(r, 2))))),
        pet: s.field(|r| maybe(r, pet).map(Box::new)),
        gear: s.field(gear),
        tyres: s.field(|r| up_to(r, 3, |r| maybe(r, tyre))),
        rows: s.field(|r| up_to(r, 2, |r| up_to(r, 3, |r| r.u8(..16)))),
        deck: s.field(|r| up_to(r, 20, |r| r.u16(..1000) >> r.u8(..10))),
        dice: s.field(|r| from_fn(|_| r.u8(1..=6))),
        badges: s.field(|r| up_to(r, 30, |r| r.u8(..10))),
        perks: s.field(|r| up_to(r, 3, |r| (PERKS[r.usize(..3)], [r.bool(), r.bool()]))),
        ids: s.field(|r| up_to(r, 2, wide)),
        unranked: s.field(|r| up_to(r, 2, |r| (wide(r), r.bool()))),
        scores: s.field(|r| up_to(r, 3, |r| (word(r, 2), tyre(r)))),
        slots: s.field(|r| up_to(r, 3, |r| (r.u8(..8), gear(r)))),
        spares: s.field(|r| up_to(r, 2, |r| (maybe(r, gear), ()))),
        grid: s.field(|r| from_fn(|_| from_fn(|_| r.u8(..9) == 0))),
        pairs: s.field(|r| (Pair(r.bool(), r.bool()), Pair(r.u8(..), r.u8(..)))),
        lights: s.field(|r| BitArray::new([r.u8(..)])),
        trail: s.field(|r| up_to(r, 9, Rng::bool)),
        empty: (Marker, (s.field(Rng::bool),), []),
        address: s.field(|r| r.u32(..).into()),
        horn: 3,
        extras: Extras {
            scale: 1.0,
            pet: Pet {
                size: 0,
                tail: true,
            },
        },
        defaults: defaults(),
        gloss: OFF_LEVEL,
    };
    if version >= 3 {
        s.edit(&mut value.horn, |r| r.u8(..16));
    }
    if version >= 4 {
        s.edit(&mut value.extras.pet, pet);
        s.edit(&mut value.defaults.1, |r| {
            (word(r, 1), None, [r.f64(), r.f64()])
        });
        s.edit(&mut value.defaults.2, |r| (r.f32(), r.i128(..), r.char(..)));
        s.edit(&mut value.defaults.0, |r| {
            up_to(r, 4, |r| (r.u8(..), tyre(r)))
        });
    }
    value
}
