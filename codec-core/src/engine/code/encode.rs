//! From a value's choices to its shortest code.

use alloc::string::String;
use alloc::vec::Vec;

use super::coder::Coder;
use super::interval::Encoder;
use super::mode::Mode;
use super::{CodeFormat, grouped};
use crate::engine::plan::Halt;
use crate::engine::predict::Channel;
use crate::engine::prepared::Prepared;
use crate::{Error, ErrorKind};

/// No digit holds more bits than this.
const DIGIT_BITS: usize = 6;
/// A dense code takes time in the square of its length. So one that is longer than this waits for
/// the modelled code, which mostly makes it needless.
const SHORT_CODE: usize = 256;

/// The shortest code in `format` for `choices`, which start with the version if the type declares one.
pub fn encode_choices(
    format: &CodeFormat,
    prepared: &Prepared,
    mut choices: Vec<u128>,
) -> Result<String, Error> {
    let model = prepared.model.as_ref().map_err(Error::clone)?.as_ref();
    let values = choices.get(prepared.declares_version.into()..);
    let model = model.filter(|model| !model.rules_out(values.unwrap_or_default()));

    // The code in one mode, if it has at most `max_len` digits.
    let mut attempt = |mode: Mode, max_len: usize| {
        let mut encoder = Encoder::new(max_len.saturating_mul(DIGIT_BITS));
        let mut encode = || {
            encoder.version(prepared.version)?;
            encoder.even((mode != Mode::Dense).into(), 2)?;
            let predictor = match model.filter(|_| mode != Mode::Dense) {
                Some(model) => Some(
                    mode.refine(&mut encoder, model)?
                        .predictor(model, &prepared.plan),
                ),
                None => None,
            };
            Coder::new(
                &mut encoder,
                prepared,
                predictor,
                &mut choices,
                format.max_keys(),
            )
            .encode()?;
            encoder.flush()
        };
        match encode() {
            Ok(()) => Ok(format
                .alphabet
                .radix
                .write(&encoder, prepared.kind, max_len)),
            Err(Halt::Exhausted | Halt::Malformed) => Ok(None),
            Err(Halt::Failed(error)) => Err(error),
        }
    };

    // Each attempt gives up once it cannot win, and a tie goes to the dense code.
    let first_limit = model.map_or(format.limit, |_| format.limit.min(SHORT_CODE));
    let mut shortest = attempt(Mode::Dense, first_limit).map_err(|error| *error)?;
    if let Some(model) = model {
        let dense_len = shortest.as_ref().map(Vec::len);
        let plain = model.is_inherited().then_some(Mode::Plain);
        for mode in [Mode::Modelled].into_iter().chain(plain) {
            let max_len = shortest.as_ref().map_or(format.limit, |it| it.len() - 1);
            shortest = attempt(mode, max_len).map_err(|error| *error)?.or(shortest);
        }
        let max_len = shortest.as_ref().map_or(format.limit, Vec::len);
        if dense_len.is_none() && max_len > first_limit {
            shortest = attempt(Mode::Dense, max_len)
                .map_err(|error| *error)?
                .or(shortest);
        }
    }
    let digits = shortest.ok_or_else(|| {
        let limit = format.limit;
        let problem = format_args!("the value needs more than the {limit} characters allowed");
        Error::new(ErrorKind::CodeTooLong { limit }, problem)
            .with_advice("store it as bytes, or raise the limit with `CodeFormat::with_limit`")
    })?;
    Ok(grouped(format, format.alphabet.spell(digits)))
}
