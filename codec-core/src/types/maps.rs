//! Sets and maps: the length, the keys in order, then the values.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;
#[cfg(feature = "std")]
use {
    core::hash::{BuildHasher, Hash},
    std::collections::{HashMap, HashSet},
};

use super::lists::{pack_length, unpack_length};
use super::order::{OrderCheck, Sorted, pack_sorted};
use crate::error::{Failure, in_element};
use crate::schema::Shape;
use crate::schema::rules::Ruled;
use crate::stream::unpack_each;
use crate::support::markers::Inside;
use crate::{BitPack, Error, ErrorKind, Schema, Sink, Source};

/// Packs the keys of the collection `C`, and returns its entries in the order written.
fn pack_keys<'a, C: BitPack, K: BitPack, V, R: Ruled, S: Sink>(
    entries: impl ExactSizeIterator<Item = (&'a K, V)>,
    sink: &mut S,
) -> Result<Vec<Sorted<'a, K, V>>, S::Error> {
    pack_length::<R, S>(entries.len(), "elements", sink)?;
    let mut entries: Vec<_> = (entries.enumerate())
        .map(|(at, (key, value))| Sorted::new(at, key, value))
        .collect();
    pack_sorted::<K, V, Inside<R, C>, S>(&mut entries, sink)?;
    match entries.windows(2).find(|pair| pair[0].key == pair[1].key) {
        Some(pair) => Err(
            Error::new(ErrorKind::InvalidValue, "two keys are stored alike")
                .with_advice("keep them apart after `clamp`, `quantize` and `skip`")
                .in_element(pair[0].position.max(pair[1].position))
                .into(),
        ),
        None => Ok(entries),
    }
}

fn unpack_keys<C: BitPack, K: BitPack, R: Ruled, S: Source>(
    source: &mut S,
) -> Result<Vec<K>, S::Error> {
    let len = unpack_length::<R, S>(source)?;
    let mut order = OrderCheck::new(false);
    unpack_each(len, source, |source| {
        order.unpack::<K, Inside<R, C>, S>(source)
    })
}

/// Keys that differ as stored can still be equal once loaded. That is the type's doing, and no damage.
fn merged_key<E: Failure>(index: usize) -> E {
    let problem = "two different keys load as the same one";
    let advice = "keep them apart in `Ord`, `with` and migrations, or migrate the type that holds \
                  the collection";
    E::lazily(|| Error::new(ErrorKind::Rejected, problem).with_advice(advice)).in_element(index)
}

macro_rules! set_and_map {
    ($set:ident, $map:ident, [$($key:tt)+] $(, $hasher:ident)?) => {
        impl<T: BitPack + $($key)+, $($hasher: BuildHasher + Default)?> BitPack for $set<T, $($hasher)?> {
            const SCHEMA: &'static Schema = &Schema::new(stringify!($set), Shape::Set(T::SCHEMA));

            without_rules!();

            fn __pack<R: Ruled, S: Sink>(&self, sink: &mut S) -> Result<(), S::Error> {
                pack_keys::<Self, T, (), R, S>(self.iter().map(|key| (key, ())), sink).map(drop)
            }

            fn __unpack<R: Ruled, S: Source>(source: &mut S) -> Result<Self, S::Error> {
                let mut set = Self::default();
                for (index, key) in unpack_keys::<Self, T, R, S>(source)?
                    .into_iter()
                    .enumerate()
                {
                    if !set.insert(key) {
                        return Err(merged_key(index));
                    }
                }
                Ok(set)
            }
        }

        impl<K: BitPack + $($key)+, V: BitPack, $($hasher: BuildHasher + Default)?> BitPack
            for $map<K, V, $($hasher)?>
        {
            const SCHEMA: &'static Schema =
                &Schema::new(stringify!($map), Shape::Map(K::SCHEMA, V::SCHEMA));

            without_rules!();

            fn __pack<R: Ruled, S: Sink>(&self, sink: &mut S) -> Result<(), S::Error> {
                for entry in pack_keys::<Self, K, &V, R, S>(self.iter(), sink)? {
                    let packed = entry.value.__pack::<Inside<R, Self>, S>(sink);
                    in_element(entry.position, packed)?;
                }
                Ok(())
            }

            fn __unpack<R: Ruled, S: Source>(source: &mut S) -> Result<Self, S::Error> {
                let mut map = Self::default();
                for (index, key) in unpack_keys::<Self, K, R, S>(source)?
                    .into_iter()
                    .enumerate()
                {
                    let value = in_element(index, V::__unpack::<Inside<R, Self>, S>(source))?;
                    if map.insert(key, value).is_some() {
                        return Err(merged_key(index));
                    }
                }
                Ok(map)
            }
        }
    };
}

set_and_map!(BTreeSet, BTreeMap, [Ord]);
#[cfg(feature = "std")]
set_and_map!(HashSet, HashMap, [Eq + Hash], H);
