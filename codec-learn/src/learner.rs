//! The settings of learning, and the trial that measures its result.

use std::fmt;

use codec_core::engine::{Plan, fields_of, in_element, in_field};
use codec_core::{BitPack, CodeFormat, Error, Model};

use crate::fit::{self, Lesson, slices};
use crate::{Report, invalid};

/// The size limit of a model unless another is set, in bytes.
pub const DEFAULT_MAX_SIZE: usize = 256 * 1024;
/// One in so many samples is left out of the trial.
const LEFT_OUT: usize = 8;
/// The most samples that the trial measures.
const MAX_MEASURED: usize = 400;

/// Learns a model with presets, a size limit or a report. [`learn`](crate::learn) is the short way.
///
/// ```
/// use codec_core::BitPack;
/// use codec_learn::Learner;
///
/// #[derive(BitPack)]
/// struct Face {
///     sliders: [u8; 20],
/// }
///
/// // On launch day there are no samples yet, only the presets that players start from.
/// let presets = [Face { sliders: [100; 20] }, Face { sliders: [180; 20] }];
/// let learned = Learner::new().max_size(16 * 1024).learn(&[], &presets)?;
/// assert!(learned.model.to_string().len() <= 16 * 1024);
/// # Ok::<(), codec_core::Error>(())
/// ```
pub struct Learner<'a> {
    max_size: usize,
    format: CodeFormat,
    progress: Box<dyn FnMut(f64) + 'a>,
}

/// What a [`Learner`] made.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Learned {
    /// The section for the type's newest version.
    pub model: Model,
    /// The lengths to expect. There is no report for fewer than eight samples.
    pub report: Option<Report>,
    /// How many numbers of a value the model predicts, if the type allows more. The limit on the work
    /// for one code sets this, and the rest of a larger value takes as much room as with no model.
    pub covered: Option<usize>,
}

impl Default for Learner<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Learner<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Learner");
        fields
            .field("max_size", &self.max_size)
            .field("format", &self.format)
            .finish_non_exhaustive()
    }
}

impl<'a> Learner<'a> {
    /// A learner of models of at most 256 KiB, which reports lengths in base 36.
    #[must_use]
    pub fn new() -> Self {
        Self {
            max_size: DEFAULT_MAX_SIZE,
            format: CodeFormat::default(),
            progress: Box::new(|_| {}),
        }
    }

    /// Keeps the text of the model within `bytes`. A smaller model stores fewer samples, so its
    /// codes are longer, and quicker to write and read.
    #[must_use]
    pub fn max_size(self, bytes: usize) -> Self {
        Self {
            max_size: bytes,
            ..self
        }
    }

    /// Reports lengths in the alphabet of `format`. The model is the same for every alphabet.
    #[must_use]
    pub fn format(self, format: CodeFormat) -> Self {
        Self { format, ..self }
    }

    /// Calls `progress` now and then with the share of the work that is done, from 0 to 1.
    #[must_use]
    pub fn progress(self, progress: impl FnMut(f64) + 'a) -> Self {
        Self {
            progress: Box::new(progress),
            ..self
        }
    }

    /// Learns from `samples`, which are what players have made, and from `presets`, which are what
    /// the game gives them to start from. Either may be empty. The model stores every preset whole.
    /// It holds no text of the samples, and no value of their wide integer fields, such as player IDs.
    ///
    /// # Errors
    ///
    /// If both are empty, a field of a value does not fit, or no model fits the size limit.
    pub fn learn<T: BitPack>(self, samples: &[T], presets: &[T]) -> Result<Learned, Error> {
        let (plan, samples, presets) = (
            plan_of::<T>(),
            choices_of(samples)?,
            in_field("presets", choices_of(presets))?,
        );
        self.learn_choices(&plan, T::SCHEMA.version(), &samples, &presets)
    }

    /// `learn` on the choices of `plan`, which do not start with the version.
    #[doc(hidden)]
    pub fn learn_choices(
        mut self,
        plan: &Plan,
        version: u8,
        samples: &[Vec<u128>],
        presets: &[Vec<u128>],
    ) -> Result<Learned, Error> {
        let (samples, presets) = (slices(samples), slices(presets));
        let lesson = lesson(plan, version, &samples, &presets, self.max_size)?;
        let left_out = match samples.len() {
            ..LEFT_OUT => 0,
            // It takes a few to see how far they spread.
            count => (count / LEFT_OUT).clamp((count / 4).min(4), MAX_MEASURED),
        };
        let (mut done, steps) = (0, fit::STEPS * (1 + usize::from(left_out > 0)));
        let mut step_done = || {
            done += 1;
            (self.progress)(f64::from(done) / steps as f64);
        };
        let (model, covered) = fit::model(lesson, &mut step_done)?;
        let mut report = None;
        if left_out > 0 {
            let numbers = of_all_sizes(&samples, left_out);
            let measured: Vec<_> = numbers.iter().map(|&number| samples[number]).collect();
            let kept = (0..samples.len()).filter(|number| numbers.binary_search(number).is_err());
            let kept: Vec<_> = kept.map(|number| samples[number]).collect();
            let (trial, _) = fit::model(
                Lesson {
                    samples: &kept,
                    ..lesson
                },
                &mut step_done,
            )?;
            report = Some(Report::measure(
                &trial,
                plan,
                version,
                &measured,
                &samples,
                self.format,
            )?);
        }
        Ok(Learned {
            model,
            report,
            covered,
        })
    }
}

/// The numbers of `count` of the `samples`, rising. Each is from the middle of its share by size.
fn of_all_sizes(samples: &[&[u128]], count: usize) -> Vec<usize> {
    let mut by_size = Vec::from_iter(0..samples.len());
    by_size.sort_by_key(|&number| samples[number].len());
    let middle = |share: usize| by_size[(2 * share + 1) * samples.len() / (2 * count)];
    let mut numbers = Vec::from_iter((0..count).map(middle));
    numbers.sort_unstable();
    numbers
}

/// The model that a new [`Learner`] makes, without the trial for its report.
pub(crate) fn model_only<T: BitPack>(samples: &[T]) -> Result<Model, Error> {
    let (plan, samples) = (plan_of::<T>(), choices_of(samples)?);
    let samples = slices(&samples);
    fit::model(
        lesson(&plan, T::SCHEMA.version(), &samples, &[], DEFAULT_MAX_SIZE)?,
        &mut || {},
    )
    .map(|(model, _)| model)
}

fn lesson<'a>(
    plan: &'a Plan,
    version: u8,
    samples: &'a [&[u128]],
    presets: &'a [&[u128]],
    max_size: usize,
) -> Result<Lesson<'a>, Error> {
    if samples.is_empty() && presets.is_empty() {
        return Err(invalid(format_args!(
            "there is nothing to learn from; give some samples or presets"
        )));
    }
    Ok(Lesson {
        plan,
        version,
        presets,
        samples,
        max_size,
    })
}

fn plan_of<T: BitPack>() -> Plan {
    Plan::new(T::SCHEMA, T::SCHEMA.version())
}

/// The choices of each value after its version.
fn choices_of<T: BitPack>(values: &[T]) -> Result<Vec<Vec<u128>>, Error> {
    let choices = |(index, value)| in_element(index, fields_of(value));
    values.iter().enumerate().map(choices).collect()
}
