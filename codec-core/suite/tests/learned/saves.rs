//! A type with every kind of slot, and values that are alike or not at all.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use codec_core::BitPack;
use fastrand::Rng;

#[derive(BitPack, Clone, Debug, PartialEq)]
#[bitpack(version = 3)]
pub struct Save {
    #[range(0..200)]
    pub level: u8,
    #[range(5..=5)]
    pub edition: u8,
    #[range(0..=20_000_000)]
    pub gold: u32,
    #[range(5..=5)]
    pub region: u8,
    pub id: u128,
    #[bitpack(max_len = 8)]
    pub name: String,
    pub pet: Option<Pet>,
    #[range(0..30)]
    #[bitpack(max_len = 8, unordered)]
    pub deck: Vec<u8>,
    #[bitpack(max_len = 4)]
    pub stock: BTreeMap<u8, bool>,
    #[bitpack(max_len = 3)]
    pub spots: BTreeSet<(bool, u32)>,
    #[range(0..4)]
    #[bitpack(max_len = 4, unordered)]
    pub runes: Vec<u8>,
    #[range(0..50)]
    #[bitpack(max_len = 20_000)]
    pub route: Vec<u8>,
    pub is_done: bool,
}

#[derive(BitPack, Clone, Debug, PartialEq)]
#[bitpack(version = 2)]
pub enum Pet {
    Cat,
    Dog(u8),
    #[bitpack(since = 2)]
    Dragon(i64),
}

/// A function that makes values.
pub type Maker = fn(&mut Rng) -> Save;

impl Save {
    /// One of three kinds of save, with a little changed.
    pub fn usual(rng: &mut Rng) -> Self {
        let kind = rng.u8(..3);
        let start = rng.u8(..20);
        Self {
            level: 60 * kind + rng.u8(..3),
            edition: 5,
            gold: [0, 1 << 24, 20_000_000][usize::from(kind)],
            region: 5,
            id: u128::MAX >> (50 * kind),
            name: ["ann", "bo", "nan"][rng.usize(..3)].to_string(),
            pet: [None, Some(Pet::Cat), Some(Pet::Dog(9))][usize::from(kind)].clone(),
            deck: vec![2, 2, 7, 8 + kind, rng.u8(11..30)],
            stock: [(1, true), (3 + kind, rng.bool())].into(),
            spots: [(false, 40), (true, 1 << (10 * kind))].into(),
            runes: vec![1, 1, 1 + kind],
            route: (0..rng.u8(5..12)).map(|step| start + step * kind).collect(),
            is_done: kind == 2,
        }
    }

    /// A save like no usual one.
    pub fn wild(rng: &mut Rng) -> Self {
        let mut sorted = |most: u8, end: u8| {
            let mut keys = Vec::from_iter((0..rng.u8(..=most)).map(|_| rng.u8(..end)));
            keys.sort_unstable();
            keys
        };
        let (deck, runes) = (sorted(8, 30), sorted(4, 4));
        let pets = [
            None,
            Some(Pet::Dog(rng.u8(..))),
            Some(Pet::Dragon(rng.i64(..))),
        ];
        Self {
            level: rng.u8(..200),
            edition: 5,
            gold: rng.u32(..=20_000_000),
            region: 5,
            id: rng.u128(..) >> rng.u8(..128),
            name: (0..rng.u8(..3)).map(|_| rng.char(..)).collect(),
            pet: pets[rng.usize(..3)].clone(),
            deck,
            stock: (0..rng.u8(..5))
                .map(|_| (rng.u8(..9), rng.bool()))
                .collect(),
            spots: (0..rng.u8(..4))
                .map(|_| (rng.bool(), rng.u32(..)))
                .collect(),
            runes,
            route: (0..rng.u8(..25)).map(|_| rng.u8(..50)).collect(),
            is_done: rng.bool(),
        }
    }

    /// A usual save with one group of fields from a wild one.
    pub fn odd(rng: &mut Rng) -> Self {
        let (
            usual,
            Self {
                id,
                gold,
                name,
                pet,
                deck,
                stock,
                spots,
                route,
                ..
            },
        ) = (Self::usual(rng), Self::wild(rng));
        match rng.u8(..5) {
            0 => Self { id, gold, ..usual },
            1 => Self { name, pet, ..usual },
            2 => Self {
                deck,
                stock,
                ..usual
            },
            3 => Self { spots, ..usual },
            _ => Self { route, ..usual },
        }
    }

    /// `count` saves: usual, odd and wild ones in turn.
    pub fn mixed(seed: u64, count: usize) -> Vec<Self> {
        let (mut rng, makers): (_, [Maker; 3]) =
            (Rng::with_seed(seed), [Self::usual, Self::odd, Self::wild]);
        (0..count).map(|at| makers[at % 3](&mut rng)).collect()
    }
}

/// The section that the learner makes of some usual saves. Only presets can teach it their IDs.
pub static LEARNED: LazyLock<String> = LazyLock::new(|| {
    let mut rng = Rng::with_seed(1);
    let samples = Vec::from_iter((0..100).map(|_| Save::usual(&mut rng)));
    let (presets, samples) = samples.split_at(12);
    let learned = codec_learn::Learner::new().learn(samples, presets);
    learned.unwrap().model.to_string()
});
