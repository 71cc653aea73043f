//! Arrays.

#[cfg(feature = "alloc")]
use alloc::{boxed::Box, vec::Vec};

use super::order::{OrderCheck, Sorted, pack_sorted};
use crate::bytes::is_plain_byte;
use crate::error::in_element;
use crate::schema::Shape;
use crate::schema::rules::Ruled;
use crate::stream::{is_bulky, pack_one_by_one};
use crate::support::markers::Inside;
use crate::support::{Copier, OfArray};
use crate::{BitPack, Schema, Sink, Source};

/// The longest `unordered` array that is sorted on the stack when there is an allocator. Sorting
/// takes about 80 bytes for each element.
#[cfg(feature = "alloc")]
pub(super) const MAX_SORTED_ON_STACK: usize = 1024;

/// The longest array that is left to the compiler, which gives each element a constant position.
const MAX_UNROLLED: usize = 64;

impl<T: BitPack, const N: usize> BitPack for [T; N] {
    const SCHEMA: &'static Schema = &Schema::new("array", Shape::Array(T::SCHEMA, N));

    without_rules!();

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __pack<R: Ruled, S: Sink>(&self, sink: &mut S) -> Result<(), S::Error> {
        if const { R::RULES.sorts(Self::SCHEMA.shape) } {
            let entry = |at| Sorted::new(at, &self[at], ());
            #[cfg(feature = "alloc")]
            if const { N > MAX_SORTED_ON_STACK } {
                let mut entries = Vec::from_iter((0..N).map(entry));
                return pack_sorted::<T, (), Inside<R, Self>, S>(&mut entries, sink);
            }
            let mut entries: [_; N] = core::array::from_fn(entry);
            return pack_sorted::<T, (), Inside<R, Self>, S>(&mut entries, sink);
        }
        if const { N > MAX_UNROLLED } {
            sink.put_each::<T, Inside<R, Self>>(self, 0)
        } else {
            pack_one_by_one::<T, Inside<R, Self>, S>(self, 0, sink)
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __unpack<R: Ruled, S: Source>(source: &mut S) -> Result<Self, S::Error> {
        if const { is_bulky::<Self>() || is_long_and_of_bytes::<T, N, R>() } {
            return unpack_bulky::<T, N, R, S>(source);
        }
        let mut order = OrderCheck::new(true);
        let mut elements = [const { None }; N];
        for (index, element) in elements.iter_mut().enumerate() {
            *element = Some(unpack_element::<T, N, R, S>(index, &mut order, source)?);
        }
        Ok(elements.map(|element| element.expect(FILLED)))
    }

    #[cfg(feature = "alloc")]
    #[inline]
    fn __unpack_boxed<R: Ruled, S: Source>(source: &mut S) -> Result<Box<Self>, S::Error> {
        if const { !is_bulky::<Self>() } {
            return Self::__unpack::<R, S>(source).map(Box::new);
        }
        let elements = super::lists::unpack_elements::<Self, T, R, S>(N, source)?;
        Ok(elements.try_into().ok().expect(FILLED))
    }

    fn __copier<C: Copier>() -> Option<C::For<Self>> {
        T::__copier::<OfArray<C, N>>()
    }
}

const fn is_long_and_of_bytes<T: BitPack, const N: usize, R: Ruled>() -> bool {
    N > MAX_UNROLLED
        && !R::RULES.sorts(<[T; N]>::SCHEMA.shape)
        && is_plain_byte::<T, Inside<R, [T; N]>>()
}

const FILLED: &str = "every element has been read";

#[cfg_attr(not(debug_assertions), inline(always))]
fn unpack_element<T: BitPack, const N: usize, R: Ruled, S: Source>(
    index: usize,
    order: &mut OrderCheck,
    source: &mut S,
) -> Result<T, S::Error> {
    let unpacked = if const { R::RULES.sorts(<[T; N]>::SCHEMA.shape) } {
        order.unpack::<T, Inside<R, [T; N]>, S>(source)
    } else {
        T::__unpack::<Inside<R, [T; N]>, S>(source)
    };
    in_element(index, unpacked)
}

/// Reads an array with few copies of it on the stack. Each way is a function of its own, because
/// a debug build reserves stack for every branch of a function.
fn unpack_bulky<T: BitPack, const N: usize, R: Ruled, S: Source>(
    source: &mut S,
) -> Result<[T; N], S::Error> {
    let mut order = OrderCheck::new(true);
    match T::__copier::<Repeat<N>>() {
        Some(repeat) => overwrite_each::<T, N, R, S>(repeat, &mut order, source),
        None => gather_each(|index| unpack_element::<T, N, R, S>(index, &mut order, source)),
    }
}

/// Fills an array with copies of one element.
struct Repeat<const N: usize>;

impl<const N: usize> Copier for Repeat<N> {
    type For<T> = fn(&T) -> [T; N];

    fn get<T: Copy>() -> Self::For<T> {
        |element| [*element; N]
    }
}

/// Starts from copies of the first element, which a bulky array always has.
fn overwrite_each<T: BitPack, const N: usize, R: Ruled, S: Source>(
    repeat: fn(&T) -> [T; N],
    order: &mut OrderCheck,
    source: &mut S,
) -> Result<[T; N], S::Error> {
    let mut elements = unpack_element::<T, N, R, S>(0, order, source).map(|first| repeat(&first));
    if let Ok(elements) = &mut elements {
        let copied = const { is_long_and_of_bytes::<T, N, R>() }
            && T::__as_bytes_mut(&mut elements[1..]).is_some_and(|rest| source.take_bytes(rest));
        if !copied {
            for (index, element) in elements.iter_mut().enumerate().skip(1) {
                *element = unpack_element::<T, N, R, S>(index, order, source)?;
            }
        }
    }
    elements
}

fn gather_each<T, E, const N: usize>(
    mut read: impl FnMut(usize) -> Result<T, E>,
) -> Result<[T; N], E> {
    let mut elements = [const { None }; N];
    for (index, element) in elements.iter_mut().enumerate() {
        *element = Some(read(index)?);
    }
    Ok(core::array::from_fn(|at| {
        elements[at].take().expect(FILLED)
    }))
}
