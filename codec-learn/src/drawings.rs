//! Text that is a map drawn in characters, such as the rows of a puzzle, and not anybody's words.
//!
//! A model holds none of the samples' words, but it learns a drawing as it learns any other grid.

use std::collections::{BTreeMap, BTreeSet};

use codec_core::Error;
use codec_core::engine::{Halt, Meaning, Plan, Ranked};

use crate::census::{Listener, replay};
use crate::kinship::Arrays;

/// A shorter text shows too little to be taken for a row.
const MIN_ROW: usize = 5;
/// No drawing has more kinds of tile, and no language fewer characters.
const MAX_TILES: usize = 40;
/// A field of drawings has so many different rows, and so many tiles in a sample on average. A name
/// that is mostly one letter has neither, however often it repeats.
const MIN_DIFFERENT_ROWS: usize = 8;
const MIN_TILES_IN_A_SAMPLE: usize = 25;

/// For each slot, whether each byte is one of its tiles. A slot that holds no drawings has none.
pub(crate) struct Drawings(Vec<Option<[bool; 256]>>);

impl Drawings {
    pub(crate) fn find(plan: &Plan, samples: &[&[u128]]) -> Result<Self, Error> {
        let arrays = Arrays::new(plan);
        let field = |slot: usize| arrays.field(&plan.slots[slot].label, &[]).label;
        let mut texts = Texts {
            plan,
            by_slot: BTreeMap::new(),
            has_begun: false,
        };
        (samples.iter()).try_for_each(|choices| replay(plan, choices, &mut texts))?;
        let mut by_field = BTreeMap::<String, Vec<Vec<u8>>>::new();
        for (slot, texts) in texts.by_slot {
            by_field.entry(field(slot)).or_default().extend(texts);
        }
        let tiles = BTreeMap::from_iter(
            by_field
                .iter()
                .map(|(field, texts)| (field, tiles(texts, samples.len()))),
        );
        let of_slot = |slot: usize| match plan.slots[slot].meaning {
            Meaning::TextByte => *tiles.get(&field(slot))?,
            _ => None,
        };
        Ok(Self((0..plan.slots.len()).map(of_slot).collect()))
    }

    pub(crate) fn has(&self, slot: usize) -> bool {
        self.0[slot].is_some()
    }

    /// Whether `text` in `slot` is nothing but tiles. A title among the rows is not.
    pub(crate) fn is_row(&self, slot: usize, text: &[u128]) -> bool {
        (self.0[slot].as_ref()).is_some_and(|tiles| text.iter().all(|&byte| tiles[byte as usize]))
    }
}

/// The tiles of `texts`, which are from so many `samples`, if most of them are rows.
fn tiles(texts: &[Vec<u8>], samples: usize) -> Option<[bool; 256]> {
    let rows = Vec::from_iter(texts.iter().filter(|text| is_drawn(text)));
    let mut tiles = [false; 256];
    (rows.iter().copied().flatten()).for_each(|&byte| tiles[usize::from(byte)] = true);
    let is_few = tiles.iter().filter(|&&is_tile| is_tile).count() <= MAX_TILES;
    let is_varied = BTreeSet::from_iter(&rows).len() >= MIN_DIFFERENT_ROWS;
    let is_large = rows.iter().map(|it| it.len()).sum::<usize>() >= MIN_TILES_IN_A_SAMPLE * samples;
    (2 * rows.len() > texts.len() && is_few && is_varied && is_large).then_some(tiles)
}

/// A row is mostly symbols or repeats two in five of its characters, and it repeats that many of its
/// letters. A word repeats hardly any, even if spaces pad it.
fn is_drawn(text: &[u8]) -> bool {
    let is_letter = |byte: &u8| byte.is_ascii_alphanumeric() || !byte.is_ascii();
    let repeats_enough = |counts: &dyn Fn(&[u8]) -> bool| {
        let pairs = text.windows(2).filter(|pair| counts(pair));
        5 * pairs.clone().filter(|pair| pair[0] == pair[1]).count() >= 2 * pairs.count()
    };
    text.len() >= MIN_ROW
        && (3 * text.iter().filter(|it| is_letter(it)).count() <= text.len()
            || repeats_enough(&|_| true))
        && repeats_enough(&|pair| pair.iter().all(is_letter))
}

struct Texts<'a> {
    plan: &'a Plan,
    by_slot: BTreeMap<usize, Vec<Vec<u8>>>,
    /// Whether the last choice was a byte of a text.
    has_begun: bool,
}

impl Listener for Texts<'_> {
    fn choice(&mut self, slot: usize, index: u128) -> Result<(), Halt> {
        let is_byte = matches!(self.plan.slots[slot].meaning, Meaning::TextByte);
        if is_byte {
            let texts = self.by_slot.entry(slot).or_default();
            match texts.last_mut().filter(|_| self.has_begun) {
                Some(text) => text.push(index as u8),
                None => texts.push(vec![index as u8]),
            }
        }
        self.has_begun = is_byte;
        Ok(())
    }

    fn keys(&mut self, _: &Ranked, _: &[u128]) -> Result<(), Halt> {
        Ok(())
    }
}
