//! Any text is refused as a model, or gives odds that the coder can rely on.

#![no_main]

use std::sync::LazyLock;

use bitpack_fuzz::Save;
use codec_core::__private::{Odds, Plan, Weights, odds_in};
use codec_core::BitPack;

static PLAN: LazyLock<Plan> = LazyLock::new(|| Plan::new(Save::SCHEMA, 9));

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(Some(odds)) = odds_in(text, 9, &PLAN) else {
        return;
    };
    assert_eq!(odds.len(), PLAN.slots.len());
    for (odds, slot) in odds.iter().zip(&PLAN.slots) {
        let fits = |value: &u128| *value <= slot.last;
        match odds {
            Odds::Even => {}
            Odds::Base(base) => assert!(base.iter().all(fits)),
            Odds::Weights(Weights { values, ends }) => {
                assert!(values.iter().all(fits) && values.is_sorted_by(|a, b| a < b));
                assert!(ends[0] > 0 && ends.is_sorted_by(|a, b| a < b));
                assert!(ends[ends.len() - 1] <= 1 << 32);
                assert_eq!(
                    ends.len() - values.len(),
                    usize::from(values.len() as u128 <= slot.last)
                );
            }
            Odds::Keys(keys) => {
                assert!(keys.iter().all(|candidate| fits(&candidate.key)));
                assert!(keys.is_sorted_by_key(|candidate| candidate.key));
                let mut weights = keys
                    .iter()
                    .flat_map(|candidate| candidate.weights)
                    .flatten();
                assert!(weights.all(|weight| (1..=1 << 31).contains(&weight)));
            }
        }
    }
});
