//! The lines of a learned section that start with `@`.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use alloc::{format, vec};

use super::formula::{Formula, History};
use super::net::Net;
use super::program::Program;
use super::questions::COMMON_INPUTS;
use super::table::{Counts, Lookup, Table};
use super::tally::{MAX_GUESSES, TABLE_INPUTS};
use super::{Column, Learned, MAX_SAMPLES, MAX_TABLES, MAX_VALUE, Mixer};
use crate::engine::model::line::{is_learned_line, number, require};

/// The digits of nets and samples, from 0 to 63.
pub const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
/// In a sample, this number is followed by the column of the next value.
pub const JUMP: u32 = 0;
/// In a sample, this number is followed by a count of zeros. Any higher one is a value plus 2.
pub const ZEROS: u32 = 1;
/// The longest run of zeros, which keeps the work of loading a sample in proportion to its text.
pub const MAX_ZEROS: u32 = 255;
/// The most that a section may spend on its samples: for each sample the number of columns, and
/// for each value 1 and the number of its column's tables.
pub const MAX_LOAD: usize = 1 << 24;

impl Learned {
    /// Reads the lines, each with its number, or says which is wrong and why.
    pub fn parse(lines: &[(usize, &str)]) -> Result<Self, String> {
        Self::read(lines, true)
    }

    /// Refuses what `parse` refuses in a fraction of its time, as it may leave the tables empty.
    pub(in crate::engine::model) fn check(lines: &[(usize, &str)]) -> Result<Self, String> {
        // Empty tables overestimate the work of a code, so only `parse` can refuse a section.
        Self::read(lines, false).or_else(|_| Self::parse(lines))
    }

    fn read(lines: &[(usize, &str)], fills: bool) -> Result<Self, String> {
        let mut model = Self::default();
        let (mut load_left, mut budget_line, mut column_lines) = (MAX_LOAD, 0, Vec::new());
        let mut filler = None;
        for &(line, text) in lines {
            let words: Vec<_> = text.split_whitespace().collect();
            let added = match words[..] {
                ["@sample", data] => {
                    if fills && filler.is_none() {
                        filler = Some(Filler::new(&model.columns));
                    }
                    model.add_sample(data, &mut load_left, filler.as_mut())
                }
                _ if !is_learned_line(text) => {
                    Err("the line of a field must come before the `@` lines".to_string())
                }
                ["@sample", ..] => Err(expected("@sample")),
                _ if model.samples > 0 => Err("only samples may follow a sample".to_string()),
                _ => model.add(&words),
            };
            added.map_err(|problem| format!("line {line}: {problem}"))?;
            match words[..] {
                ["@budget", ..] => budget_line = line,
                ["@column", ..] => column_lines.push(line),
                _ => {}
            }
        }
        for (column, line) in model.columns.iter_mut().zip(column_lines) {
            let inputs =
                COMMON_INPUTS + column.gauges.results() + TABLE_INPUTS * column.tables.len();
            let taken = model.mixers[column.mixer].inputs;
            if inputs != taken {
                return Err(format!(
                    "line {line}: the column gives {inputs} inputs, and its mixer takes {taken}"
                ));
            }
            let formulas = column.tables.iter().filter_map(|it| it.source.formula());
            column.program = Program::new([&column.gauges].into_iter().chain(formulas));
            for table in &mut column.tables {
                if let Lookup::Counts(_, counts) = &mut table.source {
                    counts.index();
                }
            }
        }
        (model.check_budget()).map_err(|problem| format!("line {budget_line}: {problem}"))?;
        Ok(model)
    }

