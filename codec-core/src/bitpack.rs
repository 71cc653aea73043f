//! The trait.

#[cfg(feature = "alloc")]
use alloc::{boxed::Box, string::String, vec::Vec};

use crate::error::mismatch;
use crate::schema::check::check_root;
use crate::schema::rules::{Ruled, Rules};
use crate::schema::size::Size;
use crate::support::{Copier, Zero, require_default};
use crate::{Error, Prefix, Schema, Sink, Source, bytes};

/// A type that packs into bytes and share codes. Usually [derived](macro@crate::BitPack).
///
/// A value is a sequence of choices, each one of n. [`pack`](Self::pack) and
/// [`unpack`](Self::unpack) make and read them, [`SCHEMA`](Self::SCHEMA) describes them, and the
/// other methods follow from those three.
///
/// # By hand
///
/// ```
/// use codec_core::{BitPack, Schema, Sink, Source};
///
/// /// A multiple of 15 degrees.
/// #[derive(Debug, PartialEq)]
/// struct Heading(u16);
///
/// impl BitPack for Heading {
///     const SCHEMA: &'static Schema = &Schema::choice("Heading", 24);
///
///     fn pack<S: Sink>(&self, sink: &mut S) -> Result<(), S::Error> {
///         sink.choice(u64::from(self.0 / 15), 24)
///     }
///
///     fn unpack<S: Source>(source: &mut S) -> Result<Self, S::Error> {
///         Ok(Self(source.choice(24)? as u16 * 15))
///     }
/// }
///
/// assert_eq!(Heading(90).to_bytes()?, [6]);
/// assert_eq!(Heading::from_bytes(&[6])?, Heading(90));
/// # Ok::<(), codec_core::Error>(())
/// ```
///
/// A call may run `pack` or `unpack` more than once, so keep them free of side effects.
///
/// # Large arrays
///
/// An array directly in a `Box` or a `Vec` is built on the heap, and loads on a stack of 1 MiB
/// whatever its size. Any other array is returned by value, and a debug build keeps a copy on the
/// stack for each move. That includes the array in a `Box<Option<[u8; N]>>`.
///
/// | Where the array is | Stack that a debug build needs to load it |
/// | --- | --- |
/// | Directly in a `Box` or a `Vec` | Room for a few elements |
/// | Inline, as a field of a struct | 8 times its size |
/// | Inline, deeper | 4 times its size more for each further struct, enum, `Option` or `since` |
///
/// The table holds for elements that are `Copy`, other than tuples, generic types and types with a
/// hand-written `BitPack`. With other elements, an inline array needs 5 times its size more, and a
/// boxed array of arrays needs 3 times the size of one row. `Box::new` builds its array on the
/// stack, so write a large `default` as `vec![0; N].try_into().unwrap()`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be packed",
    label = "this type does not implement `BitPack`",
    note = "on a type of your own, add `#[derive(BitPack)]`",
    note = "for a type of `arrayvec`, `bitvec`, `glam`, `heapless`, `smallvec` or `uuid`, turn on \
            the feature of that name in `codec-core`; `glam` is for 0.33, and `glam-030`, \
            `glam-032` and `glam-034` are for other releases",
    note = "for any other, store it as one that can be with `#[bitpack(with = Other)]`, or leave \
            it out with `#[bitpack(skip)]`"
)]
pub trait BitPack: Sized {
    /// What the type stores, in all its versions.
    const SCHEMA: &'static Schema;

    /// The most bits that a value takes as bytes, its version included.
    const MAX_BITS: usize = Size::of(Self::SCHEMA, Rules::NONE).max;

    /// The size of a buffer that holds any value.
    const MAX_BYTES: usize = Self::MAX_BITS.div_ceil(8);

    /// Hands the value's choices to `sink`.
    ///
    /// # Errors
    ///
    /// If the value does not fit its layout.
    fn pack<S: Sink>(&self, sink: &mut S) -> Result<(), S::Error>;

    /// Builds a value from the choices in `source`.
    ///
    /// # Errors
    ///
    /// If the choices end early, or spell no value.
    fn unpack<S: Source>(source: &mut S) -> Result<Self, S::Error>;

