//! The constant list behind `words`, with a hash table that the compiler fills.

use crate::choice::Choice;

/// The list that a field's `words` names. Word number n has the tag n + 1, and other text has 0.
#[derive(Debug)]
pub struct WordList<Table: ?Sized = [u32]> {
    /// What an export calls the list.
    pub name: &'static str,
    /// The words, in the order of their tags.
    pub words: &'static [&'static str],
    /// A word that is listed twice, which a check reports.
    pub(super) repeated: Option<&'static str>,
    /// Each word's tag, in the first free place from its hash on. A free place holds 0.
    table: Table,
}

/// The places in the table for `words`. At least half stay free, so a search soon ends.
pub const fn table_len(words: &[&str]) -> usize {
    (words.len() * 2).next_power_of_two()
}

impl<const N: usize> WordList<[u32; N]> {
    /// The list of `words`, whose [`table_len`] is `N`.
    pub const fn new(name: &'static str, words: &'static [&'static str]) -> Self {
        let (mut table, mut repeated) = ([0; N], None);
        let (mut waiting, mut tag) = (words, 1);
        while let [word, rest @ ..] = waiting {
            let place = place_of(word, words, &table);
            match table[place] {
                0 => table[place] = tag,
                _ => repeated = Some(*word),
            }
            (waiting, tag) = (rest, tag + 1);
        }
        Self {
            name,
            words,
            repeated,
            table,
        }
    }
}

/// The place in `table` that holds the tag of `text`, or else the free place where it would go.
///
/// The loops here and in `are_equal` call nothing, because the compiler counts each call against
/// its limit for one constant.
const fn place_of(text: &str, words: &[&str], table: &[u32]) -> usize {
    // FNV-1a. Its low bits mix poorly, so the high ones are folded into them.
    let (mut hash, mut bytes) = (0x811c_9dc5_u64, text.as_bytes());
    while let [byte, rest @ ..] = bytes {
        hash = ((hash ^ *byte as u64) * 0x0100_0193) & 0xffff_ffff;
        bytes = rest;
    }
    let mask = table.len() - 1;
    let mut place = (hash ^ (hash >> 15)) as usize & mask;
    while table[place] != 0 && !are_equal(words[table[place] as usize - 1], text) {
        place = (place + 1) & mask;
    }
    place
}

const fn are_equal(first: &str, second: &str) -> bool {
    let (mut first, mut second) = (first.as_bytes(), second.as_bytes());
    while let ([a, first_rest @ ..], [b, second_rest @ ..]) = (first, second)
        && *a == *b
    {
        (first, second) = (first_rest, second_rest);
    }
    matches!((first, second), ([], []))
}

/// The words that one version of a field has: the first `count` of a list.
#[derive(Clone, Copy)]
pub struct ListedWords {
    /// The whole list.
    pub list: &'static WordList,
    /// At most the length of the list.
    pub count: usize,
}

impl ListedWords {
    /// The words, in the order of their tags.
    pub const fn as_slice(self) -> &'static [&'static str] {
        self.list.words.split_at(self.count).0
    }

    /// The choice of the tag. A field that was added without a `default` loads as empty text.
    pub(crate) const fn choice(self) -> Choice {
        Choice {
            zero: self.tag_of("") as u128,
            ..Choice::up_to(self.count as u128)
        }
    }

    /// The tag of `text`, which is 0 if it is not one of the words.
    pub(crate) const fn tag_of(self, text: &str) -> usize {
        let WordList { words, table, .. } = self.list;
        let tag = table[place_of(text, words, table)] as usize;
        if tag <= self.count { tag } else { 0 }
    }
}
