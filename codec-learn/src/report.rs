//! How long codes are with a model and without, on samples that the model never saw.

use std::fmt;

use codec_core::engine::{Plan, Prepared, bind, encode_choices};
use codec_core::{CodeFormat, Error, Model};

use crate::invalid;

/// What to expect of a model. It prints as a sentence.
///
/// The figures come from a trial model that was learned without some of the samples, and measured
/// on those. The model itself has learned from all, so it tends to do a little better.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// How many samples were left out and measured.
    pub samples: usize,
    /// Their mean length with the model, in characters.
    pub learned: f64,
    /// Their mean length with no model.
    pub dense: f64,
}

impl Report {
    pub(crate) fn measure(
        model: &Model,
        plan: &Plan,
        version: u8,
        samples: &[&[u128]],
        format: CodeFormat,
    ) -> Result<Self, Error> {
        let text = model.to_string();
        let lines: Vec<_> = (1..).zip(text.lines()).skip(1).collect();
        let bound = bind(&lines, plan).map_err(|problem| invalid(format_args!("{problem}")))?;
        let format = CodeFormat::new(format.alphabet()).with_limit(usize::MAX);
        let mean = |model| {
            let prepared = Prepared {
                kind: 0,
                version,
                declares_version: false,
                plan: plan.clone(),
                model: Ok(model),
                max_choices: usize::MAX,
            };
            let length =
                |choices: &&[u128]| Ok(encode_choices(&format, &prepared, choices.to_vec())?.len());
            let total = samples.iter().map(length).sum::<Result<usize, Error>>()?;
            Ok::<_, Error>(total as f64 / samples.len() as f64)
        };
        Ok(Self {
            samples: samples.len(),
            learned: mean(Some(bound))?,
            dense: mean(None)?,
        })
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            samples,
            learned,
            dense,
        } = self;
        let were = if *samples == 1 {
            "sample that was"
        } else {
            "samples that were"
        };
        write!(
            f,
            "{learned:.1} characters on average, against {dense:.1} dense, on {samples} {were} left out"
        )
    }
}
