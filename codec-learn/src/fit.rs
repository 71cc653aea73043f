//! From samples to a model: its columns, its tables, the samples that it stores, and its nets.

use codec_core::engine::learned::{Learned, disguise};
use codec_core::engine::{Odds, Plan, learned_model};
use codec_core::{Error, Model};

use crate::census::{Census, Seen, replay};
use crate::columns::Mapping;
use crate::corpus::Corpus;
use crate::design::Design;
use crate::drawings::Drawings;
use crate::folds::Folds;
use crate::math::spaced;
use crate::prune::prune;
use crate::{budget, parallel, sample, store, text, train, unlearnable};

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
/// If the model does not cover the type's largest value, it comes with how many numbers it does.
pub(crate) fn model(
    lesson: Lesson<'_>,
    step_done: &mut dyn FnMut(),
) -> Result<(Model, Option<usize>), Error> {
    let Lesson {
        plan,
        presets,
        max_size,
        ..
    } = lesson;
    // Nothing below sees the samples' own text or IDs, so no part of the model can hold them.
    let samples = affordable(lesson.samples, 0);
    let drawings = Drawings::find(plan, &[presets, &samples].concat())?;
    let samples = disguise(plan, &samples, presets, &|slot, text| {
        drawings.is_row(slot, text)
    })?;
    let samples = slices(&samples);
    let mut census = Census(vec![Seen::default(); plan.slots.len()]);
    for choices in presets.iter().chain(&samples) {
        replay(plan, choices, &mut census)?;
    }
    let mapping = Mapping::new(plan, &census.0, &drawings, MAX_KEYS.min(max_size / 64));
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
    let corpus = Corpus::new(plan, &mapping.columns, known.iter().collect());
    let design = Design::new(&corpus, !presets.is_empty(), max_size / 2);
    step_done();

    let model =
        |text: String| learned_model(lesson.version, plan, &mapping.odds, &mapping.cases, text);
    let letters = text::letters_line(plan, corpus.columns, max_size / 8).unwrap_or_default();
    let bare = model(design.text(None) + &letters).to_string().len() + "@budget 16777215\n".len();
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
        lists: &|number| sample::lists(plan, &mapping, all[number]),
        presets: presets.len(),
        stored: stored
            .iter()
            .map(|&number| (number, &lines[number][..]))
            .collect(),
        letters: &letters,
    };
    let collect = |design: &Design| folds.questions(design, corpus.columns);
    let (design, rows) = prune(design, stored.len(), &collect)?;
    step_done();
    let numbers: Vec<usize> = (0..rows.len()).collect();
    let nets = parallel::map(&numbers, |&net| {
        train::net(&rows[net], design.mixers[net / 2].tables, is_roomy)
    });
    step_done();
    let samples: String = stored.iter().map(|&number| &lines[number][..]).collect();
    let text = design.text(Some(&nets)) + &samples + &letters;
    let loaded = Learned::parse(&Vec::from_iter((1..).zip(text.lines()))).map_err(unlearnable)?;
    let needed = budget::needed(plan, &mapping.odds, &plan.steps);
    let budget = needed.min(loaded.highest_budget());
    let covered = (budget < needed).then_some(budget);
    Ok((model(format!("@budget {budget}\n{text}")), covered))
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
