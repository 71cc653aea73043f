//! What derived code calls at run time.

mod tags;
mod versions;

use core::fmt::Display;

pub use tags::Tags;
pub(crate) use versions::{Zero, require_default};
pub use versions::{enter_version, newer_version, read_version, require_writable, write_version};

use crate::error::Failure;
use crate::{Error, ErrorKind};

/// Adds the field `name` to the path of an error.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn in_field<T, E: Failure>(name: &str, result: Result<T, E>) -> Result<T, E> {
    match result {
        Ok(value) => Ok(value),
        Err(error) => Err(error.in_field(name)),
    }
}

/// Adds the element `index` to the path of an error.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn in_element<T, E: Failure>(index: usize, result: Result<T, E>) -> Result<T, E> {
    match result {
        Ok(value) => Ok(value),
        Err(error) => Err(error.in_element(index)),
    }
}

fn accepted<T, E: Failure>(result: Result<T, impl Display>) -> Result<T, E> {
    result.map_err(|reason| E::lazily(|| Error::new(ErrorKind::Rejected, reason)))
}

/// Returns `value` if its `validate` hook takes it.
#[inline]
pub fn validated<T, Reason: Display, E: Failure>(
    value: T,
    hook: impl FnOnce(&T) -> Result<(), Reason>,
) -> Result<T, E> {
    accepted(hook(&value)).map(|()| value)
}

/// `TryFrom` for `with` and `previous`, under a name that lets its absence be explained.
#[diagnostic::on_unimplemented(
    message = "`{Source}` cannot be converted to `{Self}`",
    label = "`with` and `previous` need this conversion",
    note = "implement `From<{Source}>` for `{Self}`, or `TryFrom` with an error that is `Display`"
)]
pub trait Convert<Source>: Sized {
    /// Converts, or fails as [`ErrorKind::Rejected`].
    fn convert<E: Failure>(source: Source) -> Result<Self, E>;
}

#[diagnostic::do_not_recommend]
impl<Source, T: TryFrom<Source, Error: Display>> Convert<Source> for T {
    #[inline]
    fn convert<E: Failure>(source: Source) -> Result<Self, E> {
        accepted(Self::try_from(source))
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
