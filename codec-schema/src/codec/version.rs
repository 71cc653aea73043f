//! One version of a schema file, ready for converting and coding.

use std::sync::OnceLock;

use codec_core::ErrorKind;
use codec_core::engine::{Layout, Plan, Prepared, bind};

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
}

impl Version {
    pub(super) fn new(document: &Document, version: u8) -> Result<Self, Error> {
        let (types, budget) = (Types::new(&document.types), &mut resolve::budget());
        let too_large = |_| resolve::too_large(version);
        let layout = resolve::layout(&types, &document.root, version, budget).map_err(too_large)?;
        let plan = Plan::within(&layout, budget).map_err(too_large)?;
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
        })
    }

    /// The version with its model, if `document` has one for it.
    pub(super) fn for_codes(&self, document: &Document) -> &Prepared {
        let Some(section) = self.section(document) else {
            return &self.dense;
        };
        self.modelled.get_or_init(|| {
            let plan = self.dense.plan.clone();
            let model = bind(&model::numbered(section), &plan).map_err(|problem| {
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

    pub(super) fn is_learned(&self, document: &Document) -> bool {
        self.section(document).is_some_and(model::is_learned)
    }

    fn section<'a>(&self, document: &'a Document) -> Option<&'a Section> {
        document
            .models
            .iter()
            .find(|it| it.version == self.dense.version)
    }
}
