//! Finding a value by questions, and writing their answers.

use std::collections::BTreeMap;

use super::arithmetic::{base_and_context, chance_of_yes, log, ratio, results, signed_log};
use super::section::{Entry, Section, Table};
use crate::codes::reference::Interval;

const NEW_BLOCK: (i64, i64) = (0, 1 << 32);

#[derive(Clone, Default)]
struct Record {
    wrong: i64,
    right: i64,
    hits: [i64; 32],
}

/// What one table shows for the value at hand.
struct Look {
    /// The candidate and the sample of each entry.
    entries: Vec<(i64, usize)>,
    masses: BTreeMap<i64, i64>,
}

impl Look {
    fn mass(&self, counts: impl Fn(i64) -> bool) -> i64 {
        self.masses
            .iter()
            .filter(|(candidate, _)| counts(**candidate))
            .map(|(_, mass)| mass)
            .sum()
    }

    fn favourite(&self) -> Option<i64> {
        lowest_of_the_most(&self.masses)
    }
}

fn lowest_of_the_most(amounts: &BTreeMap<i64, i64>) -> Option<i64> {
    let most = amounts.values().max()?;
    amounts.keys().copied().find(|key| amounts[key] == *most)
}

#[derive(Clone, Copy)]
enum Question {
    Is(i64),
    AtMost(i64),
}

/// The numbers that no answer has ruled out.
struct Open {
    low: i64,
    high: i64,
    wrong: Vec<i64>,
}

impl Open {
    fn has(&self, number: i64) -> bool {
        (self.low..=self.high).contains(&number) && !self.wrong.contains(&number)
    }

    fn count(&self, low: i64, high: i64) -> i64 {
        high - low + 1
            - self
                .wrong
                .iter()
                .filter(|it| (low..=high).contains(it))
                .count() as i64
    }
}

impl Question {
    fn answer(self, number: i64) -> bool {
        match self {
            Self::Is(guess) => number == guess,
            Self::AtMost(middle) => number <= middle,
        }
    }

    /// How many open numbers would get a yes, and how many a no.
    fn sides(self, open: &Open) -> [i64; 2] {
        let yes = match self {
            Self::Is(_) => 1,
            Self::AtMost(middle) => open.count(open.low, middle),
        };
        [yes, open.count(open.low, open.high) - yes]
    }

    /// The first four inputs of a table.
    fn inputs(self, look: &Look, open: &Open) -> [i64; 4] {
        let Some(favourite) = look.favourite() else {
            return [0; 4];
        };
        let yes = look.mass(|it| open.has(it) && self.answer(it));
        let no = look.mass(|it| open.has(it) && !self.answer(it));
        let (third, fourth) = match self {
            Self::Is(g) => (
                ratio(look.mass(|it| it < g), look.mass(|it| it > g)).abs(),
                signed_log(favourite - g).abs(),
            ),
            Self::AtMost(middle) => (
                ratio(look.mass(|it| it <= middle), look.mass(|it| it > middle)),
                signed_log(favourite - middle),
            ),
        };
        [ratio(yes, no), ratio(yes + no, 0), third, fourth]
    }
}

pub struct Writer<'a> {
    pub interval: Interval,
    /// The column and the value of everything so far.
    pub written: Vec<(usize, i64)>,
    section: &'a Section,
    history: Vec<Vec<i64>>,
    /// Everything that was entered in a `@recent` table, by its column and its number.
    entered: BTreeMap<(usize, usize), Vec<Entry>>,
    /// For each likeness, the weight of each sample.
    weights: Vec<Vec<i64>>,
    records: Vec<Record>,
    /// Its low and its width.
    block: (i64, i64),
}

impl<'a> Writer<'a> {
    pub fn new(section: &'a Section, interval: Interval) -> Self {
        let samples = section.samples;
        let weights = Vec::from_iter((0..samples).map(|_| (1 << 24) / samples as i64));
        Self {
            interval,
            written: Vec::new(),
            section,
            history: vec![Vec::new(); section.columns.len()],
            entered: BTreeMap::new(),
            weights: vec![weights; section.memories.len()],
            records: vec![Record::default(); section.mixers.len()],
            block: NEW_BLOCK,
        }
    }

    pub fn close(&mut self) {
        if self.block != NEW_BLOCK {
            self.interval
                .part(self.block.0 as u64, self.block.1 as u32, 1u64 << 32);
        }
        self.block = NEW_BLOCK;
    }

    pub fn value(&mut self, column: usize, last: i64, value: i64) {
        if last > 0 {
            let looks = self.look(column);
            let first_guess = self.find(column, &looks, last, value);
            self.update(column, &looks, first_guess, value);
        }
        self.history[column].push(value);
        self.written.push((column, value));
    }

    fn look(&self, column: usize) -> Vec<Look> {
        let mut looks: Vec<Look> = Vec::new();
        for (number, (_, table)) in self.section.columns[column].tables.iter().enumerate() {
            looks.push(match table {
                Table::Counts { formula, entries } => self.count(formula, entries),
                Table::Recent { formula, keep } => {
                    let entered = self.entered.get(&(column, number)).map_or(&[][..], |it| it);
                    self.count(formula, &entered[entered.len().saturating_sub(*keep)..])
                }
                Table::Votes { likeness, .. } => {
                    let (before, weights) = (&looks[number - 1], &self.weights[*likeness]);
                    let t = |c: i64| {
                        let up_to = before.entries.iter().filter(|entry| entry.0 <= c);
                        (up_to.map(|entry| weights[entry.1]).sum::<i64>() >> 11).min(1 << 30)
                    };
                    Look {
                        entries: before.entries.clone(),
                        masses: before
                            .masses
                            .keys()
                            .map(|&c| (c, t(c) - t(c - 1)))
                            .collect(),
                    }
                }
            });
        }
        looks
    }

