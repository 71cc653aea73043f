//! Models: which choices are likely, as data that a type builds in from a text file.

mod bind;
mod bound;
mod disguise;
#[cfg(feature = "std")]
mod file;
pub(crate) mod fit;
mod gain;
pub mod inherited;
pub mod learned;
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
pub(crate) use bound::model_for;
pub use bound::{BoundModel, ancestor_of, bind, bind_inherited, check_fit, check_model, model_in};
pub use line::{Candidate, Odds, Weights, is_learned_line, is_model_line};

use crate::Error;
use crate::engine::plan::Plan;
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
    /// The `@` lines that follow them, of a learned or an inherited section.
    learned: String,
}

impl Model {
    /// The simple model of `samples`, each the choices that `plan` walks.
    #[inline]
    pub(crate) fn simple(
        version: u8,
        plan: &Plan,
        samples: &[Vec<u128>],
        method: Method,
    ) -> Result<Self, Error> {
        let mut tally = Tally::new(plan, method);
        samples.iter().try_for_each(|sample| tally.add(sample))?;
        Ok(Self {
            version,
            lines: tally.lines(),
            learned: String::new(),
        })
    }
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

/// The inherited section of `version`, whose text is `lines`.
pub fn inherited_model(version: u8, lines: String) -> Model {
    Model {
        version,
        lines: Vec::new(),
        learned: lines,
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
