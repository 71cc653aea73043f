//! The samples, with what they show about each column.

use codec_core::engine::learned::{Formula, History, Random, Stack};

use crate::blend::Targets;
use crate::columns::Column;
use crate::math::spaced;
use crate::sample::{Event, Sample};

pub(crate) struct Corpus<'a> {
    pub(crate) columns: &'a [Column],
    pub(crate) samples: Vec<&'a Sample>,
    /// One for each column.
    pub(crate) facts: Vec<Facts>,
}

#[derive(Clone, Default)]
pub(crate) struct Facts {
    /// How many of its values take questions, in all samples together.
    pub(crate) asked: usize,
    /// The highest value that it can hold.
    pub(crate) last: i32,
    /// The most values that one sample has in it.
    pub(crate) places: usize,
    /// Whether nearly all samples that reach it have that many, so that a place has one meaning.
    pub(crate) is_regular: bool,
}

impl<'a> Corpus<'a> {
    pub(crate) fn new(columns: &'a [Column], samples: Vec<&'a Sample>) -> Self {
        let mut facts = vec![Facts::default(); columns.len()];
        let mut lengths = vec![Vec::new(); columns.len()];
        for sample in &samples {
            let mut counts = vec![0; columns.len()];
            for event in *sample {
                let facts = &mut facts[event.column];
                counts[event.column] += 1;
                facts.asked += usize::from(event.last > 0);
                facts.last = facts.last.max(event.last);
            }
            let reached = lengths
                .iter_mut()
                .zip(counts)
                .filter(|(_, count)| *count > 0);
            reached.for_each(|(lengths, count)| lengths.push(count));
        }
        for (facts, lengths) in facts.iter_mut().zip(lengths) {
            facts.places = lengths.iter().copied().max().unwrap_or(0);
            let full = lengths.iter().filter(|&&length| length == facts.places);
            facts.is_regular = 10 * full.count() >= 9 * lengths.len();
        }
        Self {
            columns,
            samples,
            facts,
        }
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