    fn count(&self, formula: &[String], all: &[Entry]) -> Look {
        let (base, context) = base_and_context(formula, &self.history);
        let (mut entries, mut masses) = (Vec::new(), BTreeMap::new());
        for entry in all.iter().filter(|entry| entry.context == context) {
            entries.push((entry.offset + base, entry.sample));
            *masses.entry(entry.offset + base).or_default() += 16;
        }
        Look { entries, masses }
    }

    /// Returns the guess of round 0, if there was one.
    fn find(&mut self, number: usize, looks: &[Look], last: i64, value: i64) -> Option<i64> {
        let column = &self.section.columns[number];
        let mixer = &self.section.mixers[column.mixer];
        let record = self.records[column.mixer].clone();
        let gauges = results(&column.gauges, &self.history);
        let chance = |net, question: Question, open: &Open, fifth| {
            let [yes, no] = question.sides(open);
            let mut inputs = vec![256, log(record.wrong + 1), log(record.right + 1)];
            inputs.extend([log(yes), log(no), fifth]);
            inputs.extend(gauges.iter().map(|&gauge| signed_log(gauge)));
            for (look, hits) in looks.iter().zip(record.hits) {
                inputs.extend(question.inputs(look, open));
                inputs.push(hits);
            }
            chance_of_yes(net, &inputs)
        };

        let mut open = Open {
            low: 0,
            high: last,
            wrong: Vec::new(),
        };
        for round in 0..mixer.guesses.min(last) {
            let mut backing = BTreeMap::new();
            for (look, (say, _)) in looks.iter().zip(&column.tables) {
                if let Some(favourite) = look.favourite().filter(|&it| open.has(it)) {
                    let confidence = 256 * look.masses[&favourite] / (look.mass(|_| true) + 16);
                    *backing.entry(favourite).or_default() += say * confidence;
                }
            }
            let Some(guess) = lowest_of_the_most(&backing) else {
                break;
            };
            self.answer(
                chance(&mixer.guessing, Question::Is(guess), &open, 256 * round),
                guess == value,
            );
            if guess == value {
                return open.wrong.first().copied().or(Some(guess));
            }
            open.wrong.push(guess);
        }
        while open.low < open.high {
            let middle = (open.low + open.high) / 2;
            let question = Question::AtMost(middle);
            if !question.sides(&open).contains(&0) {
                self.answer(
                    chance(&mixer.halving, question, &open, log(last + 1)),
                    value <= middle,
                );
            }
            if value <= middle {
                open.high = middle;
            } else {
                open.low = middle + 1;
            }
        }
        open.wrong.first().copied()
    }

    fn answer(&mut self, chance: i64, is_yes: bool) {
        let (low, width) = self.block;
        let split = (width * chance) >> 16;
        self.block = if is_yes {
            (low, split)
        } else {
            (low + split, width - split)
        };
        if self.block.1 < 1 << 16 {
            self.close();
        }
    }

    fn update(&mut self, number: usize, looks: &[Look], first_guess: Option<i64>, value: i64) {
        let column = &self.section.columns[number];
        let record = &mut self.records[column.mixer];
        record.right += i64::from(first_guess == Some(value));
        record.wrong += i64::from(first_guess.is_some_and(|guess| guess != value));
        for (look, hits) in looks.iter().zip(&mut record.hits) {
            if let Some(favourite) = look.favourite() {
                let t = if favourite == value { 256 } else { -256 };
                *hits += (t - *hits) >> 2;
            }
        }
        for (at, (_, table)) in column.tables.iter().enumerate() {
            match table {
                Table::Counts { .. } => {}
                Table::Recent { formula, .. } => {
                    let (base, context) = base_and_context(formula, &self.history);
                    let entry = Entry {
                        context,
                        offset: value - base,
                        sample: 0,
                    };
                    self.entered.entry((number, at)).or_default().push(entry);
                }
                Table::Votes {
                    likeness,
                    gain,
                    reach,
                } => {
                    let entries = &looks[at].entries;
                    let agreeing = entries
                        .iter()
                        .filter(|entry| (entry.0 - value).abs() <= *reach);
                    let agreeing = Vec::from_iter(agreeing.map(|entry| entry.1));
                    self.reward(*likeness, &agreeing, entries.len() as i64, *gain);
                }
            }
        }
    }

    fn reward(&mut self, likeness: usize, agreeing: &[usize], m: i64, gain: i64) {
        let (weights, k) = (&mut self.weights[likeness], agreeing.len() as i64);
        if gain == 0 || k == 0 || k == m {
            return;
        }
        let boost = (gain * m / k).min(65535);
        for &sample in agreeing {
            let w = weights[sample];
            weights[sample] = (w + ((w * boost) >> 4)).min(1 << 36);
        }
        let bits = format!("{:b}", weights.iter().sum::<i64>()).len();
        let (excess, start) = (bits.saturating_sub(24), (1 << 24) / weights.len() as i64);
        for w in weights {
            *w = (*w >> excess) + (start >> self.section.memories[likeness]) + 1;
        }
    }
}
