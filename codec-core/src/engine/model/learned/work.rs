//! The most work that one code can ask of a model. A likely value takes almost no bits, so only
//! the model can bound that work, and a model may come from outside.

use alloc::format;
use alloc::string::String;

use super::table::Lookup;
use super::{Column, Learned, MAX_VALUE};

/// The most that the budget, times the work for one value, may be.
const MAX_WORK: u64 = 1 << 34;
/// The work of running a formula and weighing the questions, for a column and for each table.
const BASIC_WORK: usize = 256;

impl Learned {
    /// The highest budget that these tables allow.
    pub fn highest_budget(&self) -> usize {
        let slowest = self.columns.iter().map(|column| self.work(column)).max();
        (MAX_WORK / slowest.unwrap_or(1)).min(MAX_VALUE as u64) as usize
    }

    /// Refuses a budget that is too high for the slowest column. The tables must be indexed.
    pub(super) fn check_budget(&self) -> Result<(), String> {
        let (budget, most) = (self.budget, self.highest_budget());
        if budget > most {
            return Err(format!(
                "a budget of {budget} would let one code ask for too much work; these tables \
                 allow at most {most}"
            ));
        }
        Ok(())
    }

    /// Roughly the most steps that one value of `column` takes.
    fn work(&self, column: &Column) -> u64 {
        let mixer = &self.mixers[column.mixer];
        let units: usize = mixer.nets.iter().map(|net| net.units()).sum();
        let (mut work, mut entries) = (BASIC_WORK + units * mixer.inputs, 0);
        for table in &column.tables {
            work += BASIC_WORK;
            match &table.source {
                Lookup::Counts(_, counts) => entries = counts.most_entries() + column.skipped,
                Lookup::Recent { keep, .. } => work += keep,
                Lookup::Votes { .. } => work += entries + self.samples,
            }
        }
        work as u64
    }
}
