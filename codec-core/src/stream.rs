//! Where a Rust value's choices go, and where they come from.

#[cfg(feature = "alloc")]
use alloc::vec::Vec;

use crate::choice::Choice;
use crate::error::{Advice, Failure, failure, in_element};
use crate::schema::default::DefaultTap;
use crate::schema::rules::Ruled;
use crate::{BitPack, Error, ErrorKind};

/// The most memory that is reserved on the word of a stored length alone.
#[cfg(feature = "alloc")]
const TRUSTED_BYTES: usize = 256;

/// Keeps `Sink` and `Source` to this crate's back ends, so that both can grow.
pub trait Sealed {}

/// Takes the choices of a value: the argument of [`BitPack::pack`](crate::BitPack::pack).
pub trait Sink: Sealed + Sized {
    /// What packing fails with. Any [`Error`] converts into it.
    type Error: Failure;

    /// Writes that the value is number `index` of `count` alternatives, counting from 0.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::OutOfRange`] unless `index` is below `count`.
    #[inline]
    fn choice(&mut self, index: u64, count: u64) -> Result<(), Self::Error> {
        if index >= count {
            return Err(Failure::lazily(move || {
                let message = format_args!("{index} is outside 0..{count}");
                Error::out_of_range(message, Advice::Widen)
            }));
        }
        self.put(index.into(), Choice::up_to(u128::from(count - 1)));
        Ok(())
    }

    /// Writes an index that is known to fit, or that `admit` let through.
    #[doc(hidden)]
    fn put(&mut self, index: u128, choice: Choice);

    /// Whether `index` may be written. The fast pass says yes, and notes an overflow for later.
    #[doc(hidden)]
    #[inline]
    fn admit(&mut self, index: u128, choice: Choice) -> bool {
        index <= choice.last
    }

    /// Writes neighbouring elements, the first of which is number `first` in its collection.
    #[doc(hidden)]
    #[inline]
    fn put_each<T: BitPack, R: Ruled>(
        &mut self,
        elements: &[T],
        first: usize,
    ) -> Result<(), Self::Error> {
        pack_one_by_one::<T, R, Self>(elements, first, self)
    }

    /// Whether `mute` works.
    #[doc(hidden)]
    const MUTES: bool = false;

    /// While muted, the sink admits every index and writes nothing.
    #[doc(hidden)]
    fn mute(&mut self, _muted: bool) {}

    /// Tells the float whose level is written next.
    #[doc(hidden)]
    #[inline(always)]
    fn before_level(&mut self, _value: f64) {}

    /// The version of the nearest enclosing type that declares one.
    #[doc(hidden)]
    fn version(&mut self) -> &mut u8;
}

/// Gives the choices of a value: the argument of [`BitPack::unpack`](crate::BitPack::unpack).
pub trait Source: Sealed + Sized {
    /// What unpacking fails with. Any [`Error`] converts into it.
    type Error: Failure;

    /// Reads which of `count` alternatives the value is. The result is below `count`.
    ///
    /// # Errors
    ///
    /// If the data ends, or holds a number that is not below `count`.
    #[inline]
    fn choice(&mut self, count: u64) -> Result<u64, Self::Error> {
        let Some(last) = count.checked_sub(1) else {
            return Err(failure!(
                ErrorKind::InvalidValue,
                "there is nothing to choose from"
            ));
        };
        Ok(self.take(Choice::up_to(last.into()))? as u64)
    }

    /// Reads an index, which is at most `choice.last`.
    #[doc(hidden)]
    fn take(&mut self, choice: Choice) -> Result<u128, Self::Error>;

    /// Reads the `len` elements of a list, in order.
    #[doc(hidden)]
    #[cfg(feature = "alloc")]
    #[inline]
    fn take_each<T: BitPack, R: Ruled>(&mut self, len: usize) -> Result<Vec<T>, Self::Error> {
        unpack_each(len, self, T::__unpack::<R, Self>)
    }

    /// Fills `bytes` in one step, or returns `false` and reads nothing.
    #[doc(hidden)]
    #[inline]
    fn take_bytes(&mut self, _bytes: &mut [u8]) -> bool {
        false
    }

    /// Whether `mute` works.
    #[doc(hidden)]
    const MUTES: bool = false;

    /// While muted, the source gives the first pattern of bits and reads nothing.
    #[doc(hidden)]
    fn mute(&mut self, _muted: bool) {}

    /// The version of the nearest enclosing type that declares one.
    #[doc(hidden)]
    fn version(&mut self) -> &mut u8;
}

/// Whether copies of a `T` on the stack are worth avoiding. A debug build makes one for each move.
pub(crate) const fn is_bulky<T>() -> bool {
    size_of::<T>() > 4096
}

/// Packs each of `elements` in turn. An error counts them from `first`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn pack_one_by_one<T: BitPack, R: Ruled, S: Sink>(
    elements: &[T],
    first: usize,
    sink: &mut S,
) -> Result<(), S::Error> {
    for (index, element) in elements.iter().enumerate() {
        in_element(first + index, element.__pack::<R, S>(sink))?;
    }
    Ok(())
}

/// How many of `len` elements to reserve before any input is known to back them.
#[cfg(feature = "alloc")]
#[inline]
pub(crate) fn trusted<T>(len: usize) -> usize {
    len.min(TRUSTED_BYTES / size_of::<T>().max(1))
}

#[cfg(feature = "alloc")]
#[inline]
pub(crate) fn unpack_each<T, S: Source>(
    len: usize,
    source: &mut S,
    mut unpack: impl FnMut(&mut S) -> Result<T, S::Error>,
) -> Result<Vec<T>, S::Error> {
    let mut elements = Vec::with_capacity(trusted::<T>(len));
    for index in 0..len {
        elements.push(in_element(index, unpack(source))?);
    }
    Ok(elements)
}

impl Sealed for DefaultTap<'_> {}

impl Sink for DefaultTap<'_> {
    type Error = Error;

    fn put(&mut self, index: u128, _: Choice) {
        let float = self.unquantized.take();
        (self.listen)(float.map_or(index, |value| value.to_bits().into()));
    }

    fn before_level(&mut self, value: f64) {
        self.unquantized = Some(value);
    }

    fn version(&mut self) -> &mut u8 {
        &mut self.version
    }
}

/// A sink that hands each choice to a function.
pub struct Tap<F> {
    listen: F,
    version: u8,
}

impl<F: FnMut(u128, Choice)> Tap<F> {
    /// A tap on a value that is written at `version`.
    pub fn new(version: u8, listen: F) -> Self {
        Self { listen, version }
    }
}

impl<F> Sealed for Tap<F> {}

impl<F: FnMut(u128, Choice)> Sink for Tap<F> {
    type Error = Error;

    #[inline]
    fn put(&mut self, index: u128, choice: Choice) {
        (self.listen)(index, choice);
    }

    #[inline]
    fn version(&mut self) -> &mut u8 {
        &mut self.version
    }
}
