//! Names for the types that keys hold.

use std::collections::{HashMap, HashSet};

#[derive(Default)]
pub(super) struct Names {
    taken: HashSet<String>,
    /// How many have asked for each name.
    namesakes: HashMap<String, usize>,
}

impl Names {
    /// An unused name for `key`: `HairColor` for `hair_color`, and then `HairColor2`.
    pub(super) fn claim(&mut self, key: &str) -> String {
        let mut stem = String::new();
        for word in words_in(key) {
            let (first, rest) = word.split_at(1);
            stem += &(first.to_ascii_uppercase() + rest);
        }
        if !stem.starts_with(char::is_alphabetic) {
            stem.insert_str(0, "Value");
        }
        stem.truncate(64);
        let count = self.namesakes.entry(stem.clone()).or_default();
        let mut name = stem.clone();
        while !self.taken.insert(name.clone()) {
            *count += 1;
            name = format!("{stem}{}", *count + 1);
        }
        name
    }
}

/// The ASCII words of `key`, in any of the usual spellings: `hair_color`, `hair-color`, `hairColor`.
pub(super) fn words_in(key: &str) -> impl DoubleEndedIterator<Item = &str> {
    key.split(|it: char| !it.is_ascii_alphanumeric())
        .flat_map(|run| {
            let is_one_word = |a: &u8, b: &u8| !(a.is_ascii_lowercase() && b.is_ascii_uppercase());
            (run.as_bytes().chunk_by(is_one_word)).filter_map(|word| str::from_utf8(word).ok())
        })
}

/// The last word of all `paths`, if they share one: `color` for `hair_color` and `eyeColor`.
pub(super) fn shared_ending(paths: &[String]) -> Option<&str> {
    let mut endings = paths.iter().map(|path| words_in(path).next_back());
    let first = endings.next().filter(|_| paths.len() > 1)??;
    (endings.all(|it| it.is_some_and(|it| it.eq_ignore_ascii_case(first)))).then_some(first)
}
