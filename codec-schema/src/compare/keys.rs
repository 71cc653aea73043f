//! Whether share codes rank the keys of a set or map, as `codec-core` plans them.

use codec_core::engine::{Keys, Layout, Plan, Step};

use super::Report;
use crate::document::FieldType;
use crate::resolve;
use crate::types::Types;

pub(super) fn are_ranked<'a>(
    key: &'a FieldType,
    version: u8,
    types: &Types<'a>,
    report: &mut Report,
) -> bool {
    if !report.afford(0) {
        return false;
    }
    let budget = &mut resolve::budget();
    let before = budget.parts_left();
    let plan = resolve::field_layout(types, key, version, budget).and_then(|key| {
        let item = Box::new(key);
        Plan::within(&Layout::Set { max_len: 1, item }, budget)
    });
    let Ok(plan) = plan else {
        // The answer is unknown, so the report must say that it is incomplete.
        report.afford(usize::MAX);
        return false;
    };
    report.afford(before - budget.parts_left());
    matches!(
        plan.steps[..],
        [Step::List {
            keys: Keys::Ranked(_),
            ..
        }]
    )
}

#[cfg(test)]
mod tests;
