//! The ways in which one version can spell a value. An encoder writes the shortest.

use alloc::boxed::Box;

use crate::engine::model::BoundModel;
use crate::engine::plan::{Halt, Plan};
use crate::engine::predict::{Channel, Predictor};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    Dense,
    Modelled,
    /// An inherited section without the model that it inherits. A value that the earlier version
    /// wrote densely stays as short that way.
    Plain,
}

impl Mode {
    /// Codes which mode a code is in, once it is known not to be dense.
    pub(super) fn refine(
        self,
        channel: &mut impl Channel,
        model: &BoundModel,
    ) -> Result<Self, Halt> {
        let known = usize::from(self == Self::Plain);
        match model.is_inherited() && channel.weighted(known, &[7, 8])? == 1 {
            true => Ok(Self::Plain),
            false => Ok(Self::Modelled),
        }
    }

    /// The predictor for a mode that is not dense.
    pub(super) fn predictor<'a, C: Channel>(
        self,
        model: &'a BoundModel,
        plan: &'a Plan,
    ) -> Box<dyn Predictor<C> + 'a> {
        model.predictor(plan, self == Self::Plain)
    }
}
