//! `docs/format-learned.md` written out in the slowest and plainest way. It takes only the order of
//! a type's slots from `codec-core`.

mod arithmetic;
mod section;
mod values;

use std::collections::BTreeMap;

use codec_core::engine::{Halt, Keys, Length, Meaning, Plan, Ranked, Step, Visitor};
use num_bigint::BigUint;

use crate::codes::reference::Interval;
pub use section::DIGITS;
use section::Section;
use values::Writer;

const DIGIT: u128 = 1 << 24;

/// The odds of a `learned` slot.
struct Odds {
    column: usize,
    listed: Option<Vec<u128>>,
}

pub struct Reference<'a> {
    plan: &'a Plan,
    version: u8,
    odds: BTreeMap<usize, Odds>,
    section: Section,
}

impl<'a> Reference<'a> {
    /// `text` is one well-formed section for `plan`, with its heading and no comments.
    pub fn new(text: &str, plan: &'a Plan) -> Self {
        let (own, mut slots): (Vec<_>, Vec<_>) = text.lines().partition(|it| it.starts_with('@'));
        let version = slots.remove(0).trim_matches(|c: char| !c.is_ascii_digit());
        let mut odds = BTreeMap::new();
        read_slots(&plan.steps, &mut slots, &mut odds);
        assert_eq!(slots, [""; 0]);
        Self {
            plan,
            version: version.parse().unwrap(),
            odds,
            section: Section::read(&own),
        }
    }

    /// The modelled interval of `choices`, which do not start with the version.
    pub fn interval(&self, choices: &[u128]) -> Interval {
        self.write(choices).interval
    }

    /// The column and the value of everything that is predicted in `choices`.
    pub fn values(&self, choices: &[u128]) -> Vec<(usize, i64)> {
        self.write(choices).written
    }

    fn write(&self, choices: &[u128]) -> Writer<'_> {
        let mut walk = Walk {
            reference: self,
            choices: choices.iter(),
            budget: self.section.budget,
            writer: Writer::new(&self.section, Interval::new(self.version, true)),
        };
        self.plan.walk(&mut walk).unwrap();
        walk.writer.close();
        walk.writer
    }
}

fn read_slots(steps: &[Step], lines: &mut Vec<&str>, odds: &mut BTreeMap<usize, Odds>) {
    for step in steps {
        match step {
            Step::Leaf(slot) => drop(read_slot(*slot, lines, odds)),
            Step::Branch { slot, arms } => {
                for case in read_slot(*slot, lines, odds) {
                    let arm = arms.iter().find(|arm| arm.tag == case).unwrap();
                    read_slots(&arm.steps, lines, odds);
                }
            }
            Step::List {
                length,
                keys,
                values,
            } => {
                if let Length::Stored(slot) = length {
                    read_slot(*slot, lines, odds);
                }
                match keys {
                    Keys::InTurn(steps) => read_slots(steps, lines, odds),
                    Keys::Ranked(ranked) => drop(read_slot(ranked.slot, lines, odds)),
                }
                read_slots(values, lines, odds);
            }
        }
    }
}

/// Takes the next line, and returns its cases.
fn read_slot(slot: usize, lines: &mut Vec<&str>, odds: &mut BTreeMap<usize, Odds>) -> Vec<u128> {
    let words: Vec<_> = lines.remove(0).split(' ').skip(2).collect();
    let numbers_after = |word: &str| {
        let rest = &words[words.iter().position(|&it| it == word)? + 1..];
        Some(Vec::<u128>::from_iter(
            rest.iter().map_while(|it| it.parse().ok()),
        ))
    };
    if let Some(column) = numbers_after("learned") {
        let (column, listed) = (column[0] as usize, numbers_after("keys"));
        odds.insert(slot, Odds { column, listed });
    }
    numbers_after("cases").unwrap_or_default()
}

/// Each digit of the choice `index` from 0 to `last`, as its own last and its value.
fn digits(index: u128, last: u128) -> Vec<(u128, u128)> {
    if last < DIGIT {
        return vec![(last, index)];
    }
    let is_at_the_top = index / DIGIT == last / DIGIT;
    let highest = if is_at_the_top {
        last % DIGIT
    } else {
        DIGIT - 1
    };
    [
        digits(index / DIGIT, last / DIGIT),
        vec![(highest, index % DIGIT)],
    ]
    .concat()
}

struct Walk<'a, 'b> {
    reference: &'a Reference<'a>,
    choices: std::slice::Iter<'b, u128>,
    budget: usize,
    writer: Writer<'a>,
}

impl Walk<'_, '_> {
    fn pay(&mut self, price: usize) -> bool {
        let is_covered = price <= self.budget;
        if is_covered {
            self.budget -= price;
        }
        is_covered
    }

    fn write_digits(&mut self, first: usize, digits: &[(u128, u128)]) {
        for (column, &(last, value)) in (first..).zip(digits) {
            self.writer.value(column, last as i64, value as i64);
        }
    }
}

impl Visitor for Walk<'_, '_> {
    fn choice(&mut self, slot: usize) -> Result<u128, Halt> {
        let Reference { plan, odds, .. } = self.reference;
        let (index, last) = (*self.choices.next().unwrap(), plan.slots[slot].last);
        let digits = digits(index, last);
        match odds.get(&slot) {
            Some(odds) if self.pay(digits.len()) => self.write_digits(odds.column, &digits),
            _ => {
                self.writer.close();
                match plan.slots[slot].meaning {
                    Meaning::Version => self.writer.interval.version(index as u8),
                    _ => self.writer.interval.even(index, BigUint::from(last) + 1u8),
                };
            }
        }
        Ok(index)
    }

    fn keys(&mut self, ranked: &Ranked, count: usize) -> Result<(), Halt> {
        let Reference { plan, odds, .. } = self.reference;
        let (mut rest, mut spelled) = (Vec::new(), Vec::new());
        for _ in 0..count {
            let (mut key, mut key_digits) = (0, Vec::new());
            for &part in &ranked.parts {
                let (index, last) = (*self.choices.next().unwrap(), plan.slots[part].last);
                key = key * last + key + index;
                key_digits.extend(digits(index, last));
            }
            rest.push(key);
            spelled.push(key_digits);
        }
        assert!(rest.is_sorted_by(|a, b| a < b || a == b && ranked.repeats));

        match odds.get(&ranked.slot) {
            Some(Odds {
                column,
                listed: Some(listed),
            }) if self.pay(listed.len()) => {
                for key in listed {
                    let not_found = rest.len();
                    rest.retain(|other| other != key);
                    let last = if ranked.repeats {
                        not_found
                    } else {
                        not_found.min(1)
                    };
                    self.writer
                        .value(*column, last as i64, (not_found - rest.len()) as i64);
                }
            }
            Some(Odds {
                column,
                listed: None,
            }) if self.pay(spelled.concat().len()) => {
                for key in &spelled {
                    self.write_digits(*column, key);
                }
                rest.clear();
            }
            _ => {}
        }
        self.writer.close();
        let all = BigUint::from(plan.slots[ranked.slot].last) + 1u8;
        self.writer.interval.wide_keys(&rest, &all, ranked.repeats);
        Ok(())
    }
}
