//! A type with words, removed fields and the other forms of JSON, in three versions.

use std::collections::{BTreeMap, BTreeSet};
use std::marker::PhantomData;

use codec_core::BitPack;
use fastrand::Rng;

use super::Subject;
use crate::json::{Json, Order, arranged, array, object, text, variant};
use crate::sampler::{Sampler, maybe, up_to, word};

/// The first four are short enough for the version that has only two words.
const ITEMS: &[&str] = &[
    "Sword",
    "",
    "__proto__",
    "a|b%7C%",
    "\"); */ \\ ${x}\n\u{2028}",
    "髪😀",
    "A word that is longer than max_len",
];

#[derive(BitPack)]
#[bitpack(version = 3)]
pub struct Armory {
    #[bitpack(words = ITEMS, max_len = 12, was(version = 1, word_count = 2))]
    pub item: String,
    #[bits(3)]
    #[bitpack(until = 1, default = 5)]
    hat: PhantomData<u8>,
    #[bitpack(words = ["Sir", "Dame"], max_len = 8, was(version = 1, words = false))]
    title: String,
    #[bitpack(since = 2, until = 2, words = ITEMS, max_len = 8)]
    pet: PhantomData<Option<String>>,
    #[bitpack(since = 2, object, words = ITEMS, max_len = 4)]
    stock: BTreeMap<String, u8>,
    #[bitpack(since = 2, words = ITEMS, max_len = 4)]
    seen: BTreeSet<String>,
    #[bitpack(since = 2, optional)]
    charm: Option<Option<u8>>,
    #[bitpack(since = 2, max_len = 2)]
    parts: Vec<Part>,
}

/// `Armory` as its first release declared it.
#[derive(BitPack)]
#[bitpack(version = 1)]
pub struct FirstArmory {
    #[bitpack(words = ["Sword", ""], max_len = 12)]
    item: String,
    #[bits(3)]
    hat: u8,
    #[bitpack(max_len = 8)]
    title: String,
}

#[derive(BitPack)]
#[bitpack(tag_key = "type")]
enum Part {
    Wall,
    Spike { x: u8 },
}

impl Subject for Armory {
    const NAME: &'static str = "Armory";
}

impl Json for Armory {
    fn json(&self, order: Order) -> String {
        let charm = match &self.charm {
            Some(given) => object([("$newtype", given.json(order))]),
            None => object([("$absent", "0".to_owned())]),
        };
        let stock = self
            .stock
            .iter()
            .map(|(key, count)| (stored_place(key), array([text(key), count.json(order)])));
        let seen = self.seen.iter().map(|key| (stored_place(key), text(key)));
        object([
            ("item", text(&self.item)),
            ("title", text(&self.title)),
            (
                "stock",
                object([("$object", arranged(stock.collect(), order))]),
            ),
            ("seen", arranged(seen.collect(), order)),
            ("charm", charm),
            ("parts", self.parts.json(order)),
        ])
    }
}

/// Other text is stored before the words, and the shorter of two texts first.
fn stored_place(key: &str) -> usize {
    let word = ITEMS.iter().position(|it| *it == key);
    word.map_or(key.len(), |at| 100 + at)
}

impl Json for Part {
    fn json(&self, order: Order) -> String {
        let variant = match self {
            Self::Wall => variant(0, "Wall", None),
            Self::Spike { x } => variant(1, "Spike", Some(object([("x", x.json(order))]))),
        };
        object([("$tagged", variant)])
    }
}

/// A value that `version` can hold. Unless `is_listed`, some of its texts are no words.
pub fn sample(seed: u64, version: u8, is_listed: bool) -> Armory {
    let name = |rng: &mut Rng, words: &[&str]| match is_listed || rng.u8(..4) > 0 {
        true => words[rng.usize(..words.len())].to_owned(),
        false => word(rng, 1),
    };
    let part =
        |rng: &mut Rng| maybe(rng, |rng| rng.u8(..)).map_or(Part::Wall, |x| Part::Spike { x });
    let (mut sampler, most) = (Sampler::new(seed), if version > 1 { 2 } else { 0 });
    let items = if version > 1 { ITEMS } else { &ITEMS[..4] };
    Armory {
        item: sampler.field(|rng| name(rng, items)),
        hat: PhantomData,
        title: sampler.field(|rng| name(rng, &["Sir", "Dame"])),
        pet: PhantomData,
        stock: sampler.field(|rng| up_to(rng, 2 * most, |rng| (name(rng, ITEMS), rng.u8(..)))),
        seen: sampler.field(|rng| up_to(rng, 2 * most, |rng| name(rng, ITEMS))),
        charm: (sampler.field(|rng| maybe(rng, |rng| maybe(rng, |rng| rng.u8(..)))))
            .filter(|_| version > 1),
        parts: sampler.field(|rng| up_to(rng, most, part)),
    }
}

pub fn first_release(seed: u64) -> FirstArmory {
    let Armory { item, title, .. } = sample(seed, 1, false);
    let hat = seed as u8 % 8;
    FirstArmory { item, hat, title }
}
