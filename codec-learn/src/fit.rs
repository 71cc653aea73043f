//! From samples to a model: its columns, its tables, the samples that it stores, and its nets.

use codec_core::engine::learned::disguise;
use codec_core::engine::{Odds, Plan, learned_model};
use codec_core::{Error, Model};

use crate::census::{Census, Seen, replay};
use crate::columns::Mapping;
use crate::corpus::Corpus;
use crate::design::Design;
use crate::folds::Folds;
use crate::math::spaced;
use crate::{parallel, sample, store, text, train};

/// About the most values that are learned from, which bounds time and memory.
const MAX_VALUES: u64 = 300_000;
/// The most keys that a line lists.
const MAX_KEYS: usize = 1024;

/// What to learn from. Each sample and preset is the choices of `plan`.
#[derive(Clone, Copy)]
pub(crate) struct Lesson<'a> {
    pub(crate) plan: &'a Plan,
    pub(crate) version: u8,
    pub(crate) presets: &'a [&'a [u128]],
    pub(crate) samples: &'a [&'a [u128]],
    pub(crate) max_size: usize,
}

/// The steps that `model` reports.
pub(crate) const STEPS: usize = 3;

/// The model for `lesson`. `step_done` is called `STEPS` times.
pub(crate) fn model(lesson: Lesson<'_>, step_done: &mut dyn FnMut()) -> Result<Model, Error> {
    let Lesson {
        plan,
        presets,
        max_size,
        ..
    } = lesson;
    // Nothing below sees the samples' own text or IDs, so no part of the model can hold them.
    let samples = disguise(plan, &affordable(lesson.samples, 0), presets)?;
    let samples = slices(&samples);
    let mut census = Census(vec![Seen::default(); plan.slots.len()]);
    for choices in presets.iter().chain(&samples) {
        replay(plan, choices, &mut census)?;
    }
    let mapping = Mapping::new(plan, &census.0, MAX_KEYS.min(max_size / 64));
    let listed = mapping.odds.iter().map(|odds| match odds {
        Odds::Learned {
            keys: Some(keys), ..
        } => keys.len(),
        _ => 0,
    });
    let all = [presets, &affordable(&samples, listed.sum())].concat();
    let events = |as_strangers: bool| {
        let events = all.iter().enumerate().map(|(number, choices)| {
            sample::from_choices(
                plan,
                &mapping,
                choices,
                as_strangers && number >= presets.len(),
            )
        });
        events.collect::<Result<Vec<_>, _>>()
    };
    let (known, asked) = (events(false)?, events(true)?);
    let corpus = Corpus::new(&mapping.columns, known.iter().collect());
    let design = Design::new(&corpus, max_size / 2);
    step_done();

    let model =
        |text: String| learned_model(lesson.version, plan, &mapping.odds, &mapping.cases, text);
    let letters = text::letters_line(plan, corpus.columns, max_size / 8).unwrap_or_default();
    let bare = model(design.text(None) + &letters).to_string().len();
    let nets_size = |units: usize| {
        design
            .mixers
            .iter()
            .map(|mixer| 4 * (units - 1) * (mixer.inputs() + 1))
            .sum::<usize>()
    };
    let is_roomy = bare + nets_size(16) <= max_size * 2 / 3;
    let fixed = bare + nets_size(if is_roomy { 16 } else { 4 });
    let lines: Vec<_> = corpus
        .samples
        .iter()
        .enumerate()
        .map(|(number, sample)| sample::line(sample, corpus.columns, number < presets.len()))
        .collect();
    let stored = store::choose(&corpus, &lines, presets.len(), fixed, max_size)?;
    let folds = Folds {
        plan,
        asked: &asked,
        presets: presets.len(),
        stored: stored
            .iter()
            .map(|&number| (number, &lines[number][..]))
            .collect(),
        letters: &letters,
    };
    let rows = folds.questions(&design, corpus.columns)?;
    step_done();
    let numbers: Vec<usize> = (0..rows.len()).collect();
    let nets = parallel::map(&numbers, |&net| {
        train::net(&rows[net], design.mixers[net / 2].tables, is_roomy)
    });
    step_done();
    let samples: String = stored.iter().map(|&number| &lines[number][..]).collect();
    Ok(model(design.text(Some(&nets)) + &samples + &letters))
}

/// As many of `samples` as can be learned from, if each has `extra` values besides its choices.
fn affordable<'a>(samples: &[&'a [u128]], extra: usize) -> Vec<&'a [u128]> {
    let values: u64 = samples
        .iter()
        .map(|choices| (choices.len() + extra) as u64)
        .sum();
    let count = (samples.len() as u64 * MAX_VALUES / values.max(1)).clamp(8, 20_000);
    spaced(samples, count as usize).copied().collect()
}

pub(crate) fn slices(choices: &[Vec<u128>]) -> Vec<&[u128]> {
    choices.iter().map(Vec::as_slice).collect()
}
