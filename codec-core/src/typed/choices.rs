//! A Rust value to and from its list of choices.

use alloc::vec::Vec;

use crate::choice::{Choice, MAX_VERSION};
use crate::engine::listed::{USUAL_CHOICES, take_listed};
use crate::error::mismatch;
use crate::stream::{Sealed, Tap};
use crate::{BitPack, Error, Source};

/// A source that reads a list of choices.
struct Listed<'a> {
    choices: core::slice::Iter<'a, u128>,
    version: u8,
}

/// The value that makes exactly these `choices`.
#[inline]
pub fn unpack_listed<T: BitPack>(choices: &[u128]) -> Result<T, Error> {
    let mut source = Listed {
        choices: choices.iter(),
        version: MAX_VERSION,
    };
    let result = T::unpack(&mut source);
    if result.is_ok() && source.choices.len() > 0 {
        return Err(mismatch());
    }
    result
}

impl Sealed for Listed<'_> {}

impl Source for Listed<'_> {
    type Error = Error;

    #[inline]
    fn take(&mut self, choice: Choice) -> Result<u128, Error> {
        take_listed(&mut self.choices, choice)
    }

    #[inline]
    fn version(&mut self) -> &mut u8 {
        &mut self.version
    }
}

/// The choices of `value` at `version`, which comes first if the type declares one.
pub fn choices_at<T: BitPack>(value: &T, version: u8) -> Result<Vec<u128>, Error> {
    const { crate::schema::check::check_root(T::SCHEMA) };
    crate::support::require_writable(T::SCHEMA, version)?;
    let mut choices = Vec::with_capacity(USUAL_CHOICES);
    let mut tap = Tap::new(MAX_VERSION, |index, _| choices.push(index));
    value.__pack_at(&mut tap, version)?;
    require_loadable::<T>(&choices)?;
    Ok(choices)
}

/// Refuses to save `choices` that a hook would refuse to load. It is free for a type without hooks.
#[inline]
pub fn require_loadable<T: BitPack>(choices: &[u128]) -> Result<(), Error> {
    if const { T::SCHEMA.can_refuse } {
        Error::unless_loaded(&unpack_listed::<T>(choices))?;
    }
    Ok(())
}

/// The choices of `value` after its version.
pub fn fields_of<T: BitPack>(value: &T) -> Result<Vec<u128>, Error> {
    let choices = choices_at(value, T::SCHEMA.version())?.into_iter();
    Ok(choices
        .skip(T::SCHEMA.options.version.is_some().into())
        .collect())
}
