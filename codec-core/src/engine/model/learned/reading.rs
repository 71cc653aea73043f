//! What a learned model knows about one code while it is written or read.

use alloc::vec;
use alloc::vec::Vec;

use super::formula::History;
use super::likeness::Likeness;
use super::program::Spot;
use super::questions::{Judge, Record, Search};
use super::table::{Histogram, Lookup, Recent, UNIT, mode};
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
    /// For each column that has been reached, the registers of its program.
    registers: Vec<Vec<i32>>,
    /// For each table of the column at hand, room for the offsets and sums of its histogram.
    rooms: Vec<(Vec<i32>, Vec<u32>)>,
    looks: Vec<Look<'a>>,
    inputs: Vec<i16>,
}

/// Where a table looked, and what the nearest `Counts` up to that table found.
#[derive(Clone, Copy)]
struct Look<'a> {
    spot: Spot,
    counted: Histogram<'a>,
    owners: &'a [u16],
}

impl Look<'_> {
    const NOWHERE: Self = Self {
        spot: Spot {
            base: 0,
            context: 0,
        },
        counted: Histogram::EMPTY,
        owners: &[],
    };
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
            registers: vec![Vec::new(); model.columns.len()],
            rooms: vec![Default::default(); MAX_TABLES],
            looks: Vec::new(),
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
        let (recent, registers) = (&mut self.recent[number], &mut self.registers[number]);
        if registers.is_empty() {
            recent.resize(column.tables.len(), Recent::default());
            registers.clone_from(&column.program.registers);
        }
        column.program.run(&self.history, registers);

        // All tables are looked up before any is weighed, so that their waits for memory overlap.
        let (looks, mut formula, mut look) = (&mut self.looks, 0, Look::NOWHERE);
        looks.clear();
        for table in &column.tables {
            if table.source.formula().is_some() {
                formula += 1;
                look.spot = column.program.spot(formula, registers);
            }
            if let Lookup::Counts(_, counts) = &table.source {
                (look.counted, look.owners) = counts.find(look.spot.context);
            }
            looks.push(look);
        }

        let mut tallies = Vec::with_capacity(column.tables.len());
        let tables = column.tables.iter().zip(&*recent).zip(&*looks);
        for (((table, recent), look), (offsets, sums)) in tables.zip(&mut self.rooms) {
            let histogram = match &table.source {
                Lookup::Counts(..) => look.counted,
                Lookup::Recent { .. } => {
                    recent.find(look.spot.context, offsets, sums);
                    Histogram {
                        offsets,
                        sums,
                        mode: mode(sums),
                    }
                }
                Lookup::Votes { likeness, .. } => {
                    self.likenesses[*likeness].vote(look.counted.sums, look.owners, sums);
                    Histogram {
                        offsets: look.counted.offsets,
                        sums,
                        mode: mode(sums),
                    }
                }
            };
            tallies.push(Tally::new(look.spot.base, histogram, last));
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
        let gauges = column.program.results(0, registers);
        let value = search.run(gauges, mixer.guesses, last, known)?;

        let tables = column.tables.iter().zip(recent).zip(&tallies).zip(looks);
        for (((table, recent), tally), look) in tables {
            match table.source {
                Lookup::Counts(..) => {}
                Lookup::Recent { keep, .. } => recent.add(look.spot, value, keep),
                Lookup::Votes {
                    likeness,
                    gain,
                    reach,
                } => {
                    let (sums, owners) = (look.counted.sums, look.owners);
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
