//! A value as a plain list of choices, with no Rust type.

use crate::Error;
use crate::choice::Choice;
use crate::error::mismatch;

/// Room for the choices of a typical value, so that they are allocated once.
pub(crate) const USUAL_CHOICES: usize = 60;

/// Reads the index of one choice.
pub type Take<'a> = &'a mut dyn FnMut(Choice) -> Result<u128, Error>;

/// The value that `unpack` makes of exactly these `choices`.
pub fn read_listed<T>(
    choices: &[u128],
    unpack: impl FnOnce(Take<'_>) -> Result<T, Error>,
) -> Result<T, Error> {
    let mut rest = choices.iter();
    let value = unpack(&mut |choice| take_listed(&mut rest, choice))?;
    rest.next().map_or(Ok(value), |_| Err(mismatch()))
}

#[inline]
pub(crate) fn take_listed(
    rest: &mut core::slice::Iter<'_, u128>,
    choice: Choice,
) -> Result<u128, Error> {
    match rest.next() {
        Some(&index) if index <= choice.last => Ok(index),
        _ => Err(mismatch()),
    }
}
