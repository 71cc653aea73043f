//! Numbers every sorted list of `count` keys, so that one even choice stands for all of them.
//!
//! The possible keys are halved. Lists are ordered by how many keys they have in the upper half,
//! then by their lower keys, then by their upper ones. Unlike the combinatorial number system,
//! this stays fast when there are 2^128 possible keys.

use alloc::vec::Vec;

use super::nat::Nat;

/// The keys from `first` to `first + last`.
#[derive(Clone, Copy)]
pub(super) struct Universe {
    first: u128,
    last: u128,
    repeats: bool,
}

impl Universe {
    pub(super) fn new(last: u128, repeats: bool) -> Self {
        Self {
            first: 0,
            last,
            repeats,
        }
    }

    /// How many lists of `count` keys there are, unless that takes more than `max_bits`.
    pub(super) fn lists_within(self, mut count: usize, max_bits: usize) -> Option<Nat> {
        if !self.repeats && self.last < u128::MAX {
            // Choosing the keys to leave out is the same, and keeps every step below the result.
            let Some(left_out) = (self.last + 1).checked_sub(count as u128) else {
                return Some(0.into());
            };
            count = left_out.min(count as u128) as usize;
        }
        let mut lists = Nat::from(1);
        for chosen in 0..count {
            lists = lists.times(&self.options_after(chosen));
            lists.divide_small(chosen as u64 + 1);
            if lists.bits() > max_bits.saturating_add(1) {
                return None;
            }
        }
        Some(lists)
    }

    fn lists(self, count: usize) -> Nat {
        self.lists_within(count, usize::MAX).unwrap_or_default()
    }

    /// The factor by which one more key multiplies the lists, before dividing by their length.
    fn options_after(self, chosen: usize) -> Nat {
        let (last, more) = match self.last.checked_sub(chosen as u128) {
            _ if self.repeats => (self.last, chosen as u64 + 1),
            Some(last) => (last, 1),
            None => (0, 0),
        };
        let mut options = Nat::from(last);
        options.scale(1, more);
        options
    }

    /// The lower half, which takes the odd key, and the upper. There must be two keys.
    fn halves(self) -> (Self, Self) {
        let middle = self.last / 2;
        let upper = Self {
            first: self.first + middle + 1,
            last: self.last - middle - 1,
            ..self
        };
        (
            Self {
                last: middle,
                ..self
            },
            upper,
        )
    }

    /// The place of the sorted `keys` among all lists of their length.
    pub(super) fn rank(self, keys: &[u128]) -> Nat {
        match keys {
            [only] => return (only - self.first).into(),
            [_, ..] if self.last > 0 => {}
            _ => return 0.into(),
        }
        let (lower, upper) = self.halves();
        let (low, high) = keys.split_at(keys.partition_point(|&key| key < upper.first));
        let mut rank = lower.rank(low).times(&upper.lists(high.len()));
        rank.add_scaled(&upper.rank(high), 1);
        let mut split = Split::first(lower, upper, keys.len());
        while split.high < high.len() {
            rank.add_scaled(&split.lists, 1);
            split.advance();
        }
        rank
    }

    /// Appends the list of `count` keys at `rank`, which is below the number of lists.
    pub(super) fn unrank(self, mut rank: Nat, count: usize, keys: &mut Vec<u128>) {
        if count <= 1 || self.last == 0 {
            keys.extend(core::iter::repeat_n(self.first + rank.window(0), count));
            return;
        }
        let (lower, upper) = self.halves();
        let mut split = Split::first(lower, upper, count);
        while rank >= split.lists {
            rank.sub_scaled(&split.lists, 1);
            split.advance();
        }
        let lower_rank = rank.take_quotient(&upper.lists(split.high));
        lower.unrank(lower_rank, split.low, keys);
        upper.unrank(rank, split.high, keys);
    }
}

/// The lists that have `low` keys in the lower half and `high` in the upper.
struct Split {
    lower: Universe,
    upper: Universe,
    low: usize,
    high: usize,
    lists: Nat,
}

impl Split {
    /// The split with as few keys in the upper half as can be.
    fn first(lower: Universe, upper: Universe, count: usize) -> Self {
        let room = if lower.repeats {
            u128::MAX
        } else {
            lower.last + 1
        };
        let low = room.min(count as u128) as usize;
        let high = count - low;
        Self {
            lower,
            upper,
            low,
            high,
            lists: lower.lists(low).times(&upper.lists(high)),
        }
    }

    /// Moves one key from the lower half to the upper.
    fn advance(&mut self) {
        let mut more = self.lists.times(&self.upper.options_after(self.high));
        more.scale(self.low as u64, 0);
        self.low -= 1;
        self.high += 1;
        more.divide_small(self.high as u64);
        self.lists = more.take_quotient(&self.lower.options_after(self.low));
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
