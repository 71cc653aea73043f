//! Which texts are names from the game's catalogue, and which fields share a catalogue.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use super::names::Names;
use super::personal;
use super::place::Seen;
use crate::words::WordList;

/// A longer text is prose or data, and no id.
const MOST_WORD_BYTES: usize = 160;

/// With this many samples, a text that only one of them has does not count as repeated.
const ENOUGH_SAMPLES: usize = 10;

/// A field is a catalogue through and through if it has at least this many repeated words, and they
/// make up 19 in 20 of its values. Its rare texts are then the game's too.
const CATALOGUE_WORDS: usize = 8;

/// The texts of `seen` that are worth listing, each with the number of its uses.
pub(super) fn worth_listing<'a>(seen: &[Seen<&'a str>], samples: usize) -> Vec<(&'a str, usize)> {
    let mut sorted = Vec::from_iter(seen.iter().map(|&(sample, text)| (text, sample)));
    sorted.sort_unstable();
    let (mut repeated, mut rare) = (Vec::new(), Vec::new());
    for uses in sorted.chunk_by(|a, b| a.0 == b.0) {
        let (text, first_sample) = uses[0];
        let is_repeated = match samples < ENOUGH_SAMPLES {
            true => uses.len() > 1,
            false => uses.iter().any(|&(_, sample)| sample != first_sample),
        };
        if text.len() <= MOST_WORD_BYTES && !text.contains('\n') && !personal::has_address(text) {
            (if is_repeated {
                &mut repeated
            } else {
                &mut rare
            })
            .push((text, uses.len()));
        }
    }
    let covered: usize = repeated.iter().map(|(_, uses)| uses).sum();
    if 3 * covered < seen.len() || are_rows(seen) {
        return Vec::new();
    }
    if repeated.len() >= CATALOGUE_WORDS && 20 * covered >= 19 * seen.len() {
        repeated.append(&mut rare);
    }
    repeated
}

/// The rows of a map that is drawn in text repeat too, but a model does better with their cells.
/// Unlike ids, they are mostly symbols, or runs of one character.
fn are_rows(seen: &[Seen<&str>]) -> bool {
    let is_row = |text: &str| {
        let runs = text.as_bytes().chunk_by(|a, b| a == b).count();
        let is_symbols = 3 * text.matches(char::is_alphanumeric).count() <= text.len();
        text.len() >= 5 && (is_symbols || 3 * runs <= 2 * text.len()) && !is_colour(text)
    };
    let several_to_a_sample = seen.windows(2).any(|pair| pair[0].0 == pair[1].0);
    several_to_a_sample && 2 * seen.iter().filter(|(_, text)| is_row(text)).count() > seen.len()
}

fn is_colour(text: &str) -> bool {
    let digits = text.strip_prefix('#').unwrap_or_default();
    matches!(digits.len(), 6 | 8) && digits.bytes().all(|it| it.is_ascii_hexdigit())
}

/// The lists so far.
#[derive(Default)]
pub(super) struct Catalogues<'a> {
    names: Names,
    /// Each list's name, and the uses of its words.
    lists: Vec<(String, BTreeMap<&'a str, usize>)>,
    /// The last list that took each word.
    homes: HashMap<&'a str, usize>,
}

impl<'a> Catalogues<'a> {
    /// The name of a list with `words`: one that has mostly the same, or a new one named after `key`.
    pub(super) fn add(&mut self, key: &str, words: Vec<(&'a str, usize)>) -> String {
        let mut homes = Vec::from_iter(words.iter().filter_map(|it| self.homes.get(it.0).copied()));
        homes.sort_unstable();
        let home = (homes.chunk_by(|a, b| a == b))
            .find(|common| 2 * common.len() > words.len().max(self.lists[common[0]].1.len()))
            .map(|common| common[0]);
        let home = home.unwrap_or_else(|| {
            self.lists.push((self.names.claim(key), BTreeMap::new()));
            self.lists.len() - 1
        });
        let (name, list) = &mut self.lists[home];
        for (word, uses) in words {
            *list.entry(word).or_default() += uses;
            self.homes.insert(word, home);
        }
        name.clone()
    }

    /// Each list has its commonest words first, where a model finds them soonest.
    pub(super) fn into_lists(self) -> BTreeMap<String, WordList> {
        let list = |(name, uses): (String, BTreeMap<&str, usize>)| {
            let mut words = Vec::from_iter(uses);
            words.sort_by_key(|&(_, uses)| Reverse(uses));
            (
                name,
                WordList(words.into_iter().map(|(word, _)| word).collect()),
            )
        };
        self.lists.into_iter().map(list).collect()
    }
}
