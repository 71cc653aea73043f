//! `docs/format-codes.md` written out with `num-bigint`, sharing no code with `codec-core`.

use codec_core::Alphabet;
use num_bigint::BigUint;

pub const ALPHABETS: [(Alphabet, &str, u32); 3] = [
    (Alphabet::BASE36, "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ", 53),
    (
        Alphabet::BASE62,
        "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz",
        71,
    ),
    (Alphabet::CROCKFORD, "0123456789ABCDEFGHJKMNPQRSTVWXYZ", 251),
];

#[derive(Clone)]
pub struct Interval {
    low: BigUint,
    width: BigUint,
    total: BigUint,
    same: u32,
    changed: u32,
}

impl Interval {
    pub fn new(version: u8, modelled: bool) -> Self {
        let mut interval = Self {
            low: 0u8.into(),
            width: 1u8.into(),
            total: 1u8.into(),
            same: 1,
            changed: 1,
        };
        interval.version(version).even(modelled, 2u8);
        interval
    }

    pub fn part(
        &mut self,
        start: impl Into<BigUint>,
        size: u32,
        sum: impl Into<BigUint>,
    ) -> &mut Self {
        let sum = sum.into();
        self.low = &self.low * &sum + start.into() * &self.width;
        self.width *= size;
        self.total *= sum;
        self
    }

    pub fn even(&mut self, index: impl Into<BigUint>, count: impl Into<BigUint>) -> &mut Self {
        self.part(index, 1, count)
    }

    pub fn version(&mut self, version: u8) -> &mut Self {
        match version {
            ..8 => self.even(version, 8u8),
            _ => self.even(0u8, 8u8).even(version, 128u8),
        }
    }

    pub fn change(&mut self, is_changed: bool) -> &mut Self {
        let (same, changed) = (self.same, self.changed);
        self.same += u32::from(!is_changed);
        self.changed += u32::from(is_changed);
        match is_changed {
            false => self.part(0u8, same, same + changed),
            true => self.part(same, changed, same + changed),
        }
    }

    pub fn around(&mut self, index: u32, count: u32, base: u32) -> &mut Self {
        self.change(index != base);
        match index.cmp(&base) {
            std::cmp::Ordering::Less => self.even(index, count - 1),
            std::cmp::Ordering::Equal => self,
            std::cmp::Ordering::Greater => self.even(index - 1, count - 1),
        }
    }

    /// `listed` holds values with their weights, and `other` is the weight of the rest.
    pub fn weights(
        &mut self,
        index: u32,
        count: u32,
        listed: &[(u32, u32)],
        other: u32,
    ) -> &mut Self {
        let all: u32 = listed.iter().map(|(_, weight)| weight).sum();
        let below = listed.iter().filter(|(value, _)| *value < index);
        match listed.iter().find(|(value, _)| *value == index) {
            Some(&(_, weight)) => {
                self.part(below.map(|(_, w)| w).sum::<u32>(), weight, all + other)
            }
            None => (self.part(all, other, all + other))
                .even(index - below.count() as u32, count - listed.len() as u32),
        }
    }

    pub fn keys(&mut self, sorted: &[u32], size: u32, repeats: bool) -> &mut Self {
        self.wide_keys(sorted, &size.into(), repeats)
    }

    pub fn wide_keys(
        &mut self,
        sorted: &[impl Into<BigUint> + Copy],
        size: &BigUint,
        repeats: bool,
    ) -> &mut Self {
        let keys: Vec<BigUint> = sorted.iter().map(|&key| key.into()).collect();
        self.even(rank(&keys, size, repeats), lists(size, keys.len(), repeats))
    }

    pub fn code(&self, characters: &str, prime: u32, kind: u32) -> String {
        let base = BigUint::from(characters.len());
        let points = |len| base.pow(len) / prime;
        let len = (1..)
            .find(|&len| points(len) * &self.width >= self.total)
            .unwrap();
        let point = (&self.low * points(len) + &self.total - 1u8) / &self.total;
        spell(&(point * prime + (len + kind) % prime), characters, len)
    }

    pub fn base36(&self) -> String {
        self.code(ALPHABETS[0].1, 53, 0)
    }
}

pub fn spell(number: &BigUint, characters: &str, len: u32) -> String {
    let mut digits = number.to_radix_le(characters.len() as u32);
    digits.resize(len as usize, 0);
    let character = |&digit: &u8| char::from(characters.as_bytes()[usize::from(digit)]);
    digits.iter().rev().map(character).collect()
}

fn lists(size: &BigUint, count: usize, repeats: bool) -> BigUint {
    let top = if repeats {
        size + count - 1u8
    } else {
        size.clone()
    };
    if top < count.into() {
        return BigUint::ZERO;
    }
    let product: BigUint = (0..count).map(|at| &top - at).product();
    product / (1..=count).map(BigUint::from).product::<BigUint>()
}

fn rank(keys: &[BigUint], size: &BigUint, repeats: bool) -> BigUint {
    if keys.is_empty() || *size == 1u8.into() {
        return BigUint::ZERO;
    }
    let (lower, upper) = (&((size + 1u8) / 2u8), &(size / 2u8));
    let low: Vec<_> = keys.iter().filter(|&key| key < lower).cloned().collect();
    let high: Vec<_> = keys[low.len()..].iter().map(|key| key - lower).collect();
    let before =
        (0..high.len()).map(|j| lists(lower, keys.len() - j, repeats) * lists(upper, j, repeats));
    before.sum::<BigUint>()
        + rank(&low, lower, repeats) * lists(upper, high.len(), repeats)
        + rank(&high, upper, repeats)
}
