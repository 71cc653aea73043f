//! From the text of a code to a value's choices.

use alloc::vec::Vec;

use super::coder::{self, Coder};
use super::interval::{Channel, Decoder};
use super::prepared::Prepared;
use super::{CodeFormat, input};
use crate::error::Failure;
use crate::plan::{Halt, Plan};
use crate::support::newer_version;
use crate::tap::unpack_listed;
use crate::{BitPack, Error, ErrorKind, Schema};

/// What a code says before the value's choices.
#[cfg_attr(
    not(feature = "std"),
    expect(dead_code, reason = "only `explain` reads it")
)]
pub(super) struct Header {
    pub(super) version: u8,
    pub(super) modelled: bool,
}

impl CodeFormat {
    /// Verifies the check, and reads the version.
    #[inline]
    pub(super) fn open(&self, schema: &Schema, text: &str) -> Result<(Decoder, u8), Error> {
        let code = input::digits(text, &self.alphabet, self.limit)?;
        let opened = self
            .alphabet
            .radix
            .read(&code, schema.kind())
            .and_then(|mut decoder| {
                let version = coder::version(&mut decoder, 0).ok()?;
                Some((decoder, version))
            });
        opened.ok_or_else(|| input::mistyped(text, &self.alphabet))
    }

    pub(super) fn choices_of(
        &self,
        schema: &'static Schema,
        text: &str,
    ) -> Result<Vec<u128>, Error> {
        self.read_with(schema, text, |_, plan, mut coder| plan.walk(&mut coder))
    }

    /// Reads the choices, leaving the walk over the plan to `walk`.
    pub(super) fn read_with(
        &self,
        schema: &'static Schema,
        text: &str,
        walk: impl FnOnce(Header, &Plan, Coder<'_, Decoder>) -> Result<(), Halt>,
    ) -> Result<Vec<u128>, Error> {
        let (mut decoder, version) = self.open(schema, text)?;
        let read = |decoder: &mut Decoder| {
            if version > schema.version() {
                return Err(newer_version(version, schema.version()).into());
            }
            let prepared = Prepared::of(schema, version);
            let modelled = decoder.even(0, 2)? == 1;
            let odds = match &prepared.odds {
                _ if !modelled => &[][..],
                Ok(Some(odds)) => odds,
                Ok(None) => return Err(no_model().into()),
                Err(error) => return Err(error.clone().into()),
            };
            let mut choices = Vec::with_capacity(USUAL_CHOICES);
            choices.extend(schema.options.version.map(|_| u128::from(version)));
            let plan = &prepared.plan;
            let coder = Coder::new(decoder, plan, odds, &mut choices, self.max_keys());
            walk(Header { version, modelled }, plan, coder)?;
            Ok(choices)
        };
        let halt = match read(&mut decoder) {
            Ok(choices) => match decoder.finish(self.alphabet.radix.base) {
                Ok(()) => return Ok(choices),
                Err(halt) => halt,
            },
            // What was read after the code ran out says nothing about versions or variants.
            Err(halt) => decoder.flush().err().unwrap_or(halt),
        };
        Err(match halt {
            Halt::Exhausted => input::mistyped(text, &self.alphabet),
            Halt::Failed(error) => self.for_players(*error, text),
        })
    }

    pub(super) fn unpack<T: BitPack>(&self, choices: &[u128], text: &str) -> Result<T, Error> {
        unpack_listed(choices).map_err(|error| self.for_players(error, text))
    }

    /// Heavy damage passes the check now and then, and can then look like anything.
    #[cold]
    fn for_players(&self, error: Error, text: &str) -> Error {
        match error.kind() {
            ErrorKind::InvalidValue => input::mistyped(text, &self.alphabet),
            kind @ ErrorKind::NewerVersion { found, supported } => {
                let message = format_args!(
                    "the code was made by version {found}, and only up to {supported} can be \
                     read; update to load it, or check it for typos if there is no update"
                );
                Error::new(kind, message).in_field(error.path())
            }
            _ => error,
        }
    }
}

/// Room for the choices of a typical value, so that they are allocated once.
pub(super) const USUAL_CHOICES: usize = 60;

#[cold]
fn no_model() -> Error {
    let message = "the code is mistyped, or needs a model that only a newer release has; copy it \
                   again, or update";
    Error::new(ErrorKind::Mistyped, message)
}
