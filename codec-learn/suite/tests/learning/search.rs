//! What someone who has only a model can get out of it.

use std::collections::BTreeMap;

use codec_core::engine::learned::{BIT, Columns, Learned, Question, Reading};
use codec_core::engine::{Halt, Odds, Plan, Ranked, Visitor, is_learned_line, odds_in};
use codec_core::{BitPack, Model};

/// The choices of `count` values that `model` finds likely. The first follows the likeliest numbers
/// at every question, and each later one departs from an earlier one where that costs least.
pub fn likeliest<T: BitPack>(model: &Model, count: usize) -> Vec<Vec<u128>> {
    let (text, plan) = (model.to_string(), Plan::new(T::SCHEMA, 1));
    let odds = odds_in(&text, 1, &plan).unwrap().unwrap();
    let lines = (1..).zip(text.lines());
    let lines = Vec::from_iter(lines.filter(|(_, line)| is_learned_line(line)));
    let learned = Learned::parse(&lines).unwrap();
    // The first answers of each walk that is still to be made, by their cost.
    let mut starts = BTreeMap::from([((0, 0), Vec::new())]);
    let (mut found, mut made) = (Vec::new(), 0);
    while found.len() < count
        && let Some(((cost, _), start)) = starts.pop_first()
    {
        let mut walk = Walk {
            plan: &plan,
            odds: &odds,
            reading: Reading::new(&learned),
            start: &start,
            answers: Vec::new(),
            choices: Vec::new(),
        };
        // A walk that ends in no valid value has still shown its choices.
        let _ = plan.walk(&mut walk);
        for (at, &(answer, regret)) in walk.answers.iter().enumerate().skip(start.len()) {
            let before = walk.answers[..at].iter().map(|&(answer, _)| answer);
            made += 1;
            starts.insert((cost + regret, made), before.chain([!answer]).collect());
            if starts.len() > count {
                starts.pop_last();
            }
        }
        found.push(walk.choices);
    }
    found
}

struct Walk<'a> {
    plan: &'a Plan,
    odds: &'a [Odds],
    reading: Reading<'a>,
    start: &'a [bool],
    /// Each answer, and how many thousandths of a bit more the other answer costs.
    answers: Vec<(bool, u64)>,
    choices: Vec<u128>,
}

impl Columns for Walk<'_> {
    fn value(&mut self, column: usize, last: i32, _: i32) -> Result<i32, Halt> {
        let mut judge = |question: &Question<'_>| {
            let yes = f64::from(question.chance());
            let lean = (yes / (65536.0 - yes)).log2();
            // These inputs tell how many numbers share the chance of yes, and the chance of no.
            let crowding = f64::from(question.inputs[3] - question.inputs[4]) / f64::from(BIT);
            let forced = self.start.get(self.answers.len());
            let answer = *forced.unwrap_or(&(lean > crowding));
            self.answers.push((answer, (1000.0 * lean.abs()) as u64));
            Ok(answer)
        };
        self.reading.ask(column, last, 0, &mut judge)
    }
}

impl Visitor for Walk<'_> {
    fn choice(&mut self, slot: usize) -> Result<u128, Halt> {
        let index = match self.odds[slot] {
            Odds::Learned { column, .. } => self.digits(column, self.plan.slots[slot].last, 0)?,
            _ => 0,
        };
        self.choices.push(index);
        Ok(index)
    }

    fn keys(&mut self, ranked: &Ranked, count: usize) -> Result<(), Halt> {
        let keys = match &self.odds[ranked.slot] {
            Odds::Learned { column, keys: None } => {
                self.keys_in_turn(*column, self.plan, ranked, count, &[])?
            }
            Odds::Learned {
                column,
                keys: Some(listed),
            } => self.copies(*column, listed, ranked.repeats, count, &[])?,
            _ => Vec::new(),
        };
        self.choices.extend(keys);
        Ok(())
    }
}

/// Every number that `model` spells in decimal, and every two neighbouring values of a stored
/// sample, joined as the low digits of a wide number are.
pub fn stored_numbers(model: &Model) -> Vec<u128> {
    let mut numbers = Vec::new();
    for line in model.to_string().lines() {
        match line.strip_prefix("@sample ").map(values) {
            Some(values) => numbers.extend(values.windows(2).map(|it| it[0] << 24 | it[1])),
            None => numbers.extend(line.split([' ', ',', ':']).flat_map(str::parse::<u128>)),
        }
    }
    numbers
}

/// The values of a `@sample` line, in turn.
fn values(data: &str) -> Vec<u128> {
    const DIGITS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
    let digits = Vec::from_iter(data.chars().map(|it| DIGITS.find(it).unwrap() as u128));
    let number = |digits: &[u128]| digits.iter().fold(0, |sum, digit| 32 * sum + digit % 32);
    let mut numbers = digits.split_inclusive(|&digit| digit < 32).map(number);
    let mut values = Vec::new();
    while let Some(number) = numbers.next() {
        match number {
            0 => drop(numbers.next()),
            1 => values.extend(vec![0; numbers.next().unwrap() as usize]),
            _ => values.push(number - 2),
        }
    }
    values
}