    fn add(&mut self, words: &[&str]) -> Result<(), String> {
        match *words {
            ["@budget", budget] => self.budget = small(budget, MAX_VALUE as usize)?,
            ["@likeness", memory] => {
                require(
                    self.likenesses.len() < 16,
                    "there are at most 16 likenesses",
                )?;
                self.likenesses.push(small(memory, 24)? as u32);
            }
            ["@mixer", guesses, inputs, guessing, halving] => {
                let inputs = counted(inputs, 256)?;
                let net = |text| {
                    let net = Net::new(&digits(text)?, inputs);
                    net.ok_or_else(|| {
                        format!(
                            "a net must be 1 to 64 units of {} digits each",
                            2 * (inputs + 1)
                        )
                    })
                };
                self.mixers.push(Mixer {
                    guesses: small(guesses, MAX_GUESSES)?,
                    inputs,
                    nets: [net(guessing)?, net(halving)?],
                });
            }
            ["@column", mixer, ref gauges @ ..] => self.columns.push(Column {
                mixer: index(mixer, self.mixers.len(), "mixer")?,
                gauges: Formula::parse(gauges)?,
                tables: Vec::new(),
                program: Program::default(),
                skipped: 0,
            }),
            [
                kind @ ("@counts" | "@recent" | "@votes"),
                say,
                ref rest @ ..,
            ] => {
                let table = Table {
                    say: small(say, 0xFFFF)? as u32,
                    source: self.source(kind, rest)?,
                };
                let tables = &mut self
                    .columns
                    .last_mut()
                    .ok_or("a table needs a `@column` before it")?
                    .tables;
                require(tables.len() < MAX_TABLES, "a column has at most 32 tables")?;
                let follows_samples = tables
                    .last()
                    .is_some_and(|last| !matches!(last.source, Lookup::Recent { .. }));
                require(
                    kind != "@votes" || follows_samples,
                    "`@votes` must follow `@counts` or `@votes`",
                )?;
                tables.push(table);
            }
            _ => return Err(expected(words.first().unwrap_or(&""))),
        }
        Ok(())
    }

    fn source(&self, kind: &str, words: &[&str]) -> Result<Lookup, String> {
        let formula = |words| {
            let formula = Formula::parse(words)?;
            require(formula.results() > 0, "a table's formula must leave a base").map(|()| formula)
        };
        Ok(match (kind, words) {
            ("@counts", words) => Lookup::Counts(formula(words)?, Counts::default()),
            ("@recent", [keep, words @ ..]) => Lookup::Recent {
                keep: counted(keep, 1024)?,
                formula: formula(words)?,
            },
            ("@votes", [likeness, gain, reach]) => Lookup::Votes {
                likeness: index(likeness, self.likenesses.len(), "likeness")?,
                gain: small(gain, 0xFFFF)? as u32,
                reach: small(reach, MAX_VALUE as usize)? as i32,
            },
            _ => return Err(expected(kind)),
        })
    }

    /// Checks a sample, and gives each of its values to `filler` if there is one.
    fn add_sample(
        &mut self,
        data: &str,
        load_left: &mut usize,
        mut filler: Option<&mut Filler>,
    ) -> Result<(), String> {
        let mut spend = |load| {
            *load_left = (load_left.checked_sub(load))
                .ok_or("the samples are too large for a model; store fewer of them")?;
            Ok::<_, String>(())
        };
        require(
            self.samples < MAX_SAMPLES,
            "there are at most 4,096 samples",
        )?;
        let count = self.columns.len();
        spend(count)?;
        // The column that is expected first, and then the one after each column.
        let mut next: Vec<usize> = (0..=count).collect();
        let mut place = 0;
        let mut numbers = numbers(data)?.into_iter();
        while let Some(number) = numbers.next() {
            let mut operand = || numbers.next().ok_or("the sample is cut short");
            let (value, copies) = match number {
                JUMP => {
                    next[place] = operand()? as usize;
                    continue;
                }
                ZEROS => (0, operand()?),
                _ => (number as i32 - 2, 1),
            };
            require(
                value <= MAX_VALUE,
                "a value in a sample has at most 24 bits",
            )?;
            require(
                copies <= MAX_ZEROS,
                "a run in a sample has at most 255 zeros",
            )?;
            for _ in 0..copies {
                let column = next[place];
                let Column {
                    tables, skipped, ..
                } = (self.columns.get_mut(column)).ok_or("the sample runs past the last column")?;
                spend(1 + tables.len())?;
                place = column + 1;
                match &mut filler {
                    Some(filler) => filler.enter(column, tables, value, self.samples),
                    None => *skipped += 1,
                }
            }
        }
        if let Some(filler) = filler {
            filler.history.clear();
        }
        self.samples += 1;
        Ok(())
    }
}

