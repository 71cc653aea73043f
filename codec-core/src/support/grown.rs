//! Reading and writing the versions in which an array was shorter: `was(len = ...)`.

#[cfg(feature = "alloc")]
use alloc::{boxed::Box, vec::Vec};

use super::{Zero, try_array};
use crate::error::{Failure, in_element};
use crate::schema::rules::Ruled;
#[cfg(feature = "alloc")]
use crate::stream::unpack_each;
use crate::support::markers::Inside;
#[cfg(feature = "alloc")]
use crate::types::lists::{pack_length, unpack_length};
use crate::{BitPack, Error, Sink, Source};

/// An array that can have grown, or a container around one.
///
/// `Element` is not bound to `BitPack` here, so that generic derived code still sees its type.
#[diagnostic::on_unimplemented(
    message = "`len` is the former length of an array, and `{Self}` is not one",
    label = "`len` reaches an array, boxed or not, inside any `Option` and `Vec`",
    note = "for a `Vec` or `String`, write `max_len`; for an array in any other container, put the \
            array in a derived newtype and give that field the `was`"
)]
pub trait Grown: Sized {
    /// The array's element.
    type Element;
    /// The rules of an element in a field with the rules `R`.
    type Rules<R: Ruled>: Ruled;

    /// Packs the elements that `R` has, and hands each of the others to `omit` with its index.
    fn pack_short<R: Ruled, S: Sink>(
        &self,
        omit: &impl Fn(usize, &Self::Element) -> Result<(), Error>,
        sink: &mut S,
    ) -> Result<(), S::Error>
    where
        Self::Element: BitPack;

    /// Unpacks the elements that `R` has, and asks `fill` for each of the others by its index.
    fn unpack_short<R: Ruled, S: Source>(
        fill: &impl Fn(usize) -> Result<Self::Element, Error>,
        source: &mut S,
    ) -> Result<Self, S::Error>
    where
        Self::Element: BitPack;

    /// The value of a field that `since` added without a `default`, and whose array grew later.
    fn zero_short<R: Ruled, E: Failure>(
        fill: &impl Fn(usize) -> Result<Self::Element, Error>,
        since: u8,
    ) -> Result<Self, E>
    where
        Self::Element: BitPack,
    {
        Self::unpack_short::<R, _>(fill, &mut Zero { version: since }).map_err(E::from)
    }
}

// An array that grows is never `unordered`, so the rules inside do not depend on the element.
type InArray<R> = Inside<R, [(); 0]>;
#[cfg(feature = "alloc")]
type InList<R> = Inside<R, Vec<()>>;

/// All `N` elements: first the stored ones, then the added ones.
fn elements<T: BitPack, const N: usize, R: Ruled, S: Source>(
    fill: &impl Fn(usize) -> Result<T, Error>,
    source: &mut S,
) -> impl Iterator<Item = Result<T, S::Error>> {
    (0..N).map(move |index| {
        let element = if index < const { R::RULES.array_len(N) } {
            T::__unpack::<InArray<R>, S>(source)
        } else {
            fill(index).map_err(S::Error::from)
        };
        in_element(index, element)
    })
}

#[diagnostic::do_not_recommend]
impl<T, const N: usize> Grown for [T; N] {
    type Element = T;
    type Rules<R: Ruled> = InArray<R>;

    fn pack_short<R: Ruled, S: Sink>(
        &self,
        omit: &impl Fn(usize, &T) -> Result<(), Error>,
        sink: &mut S,
    ) -> Result<(), S::Error>
    where
        T: BitPack,
    {
        self.iter().enumerate().try_for_each(|(index, element)| {
            let packed = if index < const { R::RULES.array_len(N) } {
                element.__pack::<InArray<R>, S>(sink)
            } else {
                omit(index, element).map_err(S::Error::from)
            };
            in_element(index, packed)
        })
    }

    fn unpack_short<R: Ruled, S: Source>(
        fill: &impl Fn(usize) -> Result<T, Error>,
        source: &mut S,
    ) -> Result<Self, S::Error>
    where
        T: BitPack,
    {
        try_array(elements::<T, N, R, S>(fill, source))
    }
}

#[cfg(feature = "alloc")]
#[diagnostic::do_not_recommend]
impl<T, const N: usize> Grown for Box<[T; N]> {
    type Element = T;
    type Rules<R: Ruled> = InArray<R>;

    fn pack_short<R: Ruled, S: Sink>(
        &self,
        omit: &impl Fn(usize, &T) -> Result<(), Error>,
        sink: &mut S,
    ) -> Result<(), S::Error>
    where
        T: BitPack,
    {
        <[T; N]>::pack_short::<R, S>(self, omit, sink)
    }

    /// Builds the array on the heap, since it may not fit on the stack.
    fn unpack_short<R: Ruled, S: Source>(
        fill: &impl Fn(usize) -> Result<T, Error>,
        source: &mut S,
    ) -> Result<Self, S::Error>
    where
        T: BitPack,
    {
        let all: Vec<T> = elements::<T, N, R, S>(fill, source).collect::<Result<_, _>>()?;
        Ok(all.try_into().ok().expect("there are `N` elements"))
    }
}

#[diagnostic::do_not_recommend]
impl<G: Grown> Grown for Option<G> {
    type Element = G::Element;
    type Rules<R: Ruled> = G::Rules<R>;

    fn pack_short<R: Ruled, S: Sink>(
        &self,
        omit: &impl Fn(usize, &G::Element) -> Result<(), Error>,
        sink: &mut S,
    ) -> Result<(), S::Error>
    where
        G::Element: BitPack,
    {
        self.is_some().pack(sink)?;
        (self.iter()).try_for_each(|inner| inner.pack_short::<R, S>(omit, sink))
    }

    fn unpack_short<R: Ruled, S: Source>(
        fill: &impl Fn(usize) -> Result<G::Element, Error>,
        source: &mut S,
    ) -> Result<Self, S::Error>
    where
        G::Element: BitPack,
    {
        let inner = bool::unpack(source)?.then(|| G::unpack_short::<R, S>(fill, source));
        inner.transpose()
    }
}

#[cfg(feature = "alloc")]
#[diagnostic::do_not_recommend]
impl<G: Grown> Grown for Vec<G> {
    type Element = G::Element;
    type Rules<R: Ruled> = G::Rules<InList<R>>;

    fn pack_short<R: Ruled, S: Sink>(
        &self,
        omit: &impl Fn(usize, &G::Element) -> Result<(), Error>,
        sink: &mut S,
    ) -> Result<(), S::Error>
    where
        G::Element: BitPack,
    {
        pack_length::<R, S>(self.len(), "elements", sink)?;
        self.iter().enumerate().try_for_each(|(index, inner)| {
            in_element(index, inner.pack_short::<InList<R>, S>(omit, sink))
        })
    }

    fn unpack_short<R: Ruled, S: Source>(
        fill: &impl Fn(usize) -> Result<G::Element, Error>,
        source: &mut S,
    ) -> Result<Self, S::Error>
    where
        G::Element: BitPack,
    {
        unpack_each(unpack_length::<R, S>(source)?, source, |source| {
            G::unpack_short::<InList<R>, S>(fill, source)
        })
    }
}
