//! Any text is refused as a model, or gives odds that the coder can rely on, and codes that decode.
//! A text that starts with `@inherit` is the lines of an inherited section.

#![no_main]

use std::sync::LazyLock;

use bitpack_fuzz::{Save, saves};
use codec_core::engine::{
    BoundModel, Odds, Opened, Plan, Prepared, Weights, ancestor_of, bind_inherited, choices_at,
    encode_choices, model_in, odds_in, prepared, section_of,
};
use codec_core::{BitPack, CodeFormat};

static PLAN: LazyLock<Plan> = LazyLock::new(|| Plan::new(Save::SCHEMA, 9));

static VALUES: LazyLock<Vec<Vec<u128>>> = LazyLock::new(|| {
    let choices = |save| choices_at(&save, 9).unwrap();
    saves().take(9).map(choices).collect()
});

/// The model of the inherited section `text`, if it fits one of the sections of `Save`.
fn inherited(text: &str) -> Option<BoundModel> {
    let lines = Vec::from_iter((1..).zip(text.lines()));
    let built_in = |version| section_of(Save::SCHEMA, version).unwrap();
    // Version 10 would have the same fields, and could inherit from any section.
    let (version, old_lines) = ancestor_of(&lines, 10, built_in).ok()??;
    bind_inherited(&lines, &PLAN, &old_lines, &prepared::<Save>(version)).ok()
}

/// Values survive a code under `model`, and no code is longer than its dense form.
fn check_codes(model: Option<BoundModel>) {
    let prepared = |model| Prepared {
        kind: 0,
        version: 9,
        declares_version: true,
        plan: PLAN.clone(),
        model: Ok(model),
        max_choices: usize::MAX,
    };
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
        check_neighbours(&code, &modelled);
    }
}

/// A code that differs from `code` in its last digits is refused, or is the one spelling of its
/// value in its mode.
fn check_neighbours(code: &str, prepared: &Prepared) {
    let format = CodeFormat::default();
    let read = |code: &str| {
        let opened = Opened::new(&format, 0, 9, code).ok()?;
        let (explanation, choices) =
            (opened.version == 9).then(|| opened.explain(prepared).ok())??;
        Some((explanation.rows()[1].value.clone(), choices))
    };
    let (start, end) = code.split_at(code.len().saturating_sub(6));
    let end = u64::from_str_radix(end, 36).unwrap();
    // Adding a multiple of the prime keeps the check.
    for end in [1, 40, 9000].map(|step| end + 53 * step) {
        let digit = |place| char::from_digit((end / 36u64.pow(place) % 36) as u32, 36).unwrap();
        let forged = start.to_owned() + &String::from_iter((0..6).rev().map(digit)).to_uppercase();
        if let Some((mode, choices)) = read(&forged) {
            let again = encode_choices(&format, prepared, choices).unwrap();
            assert!(again == forged || read(&again).unwrap().0 != mode);
        }
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Some(model) = inherited(text) {
        return check_codes(Some(model));
    }
    let Ok(Some(odds)) = odds_in(text, 9, &PLAN) else {
        return;
    };
    check_codes(model_in(text, 9, &PLAN).unwrap());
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
