//! How long codes are with a model and without, on samples that the model never saw.

use std::fmt;

use codec_core::engine::{Plan, Prepared, bind, encode_choices};
use codec_core::{CodeFormat, Error, Model};

use crate::invalid;
use crate::math::spaced;

/// The most samples whose dense codes tell the size of all.
const MAX_SIZED: usize = 2000;

/// What to expect of a model. It prints as a sentence.
///
/// The figures come from a trial model that was learned without some of the samples, and measured
/// on those. Their lengths are scaled to the size of all samples, since a few large ones can sway a
/// mean. The model itself has learned from all, so it tends to do a little better.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// How many samples were left out and measured.
    pub samples: usize,
    /// The mean length to expect with the model, in characters.
    pub learned: f64,
    /// How far the true mean may lie from `learned`: a little over two standard errors.
    pub margin: f64,
    /// The mean length with no model.
    pub dense: f64,
}

impl Report {
    pub(crate) fn measure(
        model: &Model,
        plan: &Plan,
        version: u8,
        left_out: &[&[u128]],
        all: &[&[u128]],
        format: CodeFormat,
    ) -> Result<Self, Error> {
        let text = model.to_string();
        let lines: Vec<_> = (1..).zip(text.lines()).skip(1).collect();
        let bound = bind(&lines, plan).map_err(|problem| invalid(format_args!("{problem}")))?;
        let format = CodeFormat::new(format.alphabet()).with_limit(usize::MAX);
        let lengths = |model, samples: &[&[u128]]| {
            let prepared = Prepared {
                kind: 0,
                version,
                declares_version: false,
                plan: plan.clone(),
                model: Ok(model),
                max_choices: usize::MAX,
            };
            let code = |choices: &&[u128]| encode_choices(&format, &prepared, choices.to_vec());
            let lengths = samples.iter().map(|it| Ok(code(it)?.len() as f64));
            lengths.collect::<Result<Vec<_>, Error>>()
        };
        let (learned, dense) = (lengths(Some(bound), left_out)?, lengths(None, left_out)?);
        let all_dense = lengths(None, &Vec::from_iter(spaced(all, MAX_SIZED).copied()))?;
        let ratio = mean(&learned) / mean(&dense);
        let misses = Vec::from_iter(
            learned
                .iter()
                .zip(&dense)
                .map(|(it, dense)| it - ratio * dense),
        );
        let variance = variance_of_mean(&misses) + ratio * ratio * variance_of_mean(&all_dense);
        Ok(Self {
            samples: left_out.len(),
            learned: ratio * mean(&all_dense),
            // The spread of a few samples is itself unsure, as in Student's t.
            margin: (2.0 + 4.0 / misses.len() as f64) * variance.sqrt(),
            dense: mean(&all_dense),
        })
    }
}

fn mean(numbers: &[f64]) -> f64 {
    numbers.iter().sum::<f64>() / numbers.len() as f64
}

fn variance_of_mean(numbers: &[f64]) -> f64 {
    let middle = mean(numbers);
    let squares = Vec::from_iter(numbers.iter().map(|it| (it - middle) * (it - middle)));
    mean(&squares) / (numbers.len() - 1).max(1) as f64
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            samples,
            learned,
            margin,
            dense,
        } = self;
        write!(
            f,
            "{learned:.1} ± {margin:.1} characters on average, against {dense:.1} dense, on {samples} \
             samples that were left out"
        )
    }
}
