//! The keys that a sorted list may hold, and how many such lists there are.

use crate::engine::nat::Nat;

/// The keys from `first` to `first + last`.
#[derive(Clone, Copy)]
pub(crate) struct Universe {
    pub(super) first: u128,
    pub(super) last: u128,
    pub(super) repeats: bool,
}

impl Universe {
    pub(crate) fn new(last: u128, repeats: bool) -> Self {
        Self {
            first: 0,
            last,
            repeats,
        }
    }

    /// How many lists of `count` keys there are, unless that takes more than `max_bits`.
    pub(crate) fn lists_within(self, count: usize, max_bits: usize) -> Option<Nat> {
        let Some((base, steps)) = self.binomial(count) else {
            return Some(0.into());
        };
        // Factors are gathered in words, so that several steps share one pass over the number.
        let (mut lists, mut factor, mut divisor) = (Nat::from(1), 1u64, 1);
        for step in 1..=steps {
            let next = base.checked_add(step.into());
            match (next, next.and_then(|next| u64::try_from(next).ok())) {
                (_, Some(word)) => match factor.checked_mul(word) {
                    Some(product) => factor = product,
                    None => lists.scale(core::mem::replace(&mut factor, word), 0),
                },
                (Some(wide), _) => lists.scale_wide(wide),
                (None, _) => {
                    let mut past_128_bits = Nat::from(base);
                    past_128_bits.scale(1, step);
                    lists = lists.times(&past_128_bits);
                }
            }
            divisor *= step;
            if step == steps || divisor.checked_mul(step + 1).is_none() {
                lists.scale(core::mem::replace(&mut factor, 1), 0);
                lists.divide_small(core::mem::replace(&mut divisor, 1));
                if lists.bits() > max_bits.saturating_add(1) {
                    return None;
                }
            }
        }
        Some(lists)
    }

    pub(super) fn lists(self, count: usize) -> Nat {
        self.lists_within(count, usize::MAX).unwrap_or_default()
    }

    /// The number of lists as C(base + steps, steps), with the fewest steps, if there are any lists.
    /// It is the product of (base + step) / step over the steps from 1, and it grows at each step.
    pub(super) fn binomial(self, count: usize) -> Option<(u128, u64)> {
        let count = count as u128;
        let other = match count.checked_sub(1) {
            Some(more) if !self.repeats => self.last.checked_sub(more)?,
            _ => self.last,
        };
        Some((count.max(other), count.min(other) as u64))
    }

    /// The lower half, which takes the odd key, and the upper. There must be two keys.
    pub(super) fn halves(self) -> (Self, Self) {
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

    /// How many different keys could join a list of `count` keys in this half.
    pub(super) fn free_keys(self, count: usize) -> u128 {
        self.last + 1 - if self.repeats { 0 } else { count as u128 }
    }

    /// The factor by which one more key multiplies this half's lists of `count` keys, before
    /// dividing by their new length.
    pub(super) fn growth(self, count: usize) -> u128 {
        self.free_keys(count) + if self.repeats { count as u128 } else { 0 }
    }

    /// How many of `count` keys fit in this half.
    pub(super) fn most_of(self, count: usize) -> usize {
        match self.repeats {
            true => count,
            false => (self.last + 1).min(count as u128) as usize,
        }
    }

    /// Cuts the sorted `keys` into those below this half and those in it.
    pub(super) fn cut(self, keys: &[u128]) -> (&[u128], &[u128]) {
        keys.split_at(keys.partition_point(|&key| key < self.first))
    }
}
