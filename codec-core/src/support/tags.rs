//! The tags of an enum's variants.

use crate::choice::Choice;
use crate::error::{Failure, failure};
use crate::schema::{Shape, Variant};
use crate::{BitPack, Error, ErrorKind, Sink, Source};

/// Maps between the `N` variants of an enum, numbered in source order, and their tags.
pub struct Tags<const N: usize> {
    variants: &'static [Variant],
    tag_bits: Option<u32>,
    /// The variants by rising discriminant.
    ranked: [u32; N],
    /// The place of each variant in `ranked`.
    ranks: [u32; N],
    /// Whether source order is rank order, which saves the table lookups.
    in_order: bool,
    /// The first version that has every variant.
    complete_since: u8,
}

impl<const N: usize> Tags<N> {
    /// The tags of the derived enum `T`.
    pub const fn of<T: BitPack>() -> Self {
        let Shape::Enum {
            variants, tag_bits, ..
        } = T::SCHEMA.shape
        else {
            panic!("the derive only asks for the tags of an enum")
        };
        let mut tags = Self {
            variants,
            tag_bits,
            ranked: rank(variants),
            ranks: [0; N],
            in_order: true,
            complete_since: 1,
        };
        let mut rank = 0;
        while rank < N {
            let variant = tags.ranked[rank] as usize;
            tags.ranks[variant] = rank as u32;
            tags.in_order &= variant == rank;
            if variants[variant].since > tags.complete_since {
                tags.complete_since = variants[variant].since;
            }
            rank += 1;
        }
        tags
    }

    /// Writes the tag of variant number `variant`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn pack<S: Sink>(&self, variant: usize, sink: &mut S) -> Result<(), S::Error> {
        let version = *sink.version();
        let (mut tag, mut count) = (self.rank_of(variant), N);
        if self.complete_since > 1 && version < self.complete_since {
            let Variant { name, since, .. } = self.variants[variant];
            if version < since {
                return Err(Failure::lazily(|| {
                    let message = format_args!("`{name}` needs version {since}");
                    Error::new(ErrorKind::NotInVersion, message).with_advice("write that version")
                }));
            }
            tag = self.at(version).take_while(|&at| at != variant).count();
            count = self.at(version).count();
        }
        match self.tag_bits {
            Some(bits) => sink.put(
                self.variants[variant].discriminant as u128,
                Choice::of_bits(bits),
            ),
            None => sink.put(tag as u128, Choice::up_to(count as u128 - 1)),
        }
        Ok(())
    }

    /// Reads a tag, and returns the number of its variant.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn unpack<S: Source>(&self, source: &mut S) -> Result<usize, S::Error> {
        let version = *source.version();
        if let Some(bits) = self.tag_bits {
            let mut choice = Choice::of_bits(bits);
            let first = self.at(version).next();
            choice.zero = first.map_or(0, |first| self.variants[first].discriminant as u128);
            let tag = source.take(choice)? as i128;
            let found = (self.ranked)
                .binary_search_by_key(&tag, |&at| self.variants[at as usize].discriminant)
                .map(|rank| self.ranked[rank] as usize);
            return match found {
                Ok(variant) if self.variants[variant].since <= version => Ok(variant),
                _ => Err(failure!(
                    ErrorKind::UnknownVariant,
                    "no variant has the tag {tag}"
                )),
            };
        }
        if self.complete_since > 1 && version < self.complete_since {
            let tag = source.choice(self.at(version).count() as u64)?;
            return Ok(self.at(version).nth(tag as usize).unwrap_or_default());
        }
        let tag = source.take(Choice::up_to(N as u128 - 1))? as usize;
        Ok(if self.in_order {
            tag
        } else {
            self.ranked[tag] as usize
        })
    }

    #[inline(always)]
    fn rank_of(&self, variant: usize) -> usize {
        if self.in_order {
            variant
        } else {
            self.ranks[variant] as usize
        }
    }

    /// The variants that `version` has, by rank.
    #[inline]
    fn at(&self, version: u8) -> impl Iterator<Item = usize> {
        let ranked = self.ranked.iter().map(|&variant| variant as usize);
        ranked.filter(move |&variant| self.variants[variant].since <= version)
    }
}

/// Shell sort, because a plain insertion sort of 1,000 variants would slow the build.
const fn rank<const N: usize>(variants: &[Variant]) -> [u32; N] {
    let mut ranked = [0; N];
    let mut index = 0;
    while index < N {
        ranked[index] = index as u32;
        index += 1;
    }
    let mut gap = N;
    while gap > 1 {
        gap = gap / 3 + 1;
        let mut next = gap;
        while next < N {
            let moving = ranked[next];
            let discriminant = variants[moving as usize].discriminant;
            let mut at = next;
            while at >= gap && variants[ranked[at - gap] as usize].discriminant > discriminant {
                ranked[at] = ranked[at - gap];
                at -= gap;
            }
            ranked[at] = moving;
            next += 1;
        }
    }
    ranked
}