/// Enters the values of the samples in the `@counts` tables.
struct Filler {
    history: History,
    /// For each column, the formulas of those tables alone, and their registers.
    programs: Vec<(Program, Vec<i32>)>,
}

impl Filler {
    fn new(columns: &[Column]) -> Self {
        let program = |column: &Column| {
            let sources = column.tables.iter().map(|table| &table.source);
            let counts = sources.filter(|source| matches!(source, Lookup::Counts(..)));
            let program = Program::new(counts.filter_map(Lookup::formula));
            let registers = program.registers.clone();
            (program, registers)
        };
        Self {
            history: History::new(columns.len()),
            programs: columns.iter().map(program).collect(),
        }
    }

    #[inline]
    fn enter(&mut self, column: usize, tables: &mut [Table], value: i32, sample: usize) {
        let (program, registers) = &mut self.programs[column];
        program.run(&self.history, registers);
        let mut formula = 0;
        for table in tables {
            if let Lookup::Counts(_, counts) = &mut table.source {
                counts.add(program.spot(formula, registers), value, sample);
                formula += 1;
            }
        }
        self.history.push(column, value);
    }
}

/// What is wrong with a line that starts with `kind` and fits no pattern.
fn expected(kind: &str) -> String {
    let words = match kind {
        "@budget" => "N",
        "@likeness" => "MEMORY",
        "@mixer" => "GUESSES INPUTS NET NET",
        "@column" => "MIXER FORMULA",
        "@counts" => "SAY FORMULA",
        "@recent" => "SAY KEEP FORMULA",
        "@votes" => "SAY LIKENESS GAIN REACH",
        "@sample" => "DATA",
        _ => return format!("{kind:?} starts no line of a learned model"),
    };
    format!("expected `{kind} {words}`")
}

fn counted(word: &str, most: usize) -> Result<usize, String> {
    let count = small(word, most).ok().filter(|&count| count > 0);
    count.ok_or_else(|| format!("{word:?} is not a number from 1 to {most}"))
}

fn small(word: &str, last: usize) -> Result<usize, String> {
    number(word, last as u128).map(|number| number as usize)
}

fn index(word: &str, count: usize, what: &str) -> Result<usize, String> {
    let index = small(word, count).ok().filter(|&index| index < count);
    index.ok_or_else(|| format!("there is no {what} {word:?} before it"))
}

fn digits(text: &str) -> Result<Vec<u8>, String> {
    let mut values = [None; 256];
    for (value, &digit) in (0..).zip(DIGITS) {
        values[usize::from(digit)] = Some(value);
    }
    let digits = text.bytes().map(|digit| values[usize::from(digit)]);
    (digits.collect::<Option<_>>())
        .ok_or_else(|| "its data must be letters, digits, `-` and `_`".to_string())
}

/// Each digit gives five bits, the highest first. One below 32 ends a number.
fn numbers(text: &str) -> Result<Vec<u32>, String> {
    let (mut numbers, mut number, mut is_open) = (vec![], 0, false);
    for digit in digits(text)? {
        require(number < 1 << 20, "a number in a sample has at most 25 bits")?;
        number = number << 5 | u32::from(digit & 31);
        is_open = digit >= 32;
        if !is_open {
            numbers.push(core::mem::take(&mut number));
        }
    }
    require(!is_open, "the sample is cut short").map(|()| numbers)
}
