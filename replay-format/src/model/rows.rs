//! Codes a row: whether it differs from the one before, and if so each column in turn.

use super::axis::Axis;
use super::coder::Coder;
use super::column::{Column, Neighbour};
use super::hazard::CERTAIN;
use super::math::{ONE, Prior, bucket, hash, log};
use super::mixer::{Decision, Kind, Mixer};
use super::moves::Ballots;
use super::range::Range;
use super::runs::{LONG_RUN, Look, Runs, hints};
use super::tick::Tick;

/// The axes share a memory of this many moves, and none takes more than the second number.
const SHARED_MOVES: usize = 1 << 14;
const MAX_MOVES: usize = 512;
/// Input that is polled once in 2, 3, 4, 6 or 12 ticks changes at fixed phases of this.
const POLLING_CYCLE: u64 = 12;
/// Each stretch of this many ticks learns how busy it is.
const STRETCH: u64 = 128;

/// The latest row, and what has been learned about how rows follow each other.
pub(super) struct RowHistory {
    row: Vec<u64>,
    columns: Vec<Column>,
    /// For each column, `None` if it is a button.
    axes: Vec<Option<Axis>>,
    ballots: Ballots,
    runs: Runs,
    /// For each column, the chance that a later one changes.
    later_chances: Vec<u64>,
    tick: u64,
    /// How many ticks the row has been held: 1 just after a change.
    run: u64,
    look: Look,
    /// A hash of the buttons alone.
    buttons: u64,
    /// Of the buttons that are down, the one that was pressed last.
    held: Option<usize>,
}

impl RowHistory {
    pub(super) fn new(ranges: &[Range]) -> Self {
        let varying: Vec<_> = ranges
            .iter()
            .enumerate()
            .filter(|(_, r)| r.last > 0)
            .collect();
        let is_axis = |index: &usize| varying[*index].1.is_axis();
        let count = varying.len();
        let moves = MAX_MOVES.min(SHARED_MOVES / (0..count).filter(is_axis).count().max(1));
        let column = |index: usize| {
            let (place, &range) = varying[index];
            let next_axis = is_axis(&index).then(|| (index + 1..count).find(is_axis));
            Column::new(index, place, range, next_axis.flatten())
        };
        Self {
            row: ranges.iter().map(|range| range.zero).collect(),
            columns: (0..count).map(column).collect(),
            axes: (0..count)
                .map(|i| is_axis(&i).then(|| Axis::new(moves.max(1))))
                .collect(),
            ballots: Ballots::default(),
            runs: Runs::new(count),
            later_chances: vec![0; count],
            tick: 0,
            run: 1,
            look: Look::default(),
            buttons: 0,
            held: None,
        }
    }

    pub(super) fn latest(&self) -> &[u64] {
        &self.row
    }

    /// Codes one tick. Only the encoder has a `wanted` row.
    pub(super) fn code(
        &mut self,
        coder: &mut impl Coder,
        mixer: &mut Mixer,
        wanted: Option<&[u64]>,
    ) {
        if self.columns.is_empty() {
            return;
        }
        let changes = wanted.is_some_and(|wanted| wanted != self.row);
        let changes = if self.run < LONG_RUN {
            self.code_end_of_run(coder, mixer, changes)
        } else {
            // Nobody is playing: the longer the wait, the longer it is likely to go on.
            coder.code(changes, (ONE / self.run).max(1) as u32)
        };
        if changes {
            self.code_changes(coder, mixer, wanted);
        } else {
            if self.run < LONG_RUN {
                self.columns
                    .iter_mut()
                    .for_each(|column| column.hazard.hold());
            }
            self.run += 1;
        }
        self.tick += 1;
    }

    /// Fills `later_chances`, and returns the chance that any column changes.
    fn combine_hazards(&mut self) -> u64 {
        let mut chance = 0;
        for (column, later) in self.columns.iter().zip(&mut self.later_chances).rev() {
            *later = chance;
            chance += (CERTAIN - chance) * column.hazard.chance / CERTAIN;
        }
        chance
    }

    fn code_end_of_run(&mut self, coder: &mut impl Coder, mixer: &mut Mixer, ends: bool) -> bool {
        let chance = self.combine_hazards();
        let prior = Prior::new(log(chance) - log(CERTAIN - chance));
        let hints = hints(prior, self.runs.vote_on_end(self.run));
        let held = |index: usize| hash(index as u64, [bucket(self.columns[index].hazard.age, 2)]);
        let decision = Decision {
            kind: Kind::Tick,
            column: 0,
            situation: bucket(self.run, 0) as usize,
            prior,
            hints,
            contexts: [
                hash(self.look.row, [bucket(self.run, 0)]),
                self.held.map_or(0, held),
                self.look.signs,
                self.tick % POLLING_CYCLE,
                self.tick / STRETCH,
            ],
        };
        mixer.code(coder, ends, decision)
    }

    fn code_changes(&mut self, coder: &mut impl Coder, mixer: &mut Mixer, wanted: Option<&[u64]>) {
        self.run = self.run.min(LONG_RUN);
        self.combine_hazards();
        self.runs.end(self.run);
        let mut tick = Tick::after(self.look, self.buttons);
        for index in 0..self.columns.len() {
            let next_axis = self.columns[index]
                .next_axis
                .map(|next| &self.columns[next]);
            tick.right = next_axis.map(Neighbour::of).unwrap_or_default();
            let column = &mut self.columns[index];
            let (place, range, from) = (column.place, column.range, column.motion.value);
            let wanted = wanted.map_or(0, |row| range.offset(row[place]));

            let (later_chance, votes) =
                (self.later_chances[index], self.runs.vote_on_column(index));
            let changes =
                tick.code_change(coder, mixer, column, later_chance, votes, wanted != from);
            self.runs.settle_column(index, votes, changes);
            if changes {
                let to = match &mut self.axes[index] {
                    Some(axis) => axis.code(coder, mixer, &mut self.ballots, column, &tick, wanted),
                    None => range.offset(1 - self.row[place]),
                };
                column.change(to);
                self.row[place] = (to + i128::from(range.zero)) as u64;
            } else {
                column.hazard.hold();
            }
            tick.pass(column, from);
        }
        self.start_run(tick.changed_columns);
    }

    /// Describes the new row, which the hash of its `changes` led to.
    fn start_run(&mut self, changes: u64) {
        let mut look = Look {
            row: 0,
            signs: 0,
            changes,
        };
        let mut youngest = u64::MAX;
        (self.buttons, self.held) = (0, None);
        for (index, column) in self.columns.iter().enumerate() {
            let value = column.motion.value;
            look.row = hash(look.row, [value as u64]);
            look.signs = hash(look.signs, [value.signum() as u64]);
            if !column.range.is_axis() {
                self.buttons = hash(self.buttons, [value as u64]);
                if value != 0 && column.hazard.age < youngest {
                    (youngest, self.held) = (column.hazard.age, Some(index));
                }
            }
        }
        self.runs.start(self.look, self.run, look);
        self.look = look;
        self.run = 1;
    }
}
