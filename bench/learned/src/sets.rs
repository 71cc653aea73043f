//! The four sets of real values, and their bytes for the peers.

use std::collections::BTreeSet;
use std::fs;

use codec_core::BitPack;
use codec_core::engine::choices_at;
use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer};

use crate::Result;

pub const CORPUS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/corpus");

/// A value that the peers can compress.
pub trait Layouts {
    /// The value as bytes with like fields side by side, in each of the ways that the peers try.
    fn layouts(&self) -> Vec<Vec<u8>>;
}

/// A kind of value that players share.
pub trait Set: BitPack + DeserializeOwned + Layouts {
    const NAME: &str;
    const FILE: &str;
    /// The mean characters in the game's own code, as given with the corpus.
    const OWN_CODE: u32;

    /// The JSON of each value in the file.
    fn json(file: &str) -> Vec<String> {
        file.lines().map(String::from).collect()
    }
}

/// The samples of a set.
pub struct Halves<T> {
    /// The even ones, counting from 0.
    pub learning: Vec<T>,
    /// The odd ones.
    pub measured: Vec<T>,
}

impl<T: Set> Halves<T> {
    pub fn read() -> Result<Self> {
        let path = format!("{CORPUS}/{}", T::FILE);
        let file = fs::read_to_string(&path).map_err(|it| format!("cannot read {path}: {it}"))?;
        let values = T::json(&file);
        let half = |first| {
            let half = values.iter().skip(first).step_by(2);
            half.map(|json| serde_json::from_str(json))
                .collect::<serde_json::Result<_>>()
        };
        Ok(Self {
            learning: half(0)?,
            measured: half(1)?,
        })
    }
}

/// A column for each of the `N` fields of `rows`.
fn transposed<T, const N: usize>(rows: &[T], fields: fn(&T) -> [u8; N]) -> [Vec<u8>; N] {
    std::array::from_fn(|column| rows.iter().map(|row| fields(row)[column]).collect())
}

/// Each byte of `column` less the byte at the same place in `base`.
fn less(column: &[u8], base: &[u8]) -> Vec<u8> {
    let pairs = column.iter().zip(base);
    pairs.map(|(byte, base)| byte.wrapping_sub(*base)).collect()
}

/// Each byte of `column` less the byte before it.
fn steps(column: &[u8]) -> Vec<u8> {
    less(column, &[&[0], column].concat())
}

#[derive(BitPack, Deserialize)]
pub struct Face {
    hair_color: [u8; 4],
    skin_color: [u8; 4],
    eye_color: [u8; 4],
    #[serde(deserialize_with = "long_array")]
    genes: [Gene; 101],
}

#[derive(BitPack, Deserialize)]
struct Gene {
    #[range(0..=84)]
    template: u8,
    value: u8,
    #[range(0..=84)]
    template2: u8,
    value2: u8,
}

/// serde reads arrays of at most 32 elements by itself.
fn long_array<'de, D: Deserializer<'de>>(json: D) -> std::result::Result<[Gene; 101], D::Error> {
    let genes = Vec::deserialize(json)?.try_into();
    genes.map_err(|_| D::Error::custom("a face has 101 genes"))
}

impl Set for Face {
    const NAME: &str = "faces";
    const FILE: &str = "codes/faces.jsonl";
    const OWN_CODE: u32 = 556;
}

impl Layouts for Face {
    fn layouts(&self) -> Vec<Vec<u8>> {
        let colors = [self.hair_color, self.skin_color, self.eye_color].concat();
        let [template, value, template2, value2] = transposed(&self.genes, |it| {
            [it.template, it.value, it.template2, it.value2]
        });
        let differences = [less(&template2, &template), less(&value2, &value)].concat();
        vec![
            [&colors[..], &template, &value, &template2, &value2].concat(),
            [&colors[..], &template, &template2, &value, &value2].concat(),
            [colors, template, value, differences].concat(),
        ]
    }
}

#[derive(BitPack, Deserialize)]
pub struct Design {
    #[range(1..=64)]
    pub width: u8,
    #[range(1..=64)]
    pub height: u8,
    #[bitpack(max_len = 255)]
    pub tiles: Vec<Tile>,
    #[bitpack(max_len = 2000)]
    pub links: Vec<Link>,
}

#[derive(BitPack, Clone, Copy, Deserialize)]
pub struct Tile {
    #[range(0..133)]
    block: u8,
    #[bits(6)]
    x: u8,
    #[bits(6)]
    y: u8,
    #[bits(2)]
    turn: u8,
    #[bits(6)]
    setting: u8,
}

#[derive(BitPack, Clone, Copy, Deserialize)]
pub struct Link {
    tile: u8,
    #[range(-63..=63)]
    dx: i8,
    #[range(-63..=63)]
    dy: i8,
}

impl Set for Design {
    const NAME: &str = "designs";
    const FILE: &str = "codes/designs.jsonl";
    const OWN_CODE: u32 = 441;
}

impl Layouts for Design {
    fn layouts(&self) -> Vec<Vec<u8>> {
        // The links take the rest of the bytes, so they need no count.
        let head = [self.width, self.height, self.tiles.len() as u8];
        let [block, x, y, turn, setting] = transposed(&self.tiles, |it| {
            [it.block, it.x, it.y, it.turn, it.setting]
        });
        let [tile, dx, dy] = transposed(&self.links, |it| [it.tile, it.dx as u8, it.dy as u8]);
        let layout = |x: &[u8], y: &[u8], tile: &[u8]| {
            [&head[..], &block, x, y, &turn, &setting, tile, &dx, &dy].concat()
        };
        vec![
            layout(&x, &y, &tile),
            layout(&steps(&x), &steps(&y), &tile),
            layout(&steps(&x), &steps(&y), &steps(&tile)),
        ]
    }
}

#[derive(BitPack, Deserialize)]
pub struct Deck {
    hero: u16,
    #[bitpack(max_len = 30)]
    singles: BTreeSet<u16>,
    #[bitpack(max_len = 15)]
    doubles: BTreeSet<u16>,
}

impl Set for Deck {
    const NAME: &str = "decks";
    const FILE: &str = "codes/decks.jsonl";
    const OWN_CODE: u32 = 82;
}

impl Layouts for Deck {
    fn layouts(&self) -> Vec<Vec<u8>> {
        let sets = [&self.singles, &self.doubles];
        let pairs = |set: &BTreeSet<u16>| Vec::from_iter(set.iter().map(|it| it.to_be_bytes()));
        let [singles, doubles] = sets.map(pairs);
        let (hero, count) = ([self.hero.to_be_bytes()], [singles.len() as u8]);
        let cards = [&hero[..], &singles, &doubles].concat();
        let doubles_first = [&hero[..], &doubles, &singles].concat();
        vec![
            [&count, cards.as_flattened()].concat(),
            [doubles_first.as_flattened(), &count].concat(),
            [count.to_vec(), transposed(&cards, |&it| it).concat()].concat(),
        ]
    }
}

include!(concat!(env!("OUT_DIR"), "/mii.rs"));

impl Set for Mii {
    const NAME: &str = "Miis";
    const FILE: &str = "characters/miis.csv";
    const OWN_CODE: u32 = 92;

    fn json(file: &str) -> Vec<String> {
        file.lines().skip(1).map(|row| format!("[{row}]")).collect()
    }
}

impl Layouts for Mii {
    fn layouts(&self) -> Vec<Vec<u8>> {
        let fields = choices_at(self, 1).expect("the corpus keeps to its ranges");
        vec![fields.into_iter().map(|field| field as u8).collect()]
    }
}
