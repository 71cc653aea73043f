//! The words of a string: texts from a catalogue, each of which costs one choice.

#[cfg(not(target_has_atomic = "ptr"))]
pub(super) use alloc::rc::Rc as Shared;
use alloc::string::String;
#[cfg(target_has_atomic = "ptr")]
pub(super) use alloc::sync::Arc as Shared;
use alloc::vec::Vec;
use core::fmt;

use crate::choice::Choice;

/// A list of words, or the start of one. Clones and starts share their memory.
///
/// A string with words first chooses a tag. Word number n has the tag n + 1. The tag 0 stands for
/// any other text, which follows it, so that appending a word moves no tag.
#[derive(Clone, Default)]
pub struct Words {
    list: Shared<List>,
    count: usize,
}

#[derive(Default)]
struct List {
    words: Vec<String>,
    /// The numbers of the words, in the order of their text.
    sorted: Vec<usize>,
}

impl<Word: Into<String>> FromIterator<Word> for Words {
    fn from_iter<I: IntoIterator<Item = Word>>(words: I) -> Self {
        let words = Vec::from_iter(words.into_iter().map(Into::into));
        let mut sorted = Vec::from_iter(0..words.len());
        sorted.sort_by_key(|&number| &words[number]);
        Self {
            count: words.len(),
            list: Shared::new(List { words, sorted }),
        }
    }
}

impl Words {
    /// The words, in the order of their tags.
    pub fn as_slice(&self) -> &[String] {
        &self.list.words[..self.count]
    }

    /// The first `count` words, or all if there are fewer.
    #[must_use]
    pub fn first(&self, count: usize) -> Self {
        Self {
            list: Shared::clone(&self.list),
            count: count.min(self.count),
        }
    }

    /// Whether these are the words of `start`, followed by any others.
    pub fn starts_with(&self, start: &Self) -> bool {
        match Shared::ptr_eq(&self.list, &start.list) {
            true => start.count <= self.count,
            false => self.as_slice().starts_with(start.as_slice()),
        }
    }

    /// The choice of the tag.
    pub fn choice(&self) -> Choice {
        Choice::up_to(self.count as u128)
    }

    /// The tag of `text`, which is 0 if it is not one of the words.
    pub fn tag_of(&self, text: &str) -> u128 {
        let List { words, sorted } = &*self.list;
        let at = sorted.partition_point(|&number| *words[number] < *text);
        match sorted.get(at) {
            Some(&number) if number < self.count && words[number] == text => number as u128 + 1,
            _ => 0,
        }
    }

    /// The word that has `tag`.
    pub fn word(&self, tag: u128) -> Option<&str> {
        let number = usize::try_from(tag).ok()?.checked_sub(1)?;
        self.as_slice().get(number).map(String::as_str)
    }

    /// A word that the whole list has twice, which would give its text two spellings.
    pub fn repeated(&self) -> Option<&str> {
        let List { words, sorted } = &*self.list;
        let pair = (sorted.windows(2)).find(|pair| words[pair[0]] == words[pair[1]])?;
        Some(&words[pair[0]])
    }
}

impl PartialEq for Words {
    fn eq(&self, other: &Self) -> bool {
        self.count == other.count && self.starts_with(other)
    }
}

impl fmt::Debug for Words {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_slice().fmt(f)
    }
}
