//! From a value's choices to the digits of its shortest code.

use alloc::vec::Vec;

use super::CodeFormat;
use super::coder::{self, Coder};
use super::interval::{Channel, Encoder};
use super::prepared::Prepared;
use crate::model::Odds;
use crate::plan::Halt;
use crate::{Error, ErrorKind, Schema};

/// No digit holds more bits than this.
const DIGIT_BITS: usize = 6;

impl CodeFormat {
    /// Encodes `choices`, which start with `version` if the type declares one.
    pub(super) fn digits_of(
        &self,
        schema: &'static Schema,
        version: u8,
        mut choices: Vec<u128>,
    ) -> Result<Vec<u8>, Error> {
        let prepared = Prepared::of(schema, version);
        let odds = prepared.odds.as_ref().map_err(Error::clone)?;
        let start = usize::from(schema.options.version.is_some());
        let values = choices.get(start..).unwrap_or_default();
        let is_hopeless = (prepared.gain.as_ref()).is_some_and(|gain| gain.rules_out(values));

        // The code in one mode, if it has at most `max_len` digits.
        let mut attempt = |odds: Option<&[Odds]>, max_len: usize| {
            let mut encoder = Encoder::new(max_len.saturating_mul(DIGIT_BITS));
            let mut encode = || {
                coder::version(&mut encoder, version)?;
                encoder.even(odds.is_some().into(), 2)?;
                let (plan, odds) = (&prepared.plan, odds.unwrap_or_default());
                Coder::new(&mut encoder, plan, odds, &mut choices, self.max_keys())
                    .encode_from(start)?;
                encoder.flush()
            };
            match encode() {
                Ok(()) => Ok(self.alphabet.radix.write(&encoder, schema.kind(), max_len)),
                Err(Halt::Exhausted) => Ok(None),
                Err(Halt::Failed(error)) => Err(error),
            }
        };

        let mut shortest = attempt(None, self.limit).map_err(|error| *error)?;
        if let Some(odds) = odds.as_deref().filter(|_| !is_hopeless) {
            let max_len = shortest
                .as_ref()
                .map_or(self.limit, |dense| dense.len() - 1);
            shortest = attempt(Some(odds), max_len)
                .map_err(|error| *error)?
                .or(shortest);
        }
        shortest.ok_or_else(|| {
            let limit = self.limit;
            let message = format_args!(
                "the value needs more than the {limit} characters allowed; store it as bytes, or \
                 raise the limit with `CodeFormat::with_limit`"
            );
            Error::new(ErrorKind::CodeTooLong { limit }, message)
        })
    }
}
