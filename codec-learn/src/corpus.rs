//! The samples, with what they show about each column.

use codec_core::engine::learned::{Formula, History, Random, Stack};
use codec_core::engine::{Meaning, Plan};

use crate::blend::Targets;
use crate::columns::Column;
use crate::math::{log2, spaced};
use crate::sample::{Event, Sample};

pub(crate) struct Corpus<'a> {
    plan: &'a Plan,
    pub(crate) columns: &'a [Column],
    pub(crate) samples: Vec<&'a Sample>,
    /// One for each column.
    pub(crate) facts: Vec<Facts>,
}

#[derive(Clone, Default)]
pub(crate) struct Facts {
    /// How many of its values take questions, in all samples together.
    pub(crate) asked: usize,
    /// How many values it has in all samples together.
    pub(crate) values: usize,
    /// What those would take if each cost as much as it is rare.
    pub(crate) bits: f64,
    /// The highest value that it can hold.
    pub(crate) last: i32,
    /// The most values that one sample has in it.
    pub(crate) places: usize,
    /// Whether nearly all samples that reach it have that many, so that a place has one meaning.
    pub(crate) is_regular: bool,
}

impl<'a> Corpus<'a> {
    pub(crate) fn new(plan: &'a Plan, columns: &'a [Column], samples: Vec<&'a Sample>) -> Self {
        let mut facts = vec![Facts::default(); columns.len()];
        let mut lengths = vec![Vec::new(); columns.len()];
        let mut values = vec![Vec::new(); columns.len()];
        for sample in &samples {
            let mut counts = vec![0; columns.len()];
            for event in *sample {
                let facts = &mut facts[event.column];
                counts[event.column] += 1;
                values[event.column].push(event.value);
                facts.asked += usize::from(event.last > 0);
                facts.last = facts.last.max(event.last);
            }
            let reached = lengths
                .iter_mut()
                .zip(counts)
                .filter(|(_, count)| *count > 0);
            reached.for_each(|(lengths, count)| lengths.push(count));
        }
        for ((facts, lengths), mut values) in facts.iter_mut().zip(lengths).zip(values) {
            values.sort_unstable();
            let bits =
                |same: &[i32]| same.len() as f64 * log2(values.len() as f64 / same.len() as f64);
            (facts.values, facts.bits) = (values.len(), values.chunk_by(i32::eq).map(bits).sum());
            facts.places = lengths.iter().copied().max().unwrap_or(0);
            let full = lengths.iter().filter(|&&length| length == facts.places);
            facts.is_regular = 10 * full.count() >= 9 * lengths.len();
        }
        Self {
            plan,
            columns,
            samples,
            facts,
        }
    }

    /// The label of the first slot whose choices `column` holds.
    pub(crate) fn label(&self, column: usize) -> &str {
        &self.plan.slots[self.columns[column].slot].label
    }

    /// The value of `column` that stands for the number 0, or for the nearest to it.
    pub(crate) fn zero(&self, column: usize) -> i32 {
        let zero = match self.plan.slots[self.columns[column].slot].meaning {
            Meaning::Integer(_, range) => range.choice.zero,
            Meaning::Level(levels, _) => levels.choice.zero,
            _ => 0,
        };
        zero.min(self.facts[column].last as u128) as i32
    }

    /// The formula for the place of the next value of `column` in its array or list.
    pub(crate) fn place(&self, column: usize) -> String {
        let Column { anchor, period, .. } = self.columns[column];
        let counted = match anchor == column || self.facts[column].is_regular {
            true => format!("{column} count"),
            false => format!("{anchor} count 1 -"),
        };
        match period {
            Some(period) => format!("{counted} {period} %"),
            None => counted,
        }
    }

    /// About `limit` values of `column`, and for each of `formulas` its result before each value.
    pub(crate) fn observe(
        &self,
        column: usize,
        formulas: &[String],
        limit: usize,
    ) -> (Targets, Vec<Vec<i32>>) {
        let parse = |text: &String| {
            let words: Vec<_> = text.split(' ').collect();
            Formula::parse(&words).expect("the learner writes valid formulas")
        };
        let formulas: Vec<_> = formulas.iter().map(parse).collect();
        let facts = &self.facts[column];
        let mut targets = Targets {
            values: Vec::new(),
            ends: Vec::new(),
            last: facts.last,
        };
        let (mut results, mut stack) = (vec![Vec::new(); formulas.len()], Stack::default());
        let wanted = (self.samples.len() as u64 * limit as u64 / facts.asked.max(1) as u64)
            .clamp(8, 1 << 20);
        let is_target = |event: &Event| event.column == column && event.last > 0;
        let mut random = Random::default();
        for sample in spaced(&self.samples, wanted as usize) {
            let mut history = History::new(self.columns.len());
            // Of a very long list, each sample gives another stretch.
            let asked = sample.iter().filter(|event| is_target(event)).count();
            let start = random.below(asked.saturating_sub(limit / 8) + 1);
            let (stretch, mut passed) = (start..start + limit / 8, 0);
            for event in *sample {
                if is_target(event) {
                    if stretch.contains(&passed) {
                        targets.values.push(event.value);
                        for (results, formula) in results.iter_mut().zip(&formulas) {
                            results.push(formula.run(&history, &mut stack)[0]);
                        }
                    }
                    passed += 1;
                }
                history.push(event.column, event.value);
            }
            targets.ends.push(targets.values.len());
        }
        (targets, results)
    }
}
