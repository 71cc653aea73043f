//! All that share codes need to know of one version of a type.

use core::ops::Deref;

use crate::engine::model::{BoundModel, model_for};
use crate::engine::plan::Plan;
use crate::{Error, Schema};

/// One version of a derived type or of a schema file, ready for coding.
#[derive(Debug)]
pub struct Prepared {
    /// The `kind` that its codes carry.
    pub kind: u8,
    /// The version.
    pub version: u8,
    /// Whether the type declares a version, which is then the first of a value's choices.
    pub declares_version: bool,
    /// The plan of the choices after that.
    pub plan: Plan,
    /// `None` if the version has no model. An error here leaves dense codes readable.
    pub model: Result<Option<BoundModel>, Error>,
    /// About the most choices and list elements, together, that one code may hold. Elements that
    /// take no bits are free, and a schema file can declare arrays with billions of them.
    pub max_choices: usize,
}

impl Prepared {
    /// One version of a derived type, with the model that the type has built in. `prepare` gives
    /// the earlier version whose model an inherited section shares.
    pub(crate) fn new<P: Deref<Target = Self>>(
        schema: &Schema,
        version: u8,
        prepare: impl FnOnce(u8) -> P,
    ) -> Self {
        let plan = Plan::new(schema, version);
        Self {
            kind: schema.kind(),
            version,
            declares_version: schema.options.version.is_some(),
            model: model_for(schema, version, &plan, prepare),
            plan,
            max_choices: usize::MAX,
        }
    }
}
