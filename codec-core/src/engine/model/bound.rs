//! The model of one version, ready for coding. Only this file knows the kinds of section.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;

use super::bind::{invalid, parts_of, section_of};
use super::gain::GainBound;
use super::learned::Learned;
use super::learned::predictor::LearnedPredictor;
use super::line::Odds;
use super::odds::OddsPredictor;
use super::sections::{self, Numbered};
use crate::engine::plan::Plan;
use crate::engine::predict::{Channel, Predictor};
use crate::{Error, Schema};

/// A section of a model file that has been matched to the plan of its version.
#[derive(Debug)]
pub struct BoundModel(Kind);

#[derive(Debug)]
enum Kind {
    /// A line of odds for each slot.
    Odds(Vec<Odds>, Option<GainBound>),
    /// The columns of each slot, and the tables that predict them.
    Learned(Vec<Odds>, Learned),
}

/// The model that the numbered lines of a section give `plan`, or why the lines do not fit.
pub fn bind(section: &[Numbered<'_>], plan: &Plan) -> Result<BoundModel, String> {
    Ok(BoundModel(match parts_of(section, plan, Learned::parse)? {
        (odds, Some(learned)) => Kind::Learned(odds, learned),
        (odds, None) => {
            let gain = GainBound::new(plan, &odds);
            Kind::Odds(odds, gain)
        }
    }))
}

/// The model that the text of a model file gives `version`, if any. `plan` is that of the version.
pub fn model_in(file: &str, version: u8, plan: &Plan) -> Result<Option<BoundModel>, String> {
    let section = sections::find(file, version)?;
    section.map(|section| bind(&section, plan)).transpose()
}

/// Fails as [`bind`] does, without the time and memory that a learned model takes to load.
pub fn check_fit(section: &[Numbered<'_>], plan: &Plan) -> Result<(), String> {
    parts_of(section, plan, Learned::check).map(drop)
}

/// The model that `schema` has built in for `version`, if any. `plan` is that of the version.
pub fn model_for(schema: &Schema, version: u8, plan: &Plan) -> Result<Option<BoundModel>, Error> {
    let section = section_of(schema, version)?;
    let model = section.map(|section| bind(&section, plan)).transpose();
    model.map_err(|problem| invalid(schema, version, &problem))
}

impl BoundModel {
    /// A predictor for one value. `plan` is the one that the model was bound to.
    pub(crate) fn predictor<'a, C: Channel>(
        &'a self,
        plan: &'a Plan,
    ) -> Box<dyn Predictor<C> + 'a> {
        match &self.0 {
            Kind::Odds(odds, _) => Box::new(OddsPredictor::new(odds)),
            Kind::Learned(odds, model) => Box::new(LearnedPredictor::new(plan, odds, model)),
        }
    }

    /// Whether the model surely gives `choices` no shorter code, so that it need not be tried.
    pub(crate) fn rules_out(&self, choices: &[u128]) -> bool {
        match &self.0 {
            Kind::Odds(_, gain) => gain.as_ref().is_some_and(|gain| gain.rules_out(choices)),
            Kind::Learned(..) => false,
        }
    }
}
