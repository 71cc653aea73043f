//! One version of a schema file, ready for converting and coding.

use std::sync::{Arc, OnceLock};

use codec_core::ErrorKind;
use codec_core::engine::{BoundModel, Layout, Plan, Prepared, bind, bind_inherited};

use crate::document::{Document, Section};
use crate::types::Types;
use crate::{Error, model, resolve};

/// The most choices and elements in one code. They take 16 bytes each while it is read.
const MAX_CHOICES: usize = 2_000_000;

#[derive(Debug)]
pub(super) struct Version {
    pub(super) layout: Layout,
    /// The version without its model.
    pub(super) dense: Prepared,
    /// Made for the first code, as a learned model is slow to load and bytes do not need it.
    modelled: OnceLock<Prepared>,
    /// The version whose model this one inherits, and so shares.
    pub(super) ancestor: Option<Arc<Self>>,
}

impl Version {
    /// `kept` are the versions that exist already, one of which may have the model that this one inherits.
    pub(super) fn new(document: &Document, version: u8, kept: &[Arc<Self>]) -> Result<Self, Error> {
        let (types, budget) = (Types::new(&document.types), &mut resolve::budget());
        let (layout, plan) = resolve::planned(&types, &document.root, version, budget)?;
        let section = document.models.iter().find(|it| it.version == version);
        let older = section.and_then(|it| model::inherited_from(document, it));
        let ancestor = older.map(|older| Self::find_or_make(document, older, kept));
        let dense = Prepared {
            kind: document.kind,
            version,
            declares_version: types.version(&document.root).is_some(),
            plan,
            model: Ok(None),
            max_choices: MAX_CHOICES,
        };
        Ok(Self {
            layout,
            dense,
            modelled: OnceLock::new(),
            ancestor: ancestor.transpose()?,
        })
    }

    /// `version` from among `kept` and their ancestors, or else a new one.
    pub(super) fn find_or_make(
        document: &Document,
        version: u8,
        kept: &[Arc<Self>],
    ) -> Result<Arc<Self>, Error> {
        let mut known = kept.iter().chain(kept.iter().flat_map(|it| &it.ancestor));
        match known.find(|it| it.dense.version == version) {
            Some(found) => Ok(Arc::clone(found)),
            None => Self::new(document, version, kept).map(Arc::new),
        }
    }

    /// The version with its model, if `document` has one for it.
    pub(super) fn for_codes(&self, document: &Document) -> &Prepared {
        let Some(section) = self.section(document) else {
            return &self.dense;
        };
        self.modelled.get_or_init(|| {
            let plan = self.dense.plan.clone();
            let model = self.bind(document, section, &plan).map_err(|problem| {
                let message = model::misfit(section.version, &problem);
                codec_core::Error::new(ErrorKind::InvalidModel, message)
            });
            Prepared {
                plan,
                model: model.map(Some),
                ..self.dense
            }
        })
    }

    fn bind(
        &self,
        document: &Document,
        section: &Section,
        plan: &Plan,
    ) -> Result<BoundModel, String> {
        let lines = model::numbered(section);
        match model::ancestor(document, section)?.zip(self.ancestor.as_ref()) {
            Some(((_, old_lines), old)) => {
                bind_inherited(&lines, plan, &old_lines, old.for_codes(document))
            }
            None => bind(&lines, plan),
        }
    }

    /// Whether its model, or the model that it inherits, is a learned one.
    pub(super) fn is_learned(&self, document: &Document) -> bool {
        let owner = self.ancestor.as_deref().unwrap_or(self);
        owner.section(document).is_some_and(model::is_learned)
    }

    fn section<'a>(&self, document: &'a Document) -> Option<&'a Section> {
        document
            .models
            .iter()
            .find(|it| it.version == self.dense.version)
    }
}
