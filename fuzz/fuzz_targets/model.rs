//! Any text is refused as a model, or gives odds that the coder can rely on, and codes that decode.

#![no_main]

use std::sync::LazyLock;

use bitpack_fuzz::{Save, saves};
use codec_core::engine::{
    Odds, Opened, Plan, Prepared, Weights, choices_at, encode_choices, model_in, odds_in,
};
use codec_core::{BitPack, CodeFormat};

static PLAN: LazyLock<Plan> = LazyLock::new(|| Plan::new(Save::SCHEMA, 9));

static VALUES: LazyLock<Vec<Vec<u128>>> = LazyLock::new(|| {
    let choices = |save| choices_at(&save, 9).unwrap();
    saves().take(9).map(choices).collect()
});

/// Values survive a code under the section in `text`, and no code is longer than its dense form.
fn check_codes(text: &str) {
    let prepared = |model| Prepared {
        kind: 0,
        version: 9,
        declares_version: true,
        plan: PLAN.clone(),
        model: Ok(model),
        max_choices: usize::MAX,
    };
    let model = model_in(text, 9, &PLAN).unwrap();
    let (dense, modelled) = (prepared(None), prepared(model));
    let format = CodeFormat::default();
    for choices in VALUES.iter() {
        let encode = |prepared| encode_choices(&format, prepared, choices.clone()).unwrap();
        let code = encode(&modelled);
        assert!(code.len() <= encode(&dense).len());
        let decoded = Opened::new(&format, 0, 9, &code)
            .unwrap()
            .choices(&modelled);
        assert_eq!(decoded.as_ref(), Ok(choices));
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(Some(odds)) = odds_in(text, 9, &PLAN) else {
        return;
    };
    check_codes(text);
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
            Odds::Learned { keys, .. } => assert!(keys.iter().flatten().all(fits)),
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
