//! A value as a plain list of choices, for the back ends that follow the schema at run time.

#[cfg(feature = "alloc")]
use alloc::vec::Vec;

use crate::choice::{Choice, MAX_VERSION, Sealed};
use crate::{BitPack, Error, ErrorKind, Sink, Source};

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

/// Reads the index of one choice.
pub type Take<'a> = &'a mut dyn FnMut(Choice) -> Result<u128, Error>;

/// As [`unpack_listed`], for a value that `unpack` takes and no Rust type describes.
pub fn read_listed<T>(
    choices: &[u128],
    unpack: impl FnOnce(Take<'_>) -> Result<T, Error>,
) -> Result<T, Error> {
    let mut source = Listed {
        choices: choices.iter(),
        version: MAX_VERSION,
    };
    let value = unpack(&mut |choice| source.take(choice))?;
    source.choices.next().map_or(Ok(value), |_| Err(mismatch()))
}

impl Sealed for Listed<'_> {}

impl Source for Listed<'_> {
    type Error = Error;

    #[inline]
    fn take(&mut self, choice: Choice) -> Result<u128, Error> {
        match self.choices.next() {
            Some(&index) if index <= choice.last => Ok(index),
            _ => Err(mismatch()),
        }
    }

    #[inline]
    fn version(&mut self) -> &mut u8 {
        &mut self.version
    }
}

/// The error for choices that are not the ones a schema promised.
#[cold]
pub fn mismatch() -> Error {
    Error::advised(
        ErrorKind::SchemaMismatch,
        format_args!("a hand-written `BitPack` does not follow its schema"),
    )
}

/// Room for the choices of a typical value, so that they are allocated once.
#[cfg(feature = "alloc")]
pub(crate) const USUAL_CHOICES: usize = 60;

/// The choices of `value` at `version`, which comes first if the type declares one.
#[cfg(feature = "alloc")]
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
