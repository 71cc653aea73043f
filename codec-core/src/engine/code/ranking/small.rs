//! Ranks in machine words, by the format's own sum. Most halvings of any list end up here.

use alloc::vec::Vec;

use super::Universe;
use crate::engine::nat::Nat;

/// The sum has a term for each key, so longer lists are better off with big numbers.
const MAX_KEYS: usize = 64;

/// Whether `rank` and `unrank` can take lists of `count` keys, of which there are `lists`.
pub(super) fn suits(lists: &Nat, count: usize) -> bool {
    count <= 1 || lists.bits() == 1 || (count <= MAX_KEYS && lists.bits() <= 64)
}

pub(super) fn rank(universe: Universe, keys: &[u128]) -> u128 {
    match keys {
        [only] => return only - universe.first,
        _ if has_one_list(universe, keys.len()) => return 0,
        _ => {}
    }
    let (lower, upper) = universe.halves();
    let (low, high) = upper.cut(keys);
    let split = find_split(universe, keys.len(), |split| split.high == high.len());
    u128::from(split.start) + rank(lower, low) * u128::from(split.upper_lists) + rank(upper, high)
}

pub(super) fn unrank(universe: Universe, rank: u128, count: usize, keys: &mut Vec<u128>) {
    if count == 1 || has_one_list(universe, count) {
        let stride = u128::from(!universe.repeats);
        keys.extend((0..count).map(|at| universe.first + rank + at as u128 * stride));
        return;
    }
    let ((lower, upper), rank) = (universe.halves(), rank as u64);
    let split = find_split(universe, count, |split| rank < split.end());
    let rest = rank - split.start;
    let (lower_rank, upper_rank) = (rest / split.upper_lists, rest % split.upper_lists);
    unrank(lower, lower_rank.into(), count - split.high, keys);
    unrank(upper, upper_rank.into(), split.high, keys);
}

fn has_one_list(universe: Universe, count: usize) -> bool {
    matches!(universe.binomial(count), Some((_, 0)))
}

/// The lists that have `high` keys in the upper half, which are ranked from `start` on.
struct WordSplit {
    high: usize,
    lower_lists: u64,
    upper_lists: u64,
    start: u64,
}

impl WordSplit {
    fn end(&self) -> u64 {
        self.start + self.lower_lists * self.upper_lists
    }
}

/// Moves keys to the upper half until `is_found`.
#[inline]
fn find_split(
    universe: Universe,
    count: usize,
    is_found: impl Fn(&WordSplit) -> bool,
) -> WordSplit {
    let (lower, upper) = universe.halves();
    let mut low = lower.most_of(count);
    let mut split = WordSplit {
        high: count - low,
        lower_lists: lists(lower, low),
        upper_lists: lists(upper, count - low),
        start: 0,
    };
    while !is_found(&split) {
        let (lost, gained) = (lower.growth(low - 1), upper.growth(split.high));
        split = WordSplit {
            high: split.high + 1,
            lower_lists: times_ratio(split.lower_lists, low as u64, lost as u64),
            upper_lists: times_ratio(split.upper_lists, gained as u64, split.high as u64 + 1),
            start: split.end(),
        };
        low -= 1;
    }
    split
}

fn lists(half: Universe, count: usize) -> u64 {
    let (base, steps) = half.binomial(count).unwrap_or_default();
    (1..steps + 1).fold(1, |lists, step| {
        times_ratio(lists, base as u64 + step, step)
    })
}

#[inline]
fn times_ratio(number: u64, factor: u64, divisor: u64) -> u64 {
    match number.checked_mul(factor) {
        Some(product) => product / divisor,
        None => (u128::from(number) * u128::from(factor) / u128::from(divisor)) as u64,
    }
}
