//! A type whose later versions inherit the model of its first, after every kind of update.

use std::collections::BTreeSet;
use std::marker::PhantomData;

use codec_core::BitPack;
use fastrand::Rng;

use super::Subject;
use crate::json::{Json, Order, json_object, object, variant};
use crate::sampler::{Sampler, maybe, up_to, word};

#[derive(BitPack, Debug, PartialEq)]
#[bitpack(version = 3, model = "tests/languages/models/yard.model")]
pub struct Yard {
    #[bitpack(words = ["grass", "sand", "ice"], max_len = 8, was(version = 1, word_count = 2))]
    soil: String,
    #[bitpack(words = ["Home"], max_len = 8, was(version = 1, words = false))]
    name: String,
    #[bits(3)]
    #[bitpack(until = 1, default = 0)]
    season: PhantomData<u8>,
    #[quantize(-2.0..=4.0, step = 0.25)]
    #[bitpack(was(version = 1, quantize = 0.0..=2.0, step = 0.25))]
    slope: f32,
    #[range(-20..=100_000)]
    #[bitpack(varint, was(version = 1, range = 0..=100))]
    coins: i32,
    #[bits(3)]
    #[bitpack(
        was(version = 1, len = 4, fill = 1),
        was(version = 2, len = 6, fill = 2)
    )]
    fence: [u8; 70],
    #[range(0..=40)]
    #[bitpack(max_len = 9, was(version = 1, range = 5..=30, max_len = 5))]
    seeds: BTreeSet<u8>,
    #[bitpack(max_len = 600, was(version = 1, max_len = 500))]
    pub plants: Vec<Plant>,
    gate: Gate,
    #[range(0..=9)]
    #[bitpack(since = 3, max_len = 4, default = BTreeSet::from([2, 7]))]
    paths: BTreeSet<u8>,
    #[bitpack(since = 3, max_len = 6, default = "hello".to_owned())]
    sign: String,
}

#[derive(BitPack, Debug, PartialEq)]
pub struct Plant {
    pub kind: Kind,
    #[range(-100..=999)]
    #[bitpack(was(version = 1, range = 0..=499))]
    x: i16,
    #[bitpack(since = 2, default = 300)]
    water: u16,
    #[bitpack(until = 2, default = false)]
    is_wild: PhantomData<bool>,
}

#[derive(BitPack, Debug, PartialEq)]
pub enum Kind {
    Rose,
    #[bitpack(since = 2)]
    Vine {
        reach: u8,
    },
    Tree {
        #[bits(4)]
        height: u8,
    },
}

#[derive(BitPack, Debug, PartialEq)]
#[bitpack(version = 2)]
struct Gate {
    width: u8,
    #[bitpack(since = 2)]
    lock: Option<u32>,
}

/// `Yard` as its first release declared it, for which the first section was learned.
pub mod first {
    use super::{BTreeSet, BitPack, Rng};

    #[derive(BitPack)]
    #[bitpack(version = 1, model = "tests/languages/models/yard.model")]
    pub struct Yard {
        #[bitpack(words = ["grass", "sand"], max_len = 8)]
        soil: String,
        #[bitpack(max_len = 8)]
        name: String,
        #[bits(3)]
        season: u8,
        #[quantize(0.0..=2.0, step = 0.25)]
        slope: f32,
        #[range(0..=100)]
        #[bitpack(varint)]
        coins: i32,
        #[bits(3)]
        fence: [u8; 4],
        #[range(5..=30)]
        #[bitpack(max_len = 5)]
        seeds: BTreeSet<u8>,
        #[bitpack(max_len = 500)]
        plants: Vec<Plant>,
        entrance: Gate,
    }

    #[derive(BitPack)]
    struct Plant {
        kind: Kind,
        #[range(0..=499)]
        x: i16,
        is_wild: bool,
    }

    #[derive(BitPack)]
    enum Kind {
        Rose,
        Tree {
            #[bits(4)]
            height: u8,
        },
    }

