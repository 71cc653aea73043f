//! How many values of one code a model predicts. Past that many, the rest of a code is dense.

use codec_core::engine::learned::{key_width, width};
use codec_core::engine::{Keys, Length, Odds, Plan, Step};

/// The budget that covers the largest value of `plan`, whose slots have these `odds`.
pub(crate) fn needed(plan: &Plan, odds: &[Odds], steps: &[Step]) -> usize {
    let price = |slot: usize| match odds[slot] {
        Odds::Learned { .. } => width(plan.slots[slot].last),
        _ => 0,
    };
    let of_step = |step: &Step| match step {
        Step::Leaf(slot) => price(*slot),
        Step::Branch { slot, arms } => {
            let largest = arms.iter().map(|arm| needed(plan, odds, &arm.steps)).max();
            largest.unwrap_or(0).saturating_add(price(*slot))
        }
        Step::List {
            length,
            keys,
            values,
        } => {
            let (mut once, count) = match *length {
                Length::Fixed(count) => (0, count),
                Length::Stored(slot) => (price(slot), plan.slots[slot].last as usize),
            };
            let key = match keys {
                Keys::InTurn(keys) => needed(plan, odds, keys),
                Keys::Ranked(ranked) => match &odds[ranked.slot] {
                    Odds::Learned { keys: None, .. } => key_width(plan, ranked),
                    Odds::Learned {
                        keys: Some(listed), ..
                    } => {
                        once += listed.len();
                        0
                    }
                    _ => 0,
                },
            };
            let element = key.saturating_add(needed(plan, odds, values));
            element.saturating_mul(count).saturating_add(once)
        }
    };
    steps.iter().map(of_step).fold(0, usize::saturating_add)
}
