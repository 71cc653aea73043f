//! What a learned model knows about one code while it is written or read.

use alloc::vec;
use alloc::vec::Vec;

use super::formula::{History, Stack};
use super::likeness::Likeness;
use super::questions::{Judge, Record, Search};
use super::table::{Histogram, Lookup, Recent, Spot, UNIT, mode};
use super::tally::Tally;
use super::{Learned, MAX_TABLES};
use crate::engine::plan::Halt;

/// The state of a learned model part of the way through one value.
pub struct Reading<'a> {
    model: &'a Learned,
    history: History,
    /// For each column that has been reached, one for each of its tables.
    recent: Vec<Vec<Recent>>,
    likenesses: Vec<Likeness>,
    records: Vec<Record>,
    stack: Stack,
    /// For each table of the column at hand, room for the offsets and sums of its histogram.
    rooms: Vec<(Vec<i32>, Vec<u32>)>,
    inputs: Vec<i16>,
}

impl<'a> Reading<'a> {
    /// The state before the first value.
    pub fn new(model: &'a Learned) -> Self {
        let likeness = |&memory| Likeness::new(model.samples, memory);
        Self {
            model,
            history: History::new(model.columns.len()),
            recent: vec![Vec::new(); model.columns.len()],
            likenesses: model.likenesses.iter().map(likeness).collect(),
            records: vec![Record::default(); model.mixers.len()],
            stack: Stack::default(),
            rooms: vec![Default::default(); MAX_TABLES],
            inputs: Vec::new(),
        }
    }

    /// Finds the next value of column `number`, from 0 to `last`, by putting questions to `judge`.
    pub fn ask(
        &mut self,
        number: usize,
        last: i32,
        known: i32,
        judge: &mut Judge<'_>,
    ) -> Result<i32, Halt> {
        if last == 0 {
            self.history.push(number, 0);
            return Ok(0);
        }
        let column = &self.model.columns[number];
        let recent = &mut self.recent[number];
        recent.resize(column.tables.len(), Recent::default());

        let mut tallies = Vec::with_capacity(column.tables.len());
        // Where each table looked, and what the last `Counts` found there.
        let mut looks = Vec::with_capacity(column.tables.len());
        let (mut spot, mut counted) = (Spot::default(), (Histogram::EMPTY, &[][..]));
        for ((table, recent), (offsets, sums)) in
            column.tables.iter().zip(&*recent).zip(&mut self.rooms)
        {
            let histogram = match &table.source {
                Lookup::Counts(formula, counts) => {
                    spot = Spot::of(formula, &self.history, &mut self.stack);
                    counted = counts.find(spot.context);
                    counted.0
                }
                Lookup::Recent { formula, .. } => {
                    spot = Spot::of(formula, &self.history, &mut self.stack);
                    recent.find(spot.context, offsets, sums);
                    Histogram {
                        offsets,
                        sums,
                        mode: mode(sums),
                    }
                }
                Lookup::Votes { likeness, .. } => {
                    self.likenesses[*likeness].vote(counted.0.sums, counted.1, sums);
                    Histogram {
                        offsets: counted.0.offsets,
                        sums,
                        mode: mode(sums),
                    }
                }
            };
            tallies.push(Tally::new(spot.base, histogram, last));
            looks.push((spot, counted.0.sums, counted.1));
        }

        let mixer = &self.model.mixers[column.mixer];
        let search = Search {
            column,
            nets: &mixer.nets,
            tallies: &mut tallies,
            record: &mut self.records[column.mixer],
            inputs: &mut self.inputs,
            judge: &mut |question| judge(question),
        };
        let gauges = column.gauges.run(&self.history, &mut self.stack);
        let value = search.run(gauges, mixer.guesses, last, known)?;

        let tables = column.tables.iter().zip(recent).zip(tallies).zip(looks);
        for (((table, recent), tally), (spot, sums, owners)) in tables {
            match table.source {
                Lookup::Counts(..) => {}
                Lookup::Recent { keep, .. } => recent.add(spot, value, keep),
                Lookup::Votes {
                    likeness,
                    gain,
                    reach,
                } => {
                    let near = tally.between(value - reach, value + reach);
                    let entries_before = |offset: usize| ((sums[offset] - sums[0]) / UNIT) as usize;
                    let agreeing = &owners[entries_before(near.start)..entries_before(near.end)];
                    self.likenesses[likeness].reward(agreeing, owners.len(), gain);
                }
            }
        }
        self.history.push(number, value);
        Ok(value)
    }
}
