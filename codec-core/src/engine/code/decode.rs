//! From the text of a code to a value's choices.

use alloc::vec::Vec;

use super::coder::Coder;
use super::interval::Decoder;
use super::mode::Mode;
use super::{CodeFormat, input};
use crate::engine::listed::USUAL_CHOICES;
use crate::engine::plan::Halt;
use crate::engine::predict::Channel;
use crate::engine::prepared::Prepared;
use crate::error::{Failure, newer_version};
use crate::{Error, ErrorKind};

/// A code that has passed its check, and is read as far as its version.
pub struct Opened<'a> {
    /// The version that the code was written in. The rest is read by that version's [`Prepared`].
    pub version: u8,
    pub(super) format: &'a CodeFormat,
    pub(super) text: &'a str,
    pub(super) decoder: Decoder,
}

impl<'a> Opened<'a> {
    /// Starts to read a code of this `kind`, whose version must be 1 to `newest`.
    #[inline(always)]
    pub fn new(format: &'a CodeFormat, kind: u8, newest: u8, text: &'a str) -> Result<Self, Error> {
        let opened = Self::of_any_version(format, kind, text)?;
        if opened.version > newest {
            let halt = newer_version(opened.version, newest).into();
            return Err(opened.refusal(halt));
        }
        Ok(opened)
    }

    /// Verifies the check of a code of this `kind`, and reads its version.
    #[inline(always)]
    pub(crate) fn of_any_version(
        format: &'a CodeFormat,
        kind: u8,
        text: &'a str,
    ) -> Result<Self, Error> {
        let code = input::digits(text, &format.alphabet, format.limit)?;
        let opened = (format.alphabet.radix.read(&code, kind)).and_then(|mut decoder| {
            Some(Self {
                version: decoder.version(0).ok()?,
                format,
                text,
                decoder,
            })
        });
        opened.ok_or_else(|| input::mistyped(text, &format.alphabet))
    }

    /// The choices of the value, which start with the version if the type declares one. Whether
    /// they are a valid value, with keys in order and text in UTF-8, is for the caller to check.
    #[inline(always)]
    pub fn choices(self, prepared: &Prepared) -> Result<Vec<u128>, Error> {
        self.read_with(prepared, |_, coder| prepared.plan.walk(coder))
    }

    /// Reads the choices, leaving the walk over the plan to `walk`, which is told the mode.
    #[inline(always)]
    pub(super) fn read_with(
        mut self,
        prepared: &Prepared,
        walk: impl FnOnce(Mode, &mut Coder<'_, Decoder>) -> Result<(), Halt>,
    ) -> Result<Vec<u128>, Error> {
        let (format, text) = (self.format, self.text);
        let read = |decoder: &mut Decoder| {
            let modelled = decoder.even(0, 2)? == 1;
            let (mode, predictor) = match &prepared.model {
                _ if !modelled => (Mode::Dense, None),
                Ok(Some(model)) => {
                    let mode = Mode::Modelled.refine(decoder, model)?;
                    (mode, Some(mode.predictor(model, &prepared.plan)))
                }
                Ok(None) => return Err(no_model().into()),
                Err(error) => return Err(error.clone().into()),
            };
            let mut choices = Vec::with_capacity(USUAL_CHOICES);
            if prepared.declares_version {
                choices.push(prepared.version.into());
            }
            let max_keys = format.max_keys();
            let mut coder = Coder::new(decoder, prepared, predictor, &mut choices, max_keys);
            walk(mode, &mut coder)?;
            coder.finish()?;
            drop(coder);
            Ok(choices)
        };
        match read(&mut self.decoder) {
            Ok(choices) => match self.decoder.finish(format.alphabet.radix.base) {
                Ok(()) => Ok(choices),
                Err(_) => Err(input::mistyped(text, &format.alphabet)),
            },
            Err(halt) => Err(self.refusal(halt)),
        }
    }

    #[cold]
    fn refusal(mut self, halt: Halt) -> Error {
        // What was read after the code ran out says nothing about versions or variants.
        match self.decoder.flush().err().unwrap_or(halt) {
            Halt::Exhausted | Halt::Malformed => input::mistyped(self.text, &self.format.alphabet),
            Halt::Failed(error) => for_players(self.format, *error, self.text),
        }
    }
}

/// Rewords an `error` in the value that the code `text` holds. Heavy damage passes the check
/// now and then, and can then look like anything.
#[cold]
#[must_use]
pub fn for_players(format: &CodeFormat, error: Error, text: &str) -> Error {
    match error.kind() {
        ErrorKind::InvalidValue => input::mistyped(text, &format.alphabet),
        kind @ ErrorKind::NewerVersion { found, supported } => {
            let problem = format_args!(
                "the code was made by version {found}, and only up to {supported} can be read"
            );
            Error::new(kind, problem)
                .with_advice("update to load it, or check it for typos if there is no update")
                .in_field(error.path())
        }
        _ => error,
    }
}

#[cold]
fn no_model() -> Error {
    let problem = "the code is mistyped, or needs a model that only a newer release has";
    Error::new(ErrorKind::Mistyped, problem).with_advice("copy it again, or update")
}
