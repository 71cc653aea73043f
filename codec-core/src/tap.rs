//! A value as a plain list of choices, for the back ends that follow the schema at run time.

use crate::choice::{Choice, MAX_VERSION, Sealed};
use crate::{Error, ErrorKind, Sink, Source};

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
pub struct Listed<'a> {
    choices: core::slice::Iter<'a, u128>,
    version: u8,
}

impl<'a> Listed<'a> {
    /// Starts at the first of `choices`.
    pub fn new(choices: &'a [u128]) -> Self {
        Self {
            choices: choices.iter(),
            version: MAX_VERSION,
        }
    }

    /// Checks that every choice was read.
    pub fn finish(&self) -> Result<(), Error> {
        match self.choices.as_slice() {
            [] => Ok(()),
            _ => Err(mismatch()),
        }
    }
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
