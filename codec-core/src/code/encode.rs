//! From a value's choices to the digits of its shortest code.

use alloc::vec::Vec;

use super::coder::{self, Coder};
use super::interval::{Channel, Encoder};
use super::prepared::Prepared;
use super::{CodeFormat, digits};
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
        let mut attempt = |odds: Option<&[Odds]>, max_bits: usize| {
            let mut encoder = Encoder::new(max_bits);
            let mut encode = || {
                coder::version(&mut encoder, version)?;
                encoder.even(odds.is_some().into(), 2)?;
                let (plan, odds) = (&prepared.plan, odds.unwrap_or_default());
                Coder::new(&mut encoder, plan, odds, &mut choices, self.max_keys())
                    .encode_from(start)?;
                encoder.flush()
            };
            match encode() {
                Ok(()) => Ok(Some((digits::length(&encoder, &self.alphabet), encoder))),
                Err(Halt::Exhausted) => Ok(None),
                Err(Halt::Failed(error)) => Err(*error),
            }
        };

        let max_bits = self.limit.saturating_mul(DIGIT_BITS);
        let dense = attempt(None, max_bits)?;
        let modelled = match (odds, &dense) {
            (None, _) => None,
            (Some(odds), Some((_, dense))) => attempt(Some(odds), dense.bits() + 1)?,
            (Some(odds), None) => attempt(Some(odds), max_bits)?,
        };
        // On a tie this keeps the first, which is the dense code.
        match dense
            .into_iter()
            .chain(modelled)
            .min_by_key(|(len, _)| *len)
        {
            Some((len, encoder)) if len <= self.limit => {
                Ok(digits::write(&encoder, &self.alphabet, len, schema.kind()))
            }
            _ => Err(Error::new(
                ErrorKind::CodeTooLong { limit: self.limit },
                format_args!(
                    "the value needs more than the {} characters allowed; store it as bytes, or \
                     raise the limit with `CodeFormat::with_limit`",
                    self.limit
                ),
            )),
        }
    }
}