    #[derive(BitPack)]
    #[bitpack(version = 1)]
    struct Gate {
        width: u8,
    }

    /// A yard with a row of so many `plants`, of which every third is a tree.
    pub fn sample(seed: u64, plants: i16) -> Yard {
        let rng = &mut Rng::with_seed(seed);
        let plant = |x| Plant {
            kind: match x % 3 {
                0 => Kind::Tree { height: 9 },
                _ => Kind::Rose,
            },
            x,
            is_wild: false,
        };
        Yard {
            soil: ["grass", "grass", "sand"][rng.usize(..3)].to_owned(),
            name: ["", "Al"][rng.usize(..2)].to_owned(),
            season: rng.u8(..2),
            slope: [0.5, 1.0][rng.usize(..2)],
            coins: [0, 3, 20, 99][rng.usize(..4)],
            fence: [rng.u8(..2), 3, 5, 7],
            seeds: [5, 9, rng.u8(28..=30)].into(),
            plants: (0..plants).map(plant).collect(),
            entrance: Gate { width: 200 },
        }
    }
}

impl Subject for Yard {
    const NAME: &'static str = "Yard";
}

json_object!(Yard: soil name slope coins fence seeds plants gate paths sign);
json_object!(Plant: kind x water);
json_object!(Gate: width lock);

impl Json for Kind {
    fn json(&self, order: Order) -> String {
        match self {
            Self::Rose => variant(0, "Rose", None),
            Self::Vine { reach } => {
                variant(1, "Vine", Some(object([("reach", reach.json(order))])))
            }
            Self::Tree { height } => {
                variant(2, "Tree", Some(object([("height", height.json(order))])))
            }
        }
    }
}

/// A yard of the first release, as the newest one loads it.
pub fn loaded(seed: u64, plants: i16) -> Yard {
    Yard::from_bytes(&first::sample(seed, plants).to_bytes().unwrap()).unwrap()
}

/// A yard that the first release could hold, but that is like none of its samples.
pub fn scattered(seed: u64) -> Yard {
    let (mut yard, rng) = (loaded(seed, 60), &mut Rng::with_seed(seed));
    for plant in &mut yard.plants {
        (plant.kind, plant.x) = (
            Kind::Tree {
                height: rng.u8(..16),
            },
            rng.i16(0..500),
        );
    }
    yard
}

/// A yard of the first release, with a few or with many edits that only the newest can hold.
pub fn sample(seed: u64) -> Yard {
    let (mut yard, mut sampler) = (loaded(seed, seed as i16 % 23), Sampler::new(seed));
    sampler.edit(&mut yard.soil, |rng| {
        ["ice", "mud"][rng.usize(..2)].to_owned()
    });
    sampler.edit(&mut yard.name, |_| "Home".to_owned());
    sampler.edit(&mut yard.slope, |rng| f32::from(rng.i8(-8..=16)) / 4.0);
    sampler.edit(&mut yard.coins, |rng| {
        rng.i32(-20..=100_000) >> rng.u8(..16)
    });
    for at in [0, 3, 4, 5, 6, 69] {
        sampler.edit(&mut yard.fence[at], |rng| rng.u8(..8));
    }
    sampler.edit(&mut yard.seeds, |rng| up_to(rng, 9, |rng| rng.u8(..=40)));
    for plant in &mut yard.plants {
        sampler.edit(&mut plant.kind, |rng| Kind::Vine { reach: rng.u8(..) });
        sampler.edit(&mut plant.x, |rng| rng.i16(-100..=999));
        sampler.edit(&mut plant.water, |rng| rng.u16(298..303));
    }
    sampler.edit(&mut yard.gate.lock, |rng| maybe(rng, |rng| rng.u32(..)));
    sampler.edit(&mut yard.paths, |rng| up_to(rng, 4, |rng| rng.u8(..=9)));
    sampler.edit(&mut yard.sign, |rng| word(rng, 1));
    yard
}
