//! Sets of indices, as a section writes them: `0-3 5 7-9`.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use crate::engine::model::line::{number, require};

/// The most runs in one set, as each choice may look at all of them.
const MAX_RUNS: usize = 1024;

/// A set of indices.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Runs(Vec<(u128, u128)>);

impl Runs {
    /// The indices from `first` to `last`.
    #[must_use]
    pub fn between(first: u128, last: u128) -> Self {
        Self(alloc::vec![(first, last)])
    }

    /// The set of `indices`, if they rise and a section can hold them.
    pub fn of(indices: impl IntoIterator<Item = u128>) -> Option<Self> {
        let mut runs: Vec<(u128, u128)> = Vec::new();
        for index in indices {
            match runs.last_mut() {
                Some((_, end)) if index <= *end => return None,
                Some((_, end)) if index - 1 == *end => *end = index,
                _ => runs.push((index, index)),
            }
        }
        (runs.len() <= MAX_RUNS).then_some(Self(runs))
    }

    /// Reads at least one run.
    pub(super) fn parse<'a>(words: impl Iterator<Item = &'a str>) -> Result<Self, String> {
        let mut runs = Vec::new();
        for word in words {
            let (first, last) = word.split_once('-').unwrap_or((word, word));
            let (first, last) = (number(first, u128::MAX)?, number(last, u128::MAX)?);
            let follows = runs.last().is_none_or(|&(_, end)| end < first);
            require(follows && first <= last, "indices must rise")?;
            runs.push((first, last));
        }
        let is_sound = (1..=MAX_RUNS).contains(&runs.len());
        require(is_sound, "a list of indices must have 1 to 1024 words")?;
        Ok(Self(runs))
    }

    /// Whether it holds no index.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether no index is above `last`.
    pub(super) fn is_within(&self, last: u128) -> bool {
        self.0.last().is_none_or(|&(_, end)| end <= last)
    }

    /// The highest rank: one less than the number of indices, which may not fit a `u128`.
    #[must_use]
    pub fn last_rank(&self) -> u128 {
        let spans = self.0.iter().map(|(first, last)| last - first);
        spans.sum::<u128>() + self.0.len().saturating_sub(1) as u128
    }

    /// The rank of `index` among those in the set or, as the error, among those outside it.
    pub(super) fn rank(&self, index: u128) -> Result<u128, u128> {
        let mut below = 0;
        for &(first, last) in self.0.iter().take_while(|run| run.0 <= index) {
            if index <= last {
                return Ok(below + (index - first));
            }
            below += last - first + 1;
        }
        Err(index - below)
    }

    /// The index in the set that has `rank`, which is at most the last rank.
    pub(super) fn inside(&self, mut rank: u128) -> u128 {
        for &(first, last) in &self.0 {
            if rank <= last - first {
                return first + rank;
            }
            rank -= last - first + 1;
        }
        rank
    }

    /// The index outside the set that has `rank`. There must be one.
    pub(super) fn outside(&self, rank: u128) -> u128 {
        let skip = |index, &(first, last): &(u128, u128)| match first <= index {
            true => index + (last - first + 1),
            false => index,
        };
        self.0.iter().fold(rank, skip)
    }
}

/// Each run, after a space.
impl fmt::Display for Runs {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0
            .iter()
            .try_for_each(|(first, last)| match first == last {
                true => write!(f, " {first}"),
                false => write!(f, " {first}-{last}"),
            })
    }
}
