//! The plan and the model of one version of a type, made once for each thread.

use alloc::rc::Rc;
use alloc::vec::Vec;

use super::gain::GainBound;
use crate::model::{Odds, odds_for};
use crate::plan::Plan;
use crate::{Error, Schema};

pub(super) struct Prepared {
    pub(super) plan: Plan,
    /// `None` if the version has no model. An error here leaves dense codes readable.
    pub(super) odds: Result<Option<Vec<Odds>>, Error>,
    pub(super) gain: Option<GainBound>,
}

impl Prepared {
    fn new(schema: &Schema, version: u8) -> Rc<Self> {
        let plan = Plan::new(schema, version);
        let odds = odds_for(schema, version, &plan);
        let gain = match &odds {
            Ok(Some(odds)) => GainBound::new(&plan, odds),
            _ => None,
        };
        Rc::new(Self { plan, odds, gain })
    }

    #[cfg(not(feature = "std"))]
    pub(super) fn of(schema: &'static Schema, version: u8) -> Rc<Self> {
        Self::new(schema, version)
    }

    /// Schemas are told apart by address. One constant may have several, which only costs an entry.
    #[cfg(feature = "std")]
    pub(super) fn of(schema: &'static Schema, version: u8) -> Rc<Self> {
        use alloc::collections::BTreeMap;
        use core::cell::RefCell;

        type Cache = BTreeMap<(*const Schema, u8), Rc<Prepared>>;
        std::thread_local!(static CACHE: RefCell<Cache> = const { RefCell::new(BTreeMap::new()) });

        let make = || Self::new(schema, version);
        let cached = CACHE.try_with(|cache| {
            Rc::clone(
                cache
                    .borrow_mut()
                    .entry((schema, version))
                    .or_insert_with(make),
            )
        });
        // The cache is gone while the thread ends, when a destructor may still save a code.
        cached.unwrap_or_else(|_| make())
    }
}
