//! The `@` lines, with the stored samples entered in their tables.

use std::collections::BTreeMap;

use super::arithmetic::base_and_context;

pub const DIGITS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

#[derive(Default)]
pub struct Section {
    pub budget: usize,
    /// The MEMORY of each likeness.
    pub memories: Vec<i64>,
    pub mixers: Vec<Mixer>,
    pub columns: Vec<Column>,
    pub samples: usize,
}

pub struct Mixer {
    pub guesses: i64,
    pub guessing: Vec<i64>,
    pub halving: Vec<i64>,
}

pub struct Column {
    pub mixer: usize,
    pub gauges: Vec<String>,
    /// Each with its SAY.
    pub tables: Vec<(i64, Table)>,
}

pub enum Table {
    Counts {
        formula: Vec<String>,
        entries: Vec<Entry>,
    },
    Recent {
        formula: Vec<String>,
        keep: usize,
    },
    Votes {
        likeness: usize,
        gain: i64,
        reach: i64,
    },
}

pub struct Entry {
    pub context: u64,
    pub offset: i64,
    /// 0 in a `@recent` table.
    pub sample: usize,
}

fn digits(text: &str) -> Vec<i64> {
    text.chars()
        .map(|digit| DIGITS.find(digit).unwrap() as i64)
        .collect()
}

fn net(text: &str) -> Vec<i64> {
    digits(text)
        .chunks(2)
        .map(|pair| 64 * pair[0] + pair[1] - 2048)
        .collect()
}

impl Section {
    pub fn read(lines: &[&str]) -> Self {
        let mut section = Self::default();
        for line in lines {
            let words: Vec<String> = line.split_whitespace().map(String::from).collect();
            let number = |at: usize| words[at].parse::<i64>().unwrap();
            let mut add = |table| {
                section
                    .columns
                    .last_mut()
                    .unwrap()
                    .tables
                    .push((number(1), table))
            };
            match words[0].as_str() {
                "@counts" => add(Table::Counts {
                    formula: words[2..].to_vec(),
                    entries: Vec::new(),
                }),
                "@recent" => add(Table::Recent {
                    formula: words[3..].to_vec(),
                    keep: number(2) as usize,
                }),
                "@votes" => add(Table::Votes {
                    likeness: number(2) as usize,
                    gain: number(3),
                    reach: number(4),
                }),
                "@budget" => section.budget = number(1) as usize,
                "@likeness" => section.memories.push(number(1)),
                "@mixer" => section.mixers.push(Mixer {
                    guesses: number(1),
                    guessing: net(&words[3]),
                    halving: net(&words[4]),
                }),
                "@column" => section.columns.push(Column {
                    mixer: number(1) as usize,
                    gauges: words[2..].to_vec(),
                    tables: Vec::new(),
                }),
                "@sample" => section.store(&words[1]),
                word => panic!("{word} starts no line"),
            }
        }
        section
    }

    fn store(&mut self, data: &str) {
        let mut history = vec![Vec::new(); self.columns.len()];
        for (column, value) in sample_values(data) {
            for (_, table) in &mut self.columns[column].tables {
                if let Table::Counts { formula, entries } = table {
                    let (base, context) = base_and_context(formula, &history);
                    entries.push(Entry {
                        context,
                        offset: value - base,
                        sample: self.samples,
                    });
                }
            }
            history[column].push(value);
        }
        self.samples += 1;
    }
}

fn sample_values(data: &str) -> Vec<(usize, i64)> {
    let digits = digits(data);
    let mut numbers = (digits.split_inclusive(|&digit| digit < 32)).map(|digits| {
        digits
            .iter()
            .fold(0, |number, digit| 32 * number + digit % 32)
    });
    let mut followers = BTreeMap::new();
    let (mut values, mut column) = (Vec::new(), 0);
    while let Some(number) = numbers.next() {
        let run = match number {
            0 => {
                column = numbers.next().unwrap() as usize;
                if let Some(&(before, _)) = values.last() {
                    followers.insert(before, column);
                }
                continue;
            }
            1 => vec![0; numbers.next().unwrap() as usize],
            _ => vec![number - 2],
        };
        for value in run {
            values.push((column, value));
            column = followers.get(&column).copied().unwrap_or(column + 1);
        }
    }
    values
}
