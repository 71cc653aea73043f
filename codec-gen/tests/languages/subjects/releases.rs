//! A type whose nested type has versions of its own, and what other releases wrote in its place.

use std::collections::{BTreeMap, BTreeSet};

use codec_core::BitPack;

use super::Subject;
use crate::json::{Json, Order, json_object, variant};

/// Its version is past those that fit the first choice of a code.
#[derive(BitPack)]
#[bitpack(version = 20, model = "tests/languages/models/kennel.model")]
pub struct Kennel<Dog, Toy: Ord> {
    #[bitpack(max_len = 2)]
    pub dogs: Vec<Dog>,
    #[bitpack(max_len = 2)]
    pub toys: BTreeSet<Toy>,
    #[bitpack(max_len = 2)]
    pub hidden: BTreeMap<Option<Toy>, bool>,
}

pub type Current = Kennel<Dog, Toy>;

#[derive(BitPack)]
#[bitpack(version = 21)]
pub struct NextKennel(pub u64);

#[derive(BitPack)]
#[bitpack(version = 9, previous = FirstDog)]
pub struct Dog {
    #[bitpack(was(version = 2, bits = 3))]
    pub size: u8,
    #[bitpack(since = 8, default = true)]
    pub tail: bool,
}

/// It declares no version, so it describes version 1.
#[derive(BitPack)]
struct FirstDog(bool);

/// It always fails, so that Rust's `Rejected` marks just the codes that need a migration.
impl TryFrom<FirstDog> for Dog {
    type Error = &'static str;

    fn try_from(_: FirstDog) -> Result<Self, Self::Error> {
        Err("the first release is too old")
    }
}

#[derive(BitPack)]
#[bitpack(version = 1)]
pub struct Dog1(pub bool);

#[derive(BitPack)]
#[bitpack(version = 2)]
pub struct Dog2(#[bits(3)] pub u8);

#[derive(BitPack)]
#[bitpack(version = 10)]
pub struct Dog10(pub u8);

#[derive(BitPack, PartialEq, Eq, PartialOrd, Ord)]
#[bitpack(tag_bits = 3)]
pub enum Toy {
    Ball = 1,
}

#[derive(BitPack, PartialEq, Eq, PartialOrd, Ord)]
#[bitpack(tag_bits = 3)]
pub enum NextToy {
    Ball = 1,
    Rope = 6,
}

/// Writes what a `Kennel` does, without a model, which would not fit other releases' types.
#[derive(BitPack)]
#[bitpack(version = 20)]
pub struct Other<Dog, Toy: Ord>(
    #[bitpack(max_len = 2)] pub Vec<Dog>,
    #[bitpack(max_len = 2)] pub BTreeSet<Toy>,
    #[bitpack(max_len = 2)] pub BTreeMap<Option<Toy>, bool>,
);

impl Subject for Current {
    const NAME: &'static str = "Kennel";
}

json_object!(Current: dogs toys hidden);
json_object!(Dog: size tail);

impl Json for Toy {
    fn json(&self, _: Order) -> String {
        variant(0, "Ball", None)
    }
}
