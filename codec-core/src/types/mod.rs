//! `BitPack` for the types of the standard library and of the crates behind features.

/// `pack` and `unpack` for a type whose real work is in `__pack` and `__unpack`.
macro_rules! without_rules {
    () => {
        #[cfg_attr(not(debug_assertions), inline(always))]
        fn pack<S: $crate::Sink>(&self, sink: &mut S) -> Result<(), S::Error> {
            self.__pack::<$crate::schema::rules::Plain, S>(sink)
        }

        #[cfg_attr(not(debug_assertions), inline(always))]
        fn unpack<S: $crate::Source>(source: &mut S) -> Result<Self, S::Error> {
            Self::__unpack::<$crate::schema::rules::Plain, S>(source)
        }
    };
}

/// `__copier` for a type that is `Copy`.
macro_rules! is_copy {
    () => {
        fn __copier<C: $crate::support::Copier>() -> Option<C::For<Self>> {
            Some(C::get::<Self>())
        }
    };
}

/// The items of a type that is stored as `$stored`. It is packed by `$pack`, which sees the rules
/// as `R` and the sink's type as `S`, and loaded by passing a `$stored` to `$from`. `as $preset`
/// marks a type that takes attributes in a way of its own.
macro_rules! stored_as {
    (@schema $schema:expr) => { $schema };
    (@schema $schema:expr, $preset:expr) => { &$schema.with($preset) };
    ($stored:ty $(as $preset:expr)?, |$value:ident, $sink:ident| $pack:expr, $from:expr) => {
        const SCHEMA: &'static $crate::Schema =
            stored_as!(@schema <$stored as $crate::BitPack>::SCHEMA $(, $preset)?);

        without_rules!();

        #[inline]
        fn __pack<R: $crate::schema::rules::Ruled, S: $crate::Sink>(
            &self,
            $sink: &mut S,
        ) -> Result<(), S::Error> {
            let $value = self;
            $pack
        }

        #[inline]
        fn __unpack<R: $crate::schema::rules::Ruled, S: $crate::Source>(
            source: &mut S,
        ) -> Result<Self, S::Error> {
            <$stored as $crate::BitPack>::__unpack::<R, S>(source).map($from)
        }
    };
}

/// The items of a type that only wraps a `T`, and is stored like it in each of its versions.
macro_rules! wraps {
    ($stored:ty, |$value:ident| $inner:expr, $from:expr) => {
        stored_as!(
            $stored,
            |$value, sink| T::__pack::<R, S>($inner, sink),
            $from
        );

        fn __pack_at<S: $crate::Sink>(&self, sink: &mut S, version: u8) -> Result<(), S::Error> {
            let $value = self;
            T::__pack_at($inner, sink, version)
        }

        fn __unpack_at<S: $crate::Source>(source: &mut S, version: u8) -> Result<Self, S::Error> {
            <$stored as $crate::BitPack>::__unpack_at(source, version).map($from)
        }
    };
}

mod array;
mod bitflags;
#[cfg(any(feature = "arrayvec", feature = "heapless"))]
mod bounded;
#[cfg(feature = "alloc")]
mod boxed;
mod duration;
#[cfg(feature = "bitvec")]
mod flags;
pub(crate) mod floats;
#[cfg(any(
    feature = "glam",
    feature = "glam-030",
    feature = "glam-032",
    feature = "glam-034"
))]
mod glam;
mod integers;
#[cfg(any(feature = "alloc", feature = "arrayvec", feature = "heapless"))]
pub(crate) mod lists;
#[cfg(feature = "alloc")]
mod maps;
pub(crate) mod order;
#[cfg(feature = "alloc")]
mod pointers;
mod ranges;
mod result;
#[cfg(feature = "smallvec")]
mod smallvec;
#[cfg(feature = "uuid")]
mod uuid;
mod wrappers;