    /// Packs the value into new bytes.
    ///
    /// # Errors
    ///
    /// If a field does not fit, or a hook would refuse to load the value. The error names the field.
    #[cfg(feature = "alloc")]
    #[inline]
    fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        const { check_root(Self::SCHEMA) };
        bytes::to_bytes(self)
    }

    /// Packs the value as an older `version` of the type wrote it. A nested type that declares a
    /// version of its own is still written at its newest.
    ///
    /// # Errors
    ///
    /// If the value needs more than that version has, or the version is not one that `since` and
    /// `was` describe.
    #[cfg(feature = "alloc")]
    fn to_bytes_at_version(&self, version: u8) -> Result<Vec<u8>, Error> {
        const { check_root(Self::SCHEMA) };
        bytes::to_bytes_at(self, version)
    }

    /// Packs the value into the front of `buffer` without allocating, and returns the bytes used.
    ///
    /// A type whose hooks can refuse a value is loaded back first. Over 2 KiB, that trial is made
    /// on the heap or, without `alloc`, in `buffer` itself.
    ///
    /// # Errors
    ///
    /// As `to_bytes`, and if the buffer is too small. The buffer is then unchanged.
    #[inline]
    fn pack_into(&self, buffer: &mut [u8]) -> Result<usize, Error> {
        const { check_root(Self::SCHEMA) };
        bytes::pack_into(self, buffer)
    }

    /// Reads a value of any version up to the type's own, which must fill `bytes`.
    ///
    /// # Errors
    ///
    /// If the bytes are too few or too many, spell no value, or are of a newer version.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        const { check_root(Self::SCHEMA) };
        bytes::from_bytes(bytes)
    }

    /// Reads a value off the front of `bytes`, and returns it with what follows.
    ///
    /// # Errors
    ///
    /// As [`from_bytes`](Self::from_bytes), except that anything may follow the value.
    fn from_prefix(bytes: &[u8]) -> Result<Prefix<'_, Self>, Error> {
        const { check_root(Self::SCHEMA) };
        bytes::from_prefix(bytes).map(|(value, bits)| {
            let rest = bytes.get(bits.div_ceil(8)..).unwrap_or_default();
            Prefix { value, bits, rest }
        })
    }

    /// The version that `bytes` were written in, even a newer one. Reads nothing else.
    ///
    /// # Errors
    ///
    /// If the type declares a version and the bytes do not start with one.
    fn version_of_bytes(bytes: &[u8]) -> Result<u8, Error> {
        bytes::version_of::<Self>(bytes)
    }

    /// The shortest share code for the value, in base 36. [`CodeFormat`](crate::CodeFormat) has
    /// the other alphabets.
    ///
    /// # Errors
    ///
    /// As [`to_bytes`](Self::to_bytes), and if the code would pass 10,000 characters, or the model is invalid.
    #[cfg(feature = "alloc")]
    fn to_code(&self) -> Result<String, Error> {
        crate::CodeFormat::DEFAULT.encode(self)
    }

    /// Reads a base 36 share code of any version up to the type's own, as a player pasted it.
    ///
    /// # Errors
    ///
    /// One that can be shown to the player: see [`CodeFormat::decode`](crate::CodeFormat::decode).
    #[cfg(feature = "alloc")]
    fn from_code(text: &str) -> Result<Self, Error> {
        crate::CodeFormat::DEFAULT.decode(text)
    }

    /// The value's bits in wire order, without padding.
    ///
    /// # Errors
    ///
    /// If a field does not fit, or a hook would refuse to load the value. The error names the field.
    #[cfg(all(feature = "bitvec", feature = "alloc"))]
    fn to_bitvec(&self) -> Result<bitvec::vec::BitVec<u8>, Error> {
        const { check_root(Self::SCHEMA) };
        bytes::bit_by_bit::to_bitvec(self)
    }

    /// Reads a value from exactly its bits, in wire order.
    ///
    /// # Errors
    ///
    /// If the bits are too few or too many, spell no value, or are of a newer version.
    #[cfg(feature = "bitvec")]
    fn from_bitslice<T, O>(bits: &bitvec::slice::BitSlice<T, O>) -> Result<Self, Error>
    where
        T: bitvec::store::BitStore,
        O: bitvec::order::BitOrder,
    {
        const { check_root(Self::SCHEMA) };
        bytes::bit_by_bit::from_bitslice(bits)
    }

    // The rest is for derived code. It is all on this trait so that a field of an unsupported type
    // gives one error, however often the derive mentions it.

    /// `pack` under a field's rules.
    #[doc(hidden)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __pack<R: Ruled, S: Sink>(&self, sink: &mut S) -> Result<(), S::Error> {
        self.pack(sink)
    }

    /// `unpack` under a field's rules.
    #[doc(hidden)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __unpack<R: Ruled, S: Source>(source: &mut S) -> Result<Self, S::Error> {
        Self::unpack(source)
    }

    /// `__unpack` into a box. An array is built there, since it may not fit on the stack.
    #[doc(hidden)]
    #[cfg(feature = "alloc")]
    #[inline]
    fn __unpack_boxed<R: Ruled, S: Source>(source: &mut S) -> Result<Box<Self>, S::Error> {
        Self::__unpack::<R, S>(source).map(Box::new)
    }

    /// Any value of a primitive type. Packing or unpacking it runs no user's code, so `Option` may
    /// do that for a `None` too.
    #[doc(hidden)]
    const __BLANK: Option<Self> = None;

    /// `elements`, if they are `u8`s.
    #[doc(hidden)]
    #[inline(always)]
    fn __as_bytes(_elements: &[Self]) -> Option<&[u8]> {
        None
    }

    /// `elements`, if they are `u8`s.
    #[doc(hidden)]
    #[inline(always)]
    fn __as_bytes_mut(_elements: &mut [Self]) -> Option<&mut [u8]> {
        None
    }

    /// The copier `C` for this type, if the type is known to be `Copy`.
    #[doc(hidden)]
    fn __copier<C: Copier>() -> Option<C::For<Self>> {
        None
    }

    /// `pack` in one of the type's own versions.
    #[doc(hidden)]
    #[inline]
    fn __pack_at<S: Sink>(&self, sink: &mut S, version: u8) -> Result<(), S::Error> {
        if version != Self::SCHEMA.version() {
            return Err(mismatch().into());
        }
        self.pack(sink)
    }

    /// `unpack` once the version has been read.
    #[doc(hidden)]
    fn __unpack_at<S: Source>(source: &mut S, _version: u8) -> Result<Self, S::Error> {
        if Self::SCHEMA.options.version.is_some() {
            return Err(mismatch().into());
        }
        Self::unpack(source)
    }

    /// The value of a field that `since` added without a `default`.
    #[doc(hidden)]
    fn __zero<R: Ruled, E: From<Error>>(since: u8) -> Result<Self, E> {
        Self::__unpack::<R, _>(&mut Zero { version: since }).map_err(E::from)
    }

    /// Leaves out a field that `since` added later, if it holds its `default`.
    #[doc(hidden)]
    fn __omit<R: Ruled, E: From<Error>>(&self, default: &Self, since: u8) -> Result<(), E> {
        Ok(require_default::<Self, R>(self, default, since)?)
    }

    /// Runs the compile-time checks that depend on generic parameters.
    #[doc(hidden)]
    #[inline(always)]
    fn __check() {}
}
