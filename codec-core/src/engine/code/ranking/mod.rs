//! Numbers every sorted list of `count` keys, so that one even choice stands for all of them.
//!
//! The possible keys are halved. Lists are ordered by how many keys they have in the upper half,
//! then by their lower keys, then by their upper ones. Unlike the combinatorial number system,
//! this stays fast when there are 2^128 possible keys.

mod guess;
mod small;
mod split;
mod universe;

use alloc::vec::Vec;

use crate::engine::nat::Nat;
use split::Split;
pub(super) use universe::Universe;

impl Universe {
    /// The place of the sorted `keys` among all lists of their length.
    pub(super) fn rank(self, keys: &[u128]) -> Nat {
        self.rank_among(&self.lists(keys.len()), keys)
    }

    fn rank_among(self, lists: &Nat, keys: &[u128]) -> Nat {
        if small::suits(lists, keys.len()) {
            return small::rank(self, keys).into();
        }
        let (lower, upper) = self.halves();
        let (low, high) = upper.cut(keys);
        let mut split = Split::new(self, lists, low.len(), high.len());
        if !low.is_empty() {
            let lower_rank = lower.rank_among(&split.lower_lists, low);
            let skipped = lower_rank.times(&split.upper_lists);
            split.start.add_scaled(&skipped, 1);
        }
        if !high.is_empty() {
            let upper_rank = upper.rank_among(&split.upper_lists, high);
            split.start.add_scaled(&upper_rank, 1);
        }
        split.start
    }

    /// Appends the list of `count` keys at `rank`, which is below the number of lists.
    pub(super) fn unrank(self, rank: Nat, count: usize, keys: &mut Vec<u128>) {
        keys.reserve(count);
        self.unrank_among(&self.lists(count), rank, count, keys);
    }

    fn unrank_among(self, lists: &Nat, mut rank: Nat, count: usize, keys: &mut Vec<u128>) {
        if small::suits(lists, count) {
            return small::unrank(self, rank.window(0), count, keys);
        }
        // Rounding can put the guess off by one, so only the exact numbers decide.
        let mut high = guess::upper_count(self, lists, &rank, count);
        let split = loop {
            let split = Split::new(self, lists, count - high, high);
            if rank < split.start {
                high -= 1;
                continue;
            }
            rank.sub_scaled(&split.start, 1);
            if rank < split.lists {
                break split;
            }
            rank.add_scaled(&split.start, 1);
            high += 1;
        };
        let (lower, upper) = self.halves();
        if high == 0 {
            return lower.unrank_among(&split.lower_lists, rank, count, keys);
        } else if high < count {
            let lower_rank = rank.take_quotient(&split.upper_lists);
            lower.unrank_among(&split.lower_lists, lower_rank, count - high, keys);
        }
        upper.unrank_among(&split.upper_lists, rank, high, keys);
    }
}

#[cfg(test)]
mod tests {
    use alloc::vec;

    use super::*;

    fn all_lists(size: u128, count: usize, repeats: bool) -> Vec<Vec<u128>> {
        let longer = |list: Vec<u128>| {
            let from = list.last().map_or(0, |last| last + u128::from(!repeats));
            (from..size).map(move |key| [&list[..], &[key]].concat())
        };
        (0..count).fold(vec![vec![]], |lists, _| {
            lists.into_iter().flat_map(longer).collect()
        })
    }

    #[test]
    fn every_small_list_has_a_rank_of_its_own_with_no_gaps() {
        for (size, count, repeats) in (1..=7).flat_map(|size| {
            (0..=8).flat_map(move |count| [(size, count, false), (size, count, true)])
        }) {
            let universe = Universe::new(size - 1, repeats);
            let lists = all_lists(size, count, repeats);
            assert_eq!(universe.lists(count), Nat::from(lists.len() as u128));
            for list in lists {
                let rank = universe.rank(&list);
                assert!(rank < universe.lists(count));
                let mut back = Vec::new();
                universe.unrank(rank, count, &mut back);
                assert_eq!(back, list);
            }
        }
    }

    #[test]
    fn pairs_of_four_keys_are_ranked_in_the_documented_order() {
        let pairs = [[0, 1], [0, 2], [0, 3], [1, 2], [1, 3], [2, 3]];
        for (rank, pair) in (0..).zip(pairs) {
            assert_eq!(Universe::new(3, false).rank(&pair), Nat::from(rank));
        }
    }

    #[test]
    fn the_widest_keys_come_back() {
        for repeats in [false, true] {
            let (universe, list) = (
                Universe::new(u128::MAX, repeats),
                [0, 5, 1 << 127, u128::MAX],
            );
            let mut back = Vec::new();
            universe.unrank(universe.rank(&list), 4, &mut back);
            assert_eq!(back, list);
        }
    }
}
