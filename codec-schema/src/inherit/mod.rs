//! Writing an inherited section, which codes the newest version by an earlier version's model.
//!
//! `tree` lays out both versions, `pairing` decides what each new slot was before, and `text` writes
//! that down. `codec-core` reads the section, and `docs/format-inherited.md` specifies it.

mod entries;
mod fresh;
mod indices;
mod pairing;
mod text;
mod tree;

use codec_core::Model;
use codec_core::engine::inherited::Ancestor;
use codec_core::engine::{check_fit, inherited_model};

use crate::document::Document;
use crate::types::Types;
use crate::{Error, ErrorKind, model, resolve};

/// An inherited section, and what to tell of it.
#[derive(Debug)]
pub struct Inheritance {
    /// The section.
    pub model: Model,
    /// The version whose model it uses.
    pub from: u8,
    /// The paths of the fields that changed too much for that model to predict them.
    pub unpredicted: Vec<String>,
}

/// The inherited section for the newest version of `document`, which must have been validated.
pub fn inherit(document: &Document) -> Result<Inheritance, Error> {
    let (types, budget) = (Types::new(&document.types), &mut resolve::budget());
    let version = types.version(&document.root).unwrap_or(1);
    // Going straight to the model's own version keeps a chain of updates as quick as one.
    let mut earlier = document.models.iter().filter(|it| it.version < version);
    let Some(section) = earlier.rfind(|it| !model::is_inherited(it)) else {
        let message = format_args!(
            "no version before version {version} has a model to inherit; raise the type's \
             `version` if you have just changed it, and otherwise learn a model from samples"
        );
        return Err(Error::new(ErrorKind::NoSuchVersion, message));
    };
    let from = section.version;
    let (old_layout, old_plan) = resolve::planned(&types, &document.root, from, budget)?;
    let (layout, plan) = resolve::planned(&types, &document.root, version, budget)?;
    let ancestor = Ancestor {
        section: &model::numbered(section),
        plan: &old_plan,
    };
    let misfit =
        |problem: String| Error::new(ErrorKind::InvalidFile, model::misfit(from, &problem));
    let old_lines = ancestor.lines().map_err(misfit)?;

    let too_large = |_| resolve::too_large(version);
    let old = tree::of(&old_layout, &old_plan, &old_lines, budget).map_err(too_large)?;
    let new = tree::of(&layout, &plan, &[], budget).map_err(too_large)?;
    let (entries, unpredicted) = pairing::pair(document, &new, &old);
    let lines = text::section(from, &entries);

    let numbered = Vec::from_iter((1..).zip(lines.lines()));
    check_fit(&numbered, &plan, Some(ancestor)).map_err(|problem| {
        let message = format_args!(
            "version {version} differs from version {from} in more ways than a section can hold \
             ({problem}); learn a new model instead"
        );
        Error::new(ErrorKind::TooLarge, message)
    })?;
    Ok(Inheritance {
        model: inherited_model(version, lines),
        from,
        unpredicted,
    })
}
