//! Models: which choices are likely, as data that a type builds in from a text file.

mod bind;
mod bound;
mod disguise;
#[cfg(feature = "std")]
mod file;
mod fit;
mod gain;
pub(crate) mod learned;
mod line;
mod made_up;
mod odds;
mod rewrite;
mod sections;

use alloc::string::String;
use alloc::vec::Vec;
use core::convert::Infallible;
use core::fmt;

pub use bind::{odds_in, section_of};
pub use bound::{BoundModel, bind, check_fit, model_for, model_in};
pub use line::{Candidate, Odds, Weights, is_learned_line, is_model_line};

use crate::plan::Plan;
use crate::tap::choices_at;
use crate::{BitPack, Error, ErrorKind};
use fit::{Method, Tally};
use line::Line;

/// One section of a model file: the odds of each choice in one version of a type.
///
/// A type with `#[bitpack(model = "file")]` gives likely values shorter codes. No code gets
/// longer, since the dense form is written wherever it is as short. The file is part of the
/// format, so commit it, and never edit a section that has shipped.
///
/// ```
/// use codec_core::{BitPack, Model};
///
/// #[derive(BitPack)]
/// struct Kart {
///     #[range(1..=99)]
///     number: u8,
///     turbo: bool,
/// }
///
/// let model = Model::around(&Kart { number: 7, turbo: false })?;
/// assert_eq!(model.to_string(), "\
/// [version 1]
/// number 0..=98 base 6
/// turbo 0..=1 base 0
/// ");
/// # Ok::<(), codec_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Model {
    version: u8,
    lines: Vec<Line>,
    /// The lines of a learned model that follow them.
    learned: String,
}

impl Model {
    /// A model that codes a value by how it differs from `base`. It suits a game that has no
    /// players yet, with the value that they will start from. The model holds all of `base`.
    ///
    /// # Errors
    ///
    /// If a field of `base` does not fit.
    pub fn around<T: BitPack>(base: &T) -> Result<Self, Error> {
        let plan = Plan::new(T::SCHEMA, T::SCHEMA.version());
        Self::learn::<T>(&plan, &[fields_of(base)?], Method::Around)
    }

    /// A model from how often each field takes each value in `samples`. Values that no sample has
    /// still encode. Made-up text and IDs stand in for those of the samples.
    ///
    /// # Errors
    ///
    /// If there are no samples, or a field of one does not fit.
    pub fn fit<T: BitPack>(samples: &[T]) -> Result<Self, Error> {
        if samples.is_empty() {
            let message = "a model cannot be fitted to no samples; give some, or use `around`";
            return Err(Error::new(ErrorKind::InvalidModel, message));
        }
        let plan = Plan::new(T::SCHEMA, T::SCHEMA.version());
        let choices = |(index, sample)| crate::support::in_element(index, fields_of(sample));
        let samples: Result<Vec<_>, _> = samples.iter().enumerate().map(choices).collect();
        let samples = samples?;
        let samples = Vec::from_iter(samples.iter().map(Vec::as_slice));
        Self::learn::<T>(
            &plan,
            &disguise::disguise(&plan, &samples, &[])?,
            Method::Fit,
        )
    }

    fn learn<T: BitPack>(
        plan: &Plan,
        samples: &[Vec<u128>],
        method: Method,
    ) -> Result<Self, Error> {
        let mut tally = Tally::new(plan, method);
        samples.iter().try_for_each(|sample| tally.add(sample))?;
        Ok(Self {
            version: T::SCHEMA.version(),
            lines: tally.lines(),
            learned: String::new(),
        })
    }
}

/// The choices of `value` after its version.
pub fn fields_of<T: BitPack>(value: &T) -> Result<Vec<u128>, Error> {
    let choices = choices_at(value, T::SCHEMA.version())?.into_iter();
    Ok(choices
        .skip(T::SCHEMA.options.version.is_some().into())
        .collect())
}

/// The section that gives each slot of `plan` its `odds` and `cases`, and ends in the lines `learned`.
pub fn learned_model(
    version: u8,
    plan: &Plan,
    odds: &[Odds],
    cases: &[Vec<u128>],
    learned: String,
) -> Model {
    let mut lines = Vec::new();
    let Ok(()) = bind::each_line::<Infallible>(&plan.steps, &mut |slot, _| {
        lines.push(Line {
            label: Line::label_for(&plan.slots[slot].label),
            last: plan.slots[slot].last,
            cases: cases[slot].clone(),
            odds: odds[slot].clone(),
        });
        Ok(cases[slot].clone())
    });
    Model {
        version,
        lines,
        learned,
    }
}

/// The text of the section, which is a whole model file by itself.
impl fmt::Display for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "[version {}]", self.version)?;
        self.lines
            .iter()
            .try_for_each(|line| writeln!(f, "{line}"))?;
        f.write_str(&self.learned)
    }
}
