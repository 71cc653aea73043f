//! Where the lists with a given number of keys in each half lie among all lists.

use super::Universe;
use crate::engine::nat::Nat;

/// Ratios are gathered until they are this long, since one long division beats many short ones.
const GATHERED_BITS: usize = 640;

/// The lists that have `low` keys in the lower half and `high` in the upper.
pub(super) struct Split {
    pub(super) lower_lists: Nat,
    pub(super) upper_lists: Nat,
    /// The product of `lower_lists` and `upper_lists`.
    pub(super) lists: Nat,
    /// The rank of the first such list.
    pub(super) start: Nat,
}

impl Split {
    /// `all` is the number of lists of `low + high` keys in `universe`.
    pub(super) fn new(universe: Universe, all: &Nat, low: usize, high: usize) -> Self {
        let (lower, upper) = universe.halves();
        let (lower_lists, upper_lists) = (lower.lists(low), upper.lists(high));
        let lists = lower_lists.times(&upper_lists);
        let earlier = Tail::new((upper, high), (lower, low));
        let later = Tail::new((lower, low), (upper, high));
        let start = if earlier.terms <= later.terms {
            earlier.sum(&lists)
        } else {
            let mut start = all.clone();
            start.sub_scaled(&lists, 1);
            start.sub_scaled(&later.sum(&lists), 1);
            start
        };
        Self {
            lower_lists,
            upper_lists,
            lists,
            start,
        }
    }
}

/// The lists that have fewer than `x` keys in the half `giver`, and so over `y` in `taker`.
///
/// With X and Y keys in the halves, the sets number Σ C(X, x − i) × C(Y, y + i) over i from 1.
/// A list with repeats is a row of stars for its keys, with a bar between each possible key and the
/// next. It has fewer than x keys in `giver` just when the X + x − 1 places at that end of the row
/// hold fewer than x stars. So those lists number Σ C(X + x − 1, x − i) × C(Y + y, y + i). This sum
/// has at most Y terms, however many keys there are, where the format's own sum has x.
struct Tail {
    giver: Universe,
    taker: Universe,
    x: usize,
    y: usize,
    terms: usize,
}

impl Tail {
    fn new((giver, x): (Universe, usize), (taker, y): (Universe, usize)) -> Self {
        Self {
            giver,
            taker,
            x,
            y,
            terms: taker.free_keys(y).min(x as u128) as usize,
        }
    }

    /// Adds up the terms, each of which is a ratio times the one before. The first is a ratio times
    /// `split_lists`, the number of lists with exactly `x` and `y` keys.
    fn sum(&self, split_lists: &Nat) -> Nat {
        let (mut sum, mut term, mut done) = (Nat::default(), None, 0);
        while done < self.terms {
            // The gathered terms end in `last / divisor` and sum to `all / divisor`, times `term`.
            let (mut last, mut all, mut divisor) = (Nat::from(1), Nat::from(0), Nat::from(1));
            while done < self.terms && divisor.bits() < GATHERED_BITS {
                let gained = match done {
                    0 => self.taker.growth(self.y),
                    _ => self.taker.free_keys(self.y) - done as u128,
                };
                let lost = self.giver.free_keys(self.x - 1) + done as u128;
                scale_by_both(&mut last, gained, self.x - done);
                done += 1;
                scale_by_both(&mut divisor, lost, self.y + done);
                scale_by_both(&mut all, lost, self.y + done);
                all.add_scaled(&last, 1);
            }
            let before = term.as_ref().unwrap_or(split_lists);
            sum.add_scaled(&before.times(&all).take_quotient(&divisor), 1);
            if done < self.terms {
                term = Some(before.times(&last).take_quotient(&divisor));
            }
        }
        sum
    }
}

#[inline]
fn scale_by_both(number: &mut Nat, wide: u128, narrow: usize) {
    match wide.checked_mul(narrow as u128) {
        Some(product) => number.scale_wide(product),
        None => {
            number.scale_wide(wide);
            number.scale(narrow as u64, 0);
        }
    }
}
