//! Making the samples look new to the model, so that the nets learn how far to trust each table.

use codec_core::Error;
use codec_core::engine::Plan;
use codec_core::engine::learned::Random;

use crate::columns::Column;
use crate::design::Design;
use crate::rows;
use crate::sample::{List, Sample};
use crate::train::Questions;
use crate::{edits, parallel, text, unlearnable};

/// With fewer samples than this, the samples also serve as presets.
const FEW_SAMPLES: usize = 32;
/// About how many values the made-up edits of presets have, while there are few samples.
const EDITED_VALUES: usize = 60_000;

pub(crate) struct Folds<'a> {
    pub(crate) plan: &'a Plan,
    /// The presets, which every fold knows, and then the samples.
    pub(crate) asked: &'a [Sample],
    /// The lists in each of those, by its number.
    pub(crate) lists: &'a (dyn Fn(usize) -> Vec<List> + Sync),
    pub(crate) presets: usize,
    /// The `@sample` lines of the model, each with its number in `asked`.
    pub(crate) stored: Vec<(usize, &'a str)>,
    pub(crate) letters: &'a str,
}

impl Folds<'_> {
    /// The questions for each net, and the number of codes that ask them.
    pub(crate) fn questions(
        &self,
        design: &Design,
        columns: &[Column],
    ) -> Result<(Vec<Questions>, usize), Error> {
        let values = self.asked.iter().map(Vec::len).sum::<usize>().max(1);
        // Each fold builds all tables again, so small sets can afford to leave out less.
        let count = (1_000_000 / values)
            .clamp(8, 64)
            .min(self.asked.len() - self.presets);
        let edited = self.edited(columns, values);
        let folds: Vec<Option<usize>> = (0..count)
            .map(Some)
            .chain(edited.first().map(|_| None))
            .collect();
        let collected = parallel::map(&folds, |&fold| {
            let is_left_out =
                |number: usize| number >= self.presets && Some(number % count) == fold;
            let kept = self
                .stored
                .iter()
                .filter(|&&(number, _)| !is_left_out(number));
            let lines: Vec<&str> = kept
                .map(|&(_, line)| line)
                .chain(self.letters.lines())
                .collect();
            let left_out = (0..self.asked.len()).filter(|&number| is_left_out(number));
            match fold {
                Some(_) => {
                    rows::collect(design, &lines, left_out.map(|number| &self.asked[number]))
                }
                None => rows::collect(design, &lines, edited.iter()),
            }
        });
        let mut nets = rows::none(design);
        for rows in collected {
            let rows = rows.map_err(unlearnable)?;
            (nets.iter_mut().zip(rows)).for_each(|(all, rows)| all.append(rows));
        }
        Ok((nets, self.asked.len() - self.presets + edited.len()))
    }

    /// Made-up edits of the presets. All of `asked` have so many `values`.
    fn edited(&self, columns: &[Column], values: usize) -> Vec<Sample> {
        let samples = self.asked.len() - self.presets;
        let count = (EDITED_VALUES * self.asked.len() / values).clamp(16, 2000);
        // Once there are many real samples, made-up ones only keep the presets' codes short.
        let (starts, count) = match samples {
            ..FEW_SAMPLES => (self.asked, count),
            _ => (&self.asked[..self.presets], count.min(samples / 4)),
        };
        let (mut random, mut letters) = (Random::default(), Random::default());
        let starts = starts.iter().enumerate().cycle().take(count);
        let edit = |(number, start)| {
            let mut edited = edits::edit(start, &(self.lists)(number), columns, &mut random);
            // Some players keep a preset's text. Made-up text never comes twice, or nets would learn it.
            if number >= self.presets || letters.below(2) == 0 {
                text::retype(&mut edited, self.plan, columns, &mut letters);
            }
            edited
        };
        starts.map(edit).collect()
    }
}
