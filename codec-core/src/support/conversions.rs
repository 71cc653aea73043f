//! Converting a field by `store` and `load`, and converting its elements for `each`.

#[cfg(feature = "alloc")]
use alloc::{boxed::Box, collections::VecDeque, vec::Vec};
use core::fmt::Display;

use super::{rejected, try_array};
use crate::error::{Failure, in_element};

/// Calls the function of `store`. Going through here gives a closure the type of its argument.
#[inline]
pub fn store_by<T, Stored>(store: impl FnOnce(&T) -> Stored, value: &T) -> Stored {
    store(value)
}

/// Calls the function of `load`. Going through here gives a closure the type of its argument.
#[inline]
pub fn call_load<Stored, L>(load: impl FnOnce(Stored) -> L, stored: Stored) -> L {
    load(stored)
}

/// Calls the function of `load`, and fails if it refuses.
#[inline]
pub fn load_by<T, Stored, E: Failure, L: Loaded<T>>(
    load: impl FnOnce(Stored) -> L,
    stored: Stored,
) -> Result<T, E> {
    load(stored).into_result()
}

/// Whether the function of `load` can refuse a value. The closure returns that function's result.
pub const fn load_can_fail<T, Stored, L: Loaded<T>>(_: fn(Stored) -> L) -> bool {
    L::CAN_FAIL
}

/// What the function of `load` may return for a `T`.
#[diagnostic::on_unimplemented(
    message = "`load` must give a `{T}`, and this function returns `{Self}`",
    label = "return the value, an `Option` of it, or a `Result` whose error is `Display`",
    note = "to convert the elements of a `Vec`, `Option` or array, add `each`"
)]
pub trait Loaded<T> {
    /// Whether it can stand for a refusal.
    const CAN_FAIL: bool = true;

    /// The value, or a failure of the kind `Rejected`.
    fn into_result<E: Failure>(self) -> Result<T, E>;
}

#[diagnostic::do_not_recommend]
impl<T> Loaded<T> for T {
    const CAN_FAIL: bool = false;

    #[inline]
    fn into_result<E: Failure>(self) -> Result<T, E> {
        Ok(self)
    }
}

#[diagnostic::do_not_recommend]
impl<T> Loaded<T> for Option<T> {
    #[inline]
    fn into_result<E: Failure>(self) -> Result<T, E> {
        self.ok_or_else(|| rejected(&"the stored value is not one that this field can hold"))
    }
}

#[diagnostic::do_not_recommend]
impl<T, Reason: Display> Loaded<T> for Result<T, Reason> {
    #[inline]
    fn into_result<E: Failure>(self) -> Result<T, E> {
        self.map_err(|reason| rejected(&reason))
    }
}

/// A container whose elements `each` can convert.
#[diagnostic::on_unimplemented(
    message = "`each` converts the elements of a `Vec`, `VecDeque`, `Option`, `Box` or array, and \
               `{Self}` is not one",
    label = "remove `each` to convert the whole field"
)]
pub trait Elements: Sized {
    /// What it holds.
    type Element;
    /// The container that is stored, when each element is stored as a `B`.
    type Of<B>;

    /// Converts each element for storing.
    fn store<B, E: Failure>(
        &self,
        convert: impl FnMut(&Self::Element) -> Result<B, E>,
    ) -> Result<Self::Of<B>, E>;

    /// Converts each stored element back.
    fn load<B, E: Failure>(
        stored: Self::Of<B>,
        convert: impl FnMut(B) -> Result<Self::Element, E>,
    ) -> Result<Self, E>;
}

/// Implements `Elements` for a container of `T`, from the bodies of `store` and `load`.
macro_rules! elements {
    ([$($generics:tt)*] $container:ty as $of:ty, |$from:ident, $convert:ident| $store:expr, $load:expr) => {
        #[diagnostic::do_not_recommend]
        impl<T, $($generics)*> Elements for $container {
            type Element = T;
            type Of<B> = $of;

            #[inline]
            fn store<B, E: Failure>(&self, $convert: impl FnMut(&T) -> Result<B, E>) -> Result<$of, E> {
                let $from = self;
                $store
            }

            #[inline]
            fn load<B, E: Failure>($from: $of, $convert: impl FnMut(B) -> Result<T, E>) -> Result<Self, E> {
                $load
            }
        }
    };
}

elements!([] Option<T> as Option<B>, |from, convert|
    from.as_ref().map(convert).transpose(),
    from.map(convert).transpose());
elements!([const N: usize] [T; N] as [B; N], |from, convert|
    try_array(located(from, convert)),
    try_array(located(from, convert)));
#[cfg(feature = "alloc")]
elements!([] Box<T> as Box<B>, |from, convert|
    { convert }(from).map(Box::new),
    { convert }(*from).map(Box::new));

#[cfg(feature = "alloc")]
macro_rules! lists {
    ($($list:ty),*) => {$(
        elements!([] $list as Vec<B>, |from, convert|
            located(from.iter(), convert).collect(),
            located(from, convert).collect());
    )*};
}

#[cfg(feature = "alloc")]
lists!(Vec<T>, VecDeque<T>, Box<[T]>);

/// Converts each of `elements`, with its index in the path of an error.
#[inline]
fn located<A, B, E: Failure>(
    elements: impl IntoIterator<Item = A>,
    mut convert: impl FnMut(A) -> Result<B, E>,
) -> impl Iterator<Item = Result<B, E>> {
    let numbered = elements.into_iter().enumerate();
    numbered.map(move |(index, element)| in_element(index, convert(element)))
}
