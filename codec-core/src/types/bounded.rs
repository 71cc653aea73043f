//! The lists and strings of `arrayvec` and `heapless`, which need no allocator.

use super::lists::{not_utf8, pack_length, pack_text, unpack_inline, unpack_length, unpack_word};
use super::order::{Sorted, pack_sorted};
use crate::schema::rules::{Plain, Ruled};
use crate::schema::{Preset, Shape};
use crate::support::markers::{Adapted, Inside};
use crate::{BitPack, Schema, Sink, Source};

/// Packs the `elements` of `C`, a list with room for `N`.
#[inline]
fn pack_bounded<C: BitPack, T: BitPack, const N: usize, R: Ruled, S: Sink>(
    elements: &[T],
    sink: &mut S,
) -> Result<(), S::Error> {
    #[cfg(feature = "alloc")]
    if const { N > super::array::MAX_SORTED_ON_STACK } {
        return super::lists::pack_list::<T, R, S>(elements, &[], sink);
    }
    pack_length::<R, S>(elements.len(), "elements", sink)?;
    if const { R::RULES.sorts(C::SCHEMA.shape) } && !elements.is_empty() {
        return sort_on_stack::<T, N, Inside<R, C>, S>(elements, sink);
    }
    sink.put_each::<T, Inside<R, C>>(elements, 0)
}

/// A function of its own, so that only a call to it reserves stack for the entries.
#[inline(never)]
fn sort_on_stack<T: BitPack, const N: usize, R: Ruled, S: Sink>(
    elements: &[T],
    sink: &mut S,
) -> Result<(), S::Error> {
    let entry = |at| Sorted::new(at, &elements[at % elements.len()], ());
    let mut entries: [_; N] = core::array::from_fn(entry);
    pack_sorted::<T, (), R, S>(&mut entries[..elements.len()], sink)
}

/// Implements a crate's list of `T`, its list of bytes and its string, each with room for `N`.
/// The adapted rules refuse any stored length that is over the capacity.
macro_rules! bounded {
    ([$($generics:tt)*] $list:ty, $bytes:ty, $text:ty) => {
        impl<T: BitPack, const N: usize, $($generics)*> BitPack for $list {
            const SCHEMA: &'static Schema =
                &Schema::new("Vec", Shape::List(T::SCHEMA)).with(Preset::Capacity(N));

            without_rules!();

            #[inline]
            fn __pack<R: Ruled, S: Sink>(&self, sink: &mut S) -> Result<(), S::Error> {
                pack_bounded::<Self, T, N, Adapted<R, Self>, S>(self, sink)
            }

            #[inline]
            fn __unpack<R: Ruled, S: Source>(source: &mut S) -> Result<Self, S::Error> {
                let len = unpack_length::<Adapted<R, Self>, S>(source)?;
                unpack_inline::<Self, T, R, S>(len, source)
            }
        }

        impl<const N: usize, $($generics)*> BitPack for $text {
            const SCHEMA: &'static Schema =
                &Schema::new("String", Shape::Text).with(Preset::Capacity(N));

            without_rules!();

            #[inline]
            fn __pack<R: Ruled, S: Sink>(&self, sink: &mut S) -> Result<(), S::Error> {
                pack_text::<Adapted<R, Self>, S>(self, sink)
            }

            #[inline]
            fn __unpack<R: Ruled, S: Source>(source: &mut S) -> Result<Self, S::Error> {
                let copied = |text: &str| text.try_into().ok();
                let spelled = |source: &mut S| {
                    let len = unpack_length::<Adapted<R, Self>, S>(source)?;
                    let bytes = unpack_inline::<$bytes, u8, Plain, S>(len, source)?;
                    str::from_utf8(&bytes).ok().and_then(copied).ok_or_else(not_utf8)
                };
                if const { R::RULES.words.is_some() } {
                    return unpack_word::<Self, R, S>(source, copied, spelled);
                }
                spelled(source)
            }
        }
    };
}

#[cfg(feature = "arrayvec")]
bounded!(
    [] arrayvec::ArrayVec<T, N>, arrayvec::ArrayVec<u8, N>, arrayvec::ArrayString<N>
);

#[cfg(feature = "heapless")]
bounded!(
    [L: heapless::LenType] heapless::Vec<T, N, L>, heapless::Vec<u8, N, L>, heapless::String<N, L>
);
