//! The model of one version, ready for coding. Only this file knows the kinds of section.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::bind::{invalid, parts_of, section_of};
use super::gain::GainBound;
use super::inherited::predictor::{Elder, InheritedPredictor};
use super::inherited::{Ancestor, Rules, inherited_version};
use super::learned::Learned;
use super::learned::block::Block;
use super::learned::predictor::LearnedPredictor;
use super::line::Odds;
use super::odds::OddsPredictor;
use super::sections::{self, Numbered};
use crate::engine::plan::Plan;
use crate::engine::predict::{Channel, Predictor};
use crate::engine::prepared::Prepared;
use crate::engine::words::Shared;
use crate::{Error, Schema};

/// A section of a model file that has been matched to the plan of its version.
#[derive(Debug)]
pub struct BoundModel {
    /// All the versions that inherit a section share it with the version that it is for.
    kind: Shared<Kind>,
    /// For an inherited section, its rules and the plan that `kind` fits.
    inherited: Option<Box<(Rules, Plan)>>,
}

#[derive(Debug)]
enum Kind {
    /// A line of odds for each slot.
    Odds(Vec<Odds>, Option<GainBound>),
    /// The columns of each slot, and the tables that predict them.
    Learned(Vec<Odds>, Learned),
}

/// The model that the numbered lines of a section give `plan`, or why the lines do not fit. An
/// inherited section takes [`bind_inherited`].
pub fn bind(section: &[Numbered<'_>], plan: &Plan) -> Result<BoundModel, String> {
    let kind = match parts_of(section, plan, Learned::parse)? {
        (odds, Some(learned)) => Kind::Learned(odds, learned),
        (odds, None) => {
            let gain = GainBound::new(plan, &odds);
            Kind::Odds(odds, gain)
        }
    };
    Ok(BoundModel {
        kind: Shared::new(kind),
        inherited: None,
    })
}

/// The model that an inherited section gives `plan`. `old` is the version that the section names,
/// and `old_section` has the lines of that version's model.
pub fn bind_inherited(
    section: &[Numbered<'_>],
    plan: &Plan,
    old_section: &[Numbered<'_>],
    old: &Prepared,
) -> Result<BoundModel, String> {
    let ancestor = Ancestor {
        section: old_section,
        plan: &old.plan,
    };
    let rules = Rules::new(section, plan, ancestor)?;
    match &old.model {
        Ok(Some(model)) => Ok(BoundModel {
            kind: Shared::clone(&model.kind),
            inherited: Some(Box::new((rules, old.plan.clone()))),
        }),
        _ => Err(format!(
            "the model of version {} does not load",
            old.version
        )),
    }
}

/// The version that `section` inherits from and that version's lines, or `None` for another kind of
/// section. `section_of` gives the lines of any version.
pub fn ancestor_of<'a>(
    section: &[Numbered<'_>],
    version: u8,
    section_of: impl FnOnce(u8) -> Option<Vec<Numbered<'a>>>,
) -> Result<Option<(u8, Vec<Numbered<'a>>)>, String> {
    let Some(older) = inherited_version(section, version)? else {
        return Ok(None);
    };
    match section_of(older).filter(|lines| inherited_version(lines, older) == Ok(None)) {
        Some(lines) => Ok(Some((older, lines))),
        None => Err(format!(
            "it inherits from version {older}, which has no model of its own"
        )),
    }
}

/// The model that the text of a model file gives `version`, if any. `plan` is that of the version.
pub fn model_in(file: &str, version: u8, plan: &Plan) -> Result<Option<BoundModel>, String> {
    let section = sections::find(file, version)?;
    section.map(|section| bind(&section, plan)).transpose()
}

/// Fails as binding does, without the time and memory that a learned model takes to load. An
/// inherited section needs its `ancestor`.
pub fn check_fit(
    section: &[Numbered<'_>],
    plan: &Plan,
    ancestor: Option<Ancestor<'_>>,
) -> Result<(), String> {
    match ancestor {
        Some(ancestor) => Rules::new(section, plan, ancestor).map(drop),
        None => parts_of(section, plan, Learned::check).map(drop),
    }
}

/// Fails as `model_for` does, as quickly as [`check_fit`].
pub fn check_model(schema: &Schema, version: u8) -> Result<(), Error> {
    let checked = with_section(schema, version, |section, older| {
        let older = older.map(|(older, lines)| (lines, Plan::new(schema, older)));
        let ancestor = (older.as_ref()).map(|(section, plan)| Ancestor { section, plan });
        check_fit(section, &Plan::new(schema, version), ancestor)
    });
    checked.map(drop)
}

/// The model that `schema` has built in for `version`, if any. `plan` is that of the version, and
/// `prepare` gives the version that an inherited section names.
pub(crate) fn model_for<P: core::ops::Deref<Target = Prepared>>(
    schema: &Schema,
    version: u8,
    plan: &Plan,
    prepare: impl FnOnce(u8) -> P,
) -> Result<Option<BoundModel>, Error> {
    with_section(schema, version, |section, older| match older {
        Some((older, lines)) => bind_inherited(section, plan, &lines, &prepare(older)),
        None => bind(section, plan),
    })
}

/// Hands `read` the section of `version`, if it has one, and the result of [`ancestor_of`].
fn with_section<T>(
    schema: &Schema,
    version: u8,
    read: impl FnOnce(&[Numbered<'_>], Option<(u8, Vec<Numbered<'static>>)>) -> Result<T, String>,
) -> Result<Option<T>, Error> {
    let Some(section) = section_of(schema, version)? else {
        return Ok(None);
    };
    let older = ancestor_of(&section, version, |older| section_of(schema, older).ok()?);
    let result = older.and_then(|older| read(&section, older));
    (result.map(Some)).map_err(|problem| invalid(schema, version, &problem))
}

impl BoundModel {
    /// A predictor for one value. `plan` is the one that the model was bound to. With `is_plain`,
    /// an inherited section does without the model that it inherits.
    pub(crate) fn predictor<'a, C: Channel>(
        &'a self,
        plan: &'a Plan,
        is_plain: bool,
    ) -> Box<dyn Predictor<C> + 'a> {
        let Some((rules, old_plan)) = self.inherited.as_deref() else {
            return match &*self.kind {
                Kind::Odds(odds, _) => Box::new(OddsPredictor::new(odds)),
                Kind::Learned(odds, model) => Box::new(LearnedPredictor::new(plan, odds, model)),
            };
        };
        let elder = match &*self.kind {
            Kind::Odds(odds, _) | Kind::Learned(odds, _) if is_plain => {
                Elder::Odds(OddsPredictor::dense(odds), Block::EMPTY)
            }
            Kind::Odds(odds, _) => Elder::Odds(OddsPredictor::counting(odds), Block::EMPTY),
            Kind::Learned(odds, model) => {
                Elder::Learned(LearnedPredictor::new(old_plan, odds, model))
            }
        };
        Box::new(InheritedPredictor::new(rules, plan, elder))
    }

    pub(crate) const fn is_inherited(&self) -> bool {
        self.inherited.is_some()
    }

    /// Whether the model surely gives `choices` no shorter code, so that it need not be tried.
    pub(crate) fn rules_out(&self, choices: &[u128]) -> bool {
        match (&*self.kind, &self.inherited) {
            (Kind::Odds(_, Some(gain)), None) => gain.rules_out(choices),
            _ => false,
        }
    }
}
