//! What derived code calls at run time.

mod conversions;
mod copies;
mod grown;
pub(crate) mod markers;
mod tags;
mod versions;

use core::fmt::Display;

pub use conversions::{Elements, call_load, load_by, load_can_fail, store_by};
pub use copies::{Copier, NotCopy, Probe};
pub(crate) use copies::{OfArray, OfOption};
pub use grown::Grown;
pub use tags::Tags;
#[cfg(feature = "alloc")]
pub(crate) use versions::require_writable;
pub(crate) use versions::{Zero, require_default};
pub use versions::{enter_version, pack_removed, read_version, write_version};

use crate::error::Failure;
use crate::error::in_field;
use crate::{Error, ErrorKind, Sink, Source};

/// The array of the first `N` of `elements`, or the first error among them.
#[inline]
fn try_array<T, E, const N: usize>(
    elements: impl Iterator<Item = Result<T, E>>,
) -> Result<[T; N], E> {
    let mut array = [const { None }; N];
    for (place, element) in array.iter_mut().zip(elements) {
        *place = Some(element?);
    }
    Ok(array.map(|element| element.expect("there are `N` elements")))
}

/// Calls `pack` for the field `name` of a large type.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn pack_apart<T, S: Sink>(
    name: &str,
    pack: impl FnOnce(&T, &mut S) -> Result<(), S::Error>,
    value: &T,
    sink: &mut S,
) -> Result<(), S::Error> {
    Failure::apart(|| in_field(name, pack(value, sink)))
}

/// Calls `unpack` for the field `name` of a large type.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn unpack_apart<T, S: Source>(
    name: &str,
    unpack: impl FnOnce(&mut S) -> Result<T, S::Error>,
    source: &mut S,
) -> Result<T, S::Error> {
    Failure::apart(|| in_field(name, unpack(source)))
}

/// The failure for a value that a `validate` hook or a conversion refused.
#[inline]
pub fn rejected<E: Failure>(reason: &dyn Display) -> E {
    E::lazily(|| Error::new(ErrorKind::Rejected, reason))
}

/// The types of the constants that `bits`, `range` and `max_len` take.
#[diagnostic::on_unimplemented(
    message = "`bits`, `range` and `max_len` take whole numbers, and this is `{Self}`",
    label = "convert it with `as`, or use an integer constant"
)]
pub trait Whole {}

macro_rules! whole {
    ($($whole:ty)*) => {$(
        #[diagnostic::do_not_recommend]
        impl Whole for $whole {}
    )*};
}

whole!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize char);

/// `TryFrom` for `with` and `previous`, under a name that lets its absence be explained.
#[diagnostic::on_unimplemented(
    message = "`{Source}` cannot be converted to `{Self}`",
    label = "`with` and `previous` need this conversion",
    note = "if one of the two types is your own, implement `From<{Source}>` for `{Self}`, or \
            `TryFrom` with an error that is `Display`",
    note = "`with` converts the whole field unless you add `each`, and for a type with no `From` it \
            takes two functions, as in `with = u32, store = Color::to_rgba, load = Color::from_rgba`"
)]
pub trait Convert<Source>: Sized {
    /// Whether the conversion has an error that can occur.
    const CAN_FAIL: bool;

    /// Converts, or fails as [`ErrorKind::Rejected`].
    fn convert<E: Failure>(source: Source) -> Result<Self, E>;
}

#[diagnostic::do_not_recommend]
impl<Source, T: TryFrom<Source, Error: Display>> Convert<Source> for T {
    // Only an error with no values, such as `Infallible`, leaves its `Option` without a size.
    const CAN_FAIL: bool = size_of::<Option<T::Error>>() > 0;

    #[inline]
    fn convert<E: Failure>(source: Source) -> Result<Self, E> {
        Self::try_from(source).map_err(|reason| rejected(&reason))
    }
}

/// `Default` for `skip`, under a name that lets its absence be explained.
#[diagnostic::on_unimplemented(
    message = "a skipped field of type `{Self}` has no value to load",
    label = "this type does not implement `Default`",
    note = "give the value with `#[bitpack(skip, default = ...)]`"
)]
pub trait SkipDefault {
    /// The value of a skipped field.
    fn skipped() -> Self;
}

#[diagnostic::do_not_recommend]
impl<T: Default> SkipDefault for T {
    #[inline]
    fn skipped() -> Self {
        Self::default()
    }
}
