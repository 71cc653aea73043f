//! Simple models from Rust values.

use alloc::vec::Vec;

use super::choices::fields_of;
use crate::engine::Plan;
use crate::engine::model::fit::Method;
use crate::engine::model::learned::disguise;
use crate::error::in_element;
use crate::{BitPack, Error, ErrorKind, Model};

impl Model {
    /// A model that codes a value by how it differs from `base`. It suits a game that has no
    /// players yet, with the value that they will start from. The model holds all of `base`.
    ///
    /// # Errors
    ///
    /// If a field of `base` does not fit.
    pub fn around<T: BitPack>(base: &T) -> Result<Self, Error> {
        let plan = Plan::new(T::SCHEMA, T::SCHEMA.version());
        Self::simple(
            T::SCHEMA.version(),
            &plan,
            &[fields_of(base)?],
            Method::Around,
        )
    }

    /// A model from how often each field takes each value in `samples`. Values that no sample has
    /// still encode. Made-up text and IDs stand in for those of the samples.
    ///
    /// # Errors
    ///
    /// If there are no samples, or a field of one does not fit.
    pub fn fit<T: BitPack>(samples: &[T]) -> Result<Self, Error> {
        if samples.is_empty() {
            let error = Error::new(
                ErrorKind::InvalidModel,
                "a model cannot be fitted to no samples",
            );
            return Err(error.with_advice("give some, or use `around`"));
        }
        let plan = Plan::new(T::SCHEMA, T::SCHEMA.version());
        let choices = |(index, sample)| in_element(index, fields_of(sample));
        let samples: Result<Vec<_>, _> = samples.iter().enumerate().map(choices).collect();
        let samples = samples?;
        let samples = Vec::from_iter(samples.iter().map(Vec::as_slice));
        Self::simple(
            T::SCHEMA.version(),
            &plan,
            &disguise(&plan, &samples, &[], &|_, _| false)?,
            Method::Fit,
        )
    }
}
