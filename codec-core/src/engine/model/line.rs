//! One line of a model file: the odds of one slot.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use alloc::{format, vec};
use core::fmt;

use crate::engine::predict::MAX_TOTAL;

/// How the choice in one slot is weighted.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Odds {
    /// Not at all.
    #[default]
    Even,
    /// By whether it changed from a base. There is one for each use of the slot, in turn.
    Base(Vec<u128>),
    /// By fixed weights.
    Weights(Weights),
    /// For ranked keys: by asking for the likely ones first, in rising order.
    Keys(Vec<Candidate>),
    /// By the tables of a learned model.
    Learned {
        /// The first of the slot's columns.
        column: usize,
        /// For ranked keys: those to ask for, in that order. Without them, keys are coded in turn.
        keys: Option<Vec<u128>>,
    },
}

/// The weights of some values, and of all others together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights {
    /// The listed values, rising.
    pub values: Vec<u128>,
    /// The running sums of their weights, and then of the others', if there are any.
    pub ends: Vec<u64>,
}

/// A key that a collection is likely to hold. It is listed again for each likely copy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Candidate {
    /// The key.
    pub key: u128,
    /// The weights of holding and of lacking it, or none where lacking it is a change from a base.
    pub weights: Option<[u64; 2]>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Line {
    /// Only for people: lines are matched by position, so that a rename changes nothing.
    pub(super) label: String,
    pub(super) last: u128,
    /// For a branch, the outcomes whose lines follow, rising.
    pub(super) cases: Vec<u128>,
    pub(super) odds: Odds,
}

impl Line {
    /// The label as one word that cannot be taken for a comment.
    pub(super) fn label_for(path: &str) -> String {
        match path {
            "" => "(value)".to_string(),
            path => path.replace(|c: char| c.is_whitespace() || c == '#', "_"),
        }
    }

    /// Reads a line that is neither empty nor a comment, or says what is wrong with it.
    pub(super) fn parse(text: &str) -> Result<Self, String> {
        let mut words = text.split_whitespace().peekable();
        let label = words.next().unwrap_or_default().to_string();
        let range = words.next().and_then(|word| word.strip_prefix("0..="));
        let last = number(
            range.ok_or("a label must be followed by a range such as `0..=7`")?,
            u128::MAX,
        )?;
        let mut cases = Vec::new();
        if words.next_if_eq(&"cases").is_some() {
            while let Some(word) = words.next_if(|word| word.starts_with(char::is_numeric)) {
                cases.push(number(word, last)?);
            }
        }
        require(cases.is_sorted_by(|a, b| a < b), "cases must rise")?;
        let odds = match words.next() {
            None => Odds::Even,
            Some("base") => Odds::Base(
                words
                    .map(|word| number(word, last))
                    .collect::<Result<_, _>>()?,
            ),
            Some("weights") => Odds::Weights(weights(words, last)?),
            Some("keys") => Odds::Keys(candidates(words, last)?),
            Some("learned") => learned(words, last)?,
            Some(word) => {
                return Err(format!(
                    "{word:?} is not `base`, `weights`, `keys` or `learned`"
                ));
            }
        };
        Ok(Self {
            label,
            last,
            cases,
            odds,
        })
    }
}

/// Whether `text` may be a line of a section, whatever field it is for. The lines of a learned
/// model depend on each other, so only `bind` checks those.
pub fn is_model_line(text: &str) -> bool {
    is_learned_line(text) || Line::parse(text).is_ok()
}

/// Whether `text` is one of the lines that follow the slots' lines in a learned section.
pub fn is_learned_line(text: &str) -> bool {
    text.starts_with('@') && !text.contains("0..=")
}

pub(super) fn require(holds: bool, problem: &str) -> Result<(), String> {
    holds.then_some(()).ok_or_else(|| problem.to_string())
}

pub(super) fn number(word: &str, last: u128) -> Result<u128, String> {
    let number = word
        .parse()
        .ok()
        .filter(|&number| number <= last && !word.starts_with('+'));
    number.ok_or_else(|| format!("{word:?} is not a number from 0 to {last}"))
}

fn weight(word: &str) -> Result<u64, String> {
    let weight = number(word, (MAX_TOTAL / 2).into())
        .ok()
        .filter(|&weight| weight > 0);
    let problem = || format!("{word:?} is not a weight from 1 to {}", MAX_TOTAL / 2);
    Ok(weight.ok_or_else(problem)? as u64)
}

fn weights<'a>(words: impl Iterator<Item = &'a str>, last: u128) -> Result<Weights, String> {
    let (mut values, mut ends, mut total) = (vec![], vec![], 0);
    for word in words {
        require(ends.len() == values.len(), "`other` must come last")?;
        let pair = word.split_once(':');
        let (value, share) = pair.ok_or_else(|| format!("{word:?} is not `value:weight`"))?;
        if value != "other" {
            values.push(number(value, last)?);
        }
        total += weight(share)?;
        require(total <= MAX_TOTAL, "the weights sum to more than 2^32")?;
        ends.push(total);
    }
    require(values.is_sorted_by(|a, b| a < b), "values must rise")?;
    match (values.len() as u128 > last, ends.len() > values.len()) {
        (true, true) => Err("every value is listed, so there is no `other`".to_string()),
        (false, false) => Err("values that are not listed need `other:weight`".to_string()),
        _ => Ok(Weights { values, ends }),
    }
}

fn candidates<'a>(
    words: impl Iterator<Item = &'a str>,
    last: u128,
) -> Result<Vec<Candidate>, String> {
    let candidate = |word: &str| {
        let (key, weights) = match word.split_once(':') {
            None => (word, None),
            Some((key, weights)) => {
                let pair = weights.split_once('/');
                let (yes, no) = pair.ok_or_else(|| format!("{word:?} is not `key:yes/no`"))?;
                (key, Some([weight(yes)?, weight(no)?]))
            }
        };
        number(key, last).map(|key| Candidate { key, weights })
    };
    let candidates = words.map(candidate).collect::<Result<Vec<_>, String>>()?;
    require(
        candidates.is_sorted_by_key(|candidate| candidate.key),
        "keys must not fall",
    )?;
    Ok(candidates)
}

fn learned<'a>(mut words: impl Iterator<Item = &'a str>, last: u128) -> Result<Odds, String> {
    let column = number(words.next().unwrap_or_default(), i32::MAX as u128)? as usize;
    let keys = match words.next() {
        None => None,
        Some("keys") => {
            let keys: Vec<_> = words
                .map(|word| number(word, last))
                .collect::<Result<_, _>>()?;
            let mut sorted = keys.clone();
            sorted.sort_unstable();
            require(sorted.is_sorted_by(|a, b| a < b), "a key is listed twice")?;
            Some(keys)
        }
        Some(word) => return Err(format!("{word:?} is not `keys`")),
    };
    Ok(Odds::Learned { column, keys })
}

impl fmt::Display for Line {
    // Only a program that writes a model compiles this.
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} 0..={}", self.label, self.last)?;
        if !self.cases.is_empty() {
            f.write_str(" cases")?;
            self.cases
                .iter()
                .try_for_each(|case| write!(f, " {case}"))?;
        }
        match &self.odds {
            Odds::Even => Ok(()),
            Odds::Learned { column, keys } => {
                write!(
                    f,
                    " learned {column}{}",
                    if keys.is_some() { " keys" } else { "" }
                )?;
                keys.iter()
                    .flatten()
                    .try_for_each(|key| write!(f, " {key}"))
            }
            Odds::Base(base) => {
                f.write_str(" base")?;
                base.iter().try_for_each(|value| write!(f, " {value}"))
            }
            Odds::Weights(Weights { values, ends }) => {
                f.write_str(" weights")?;
                let starts = core::iter::once(&0).chain(ends);
                let mut weights = ends.iter().zip(starts).map(|(end, start)| end - start);
                (values.iter().zip(&mut weights))
                    .try_for_each(|(value, weight)| write!(f, " {value}:{weight}"))?;
                weights.try_for_each(|weight| write!(f, " other:{weight}"))
            }
            Odds::Keys(candidates) => {
                f.write_str(" keys")?;
                candidates
                    .iter()
                    .try_for_each(|Candidate { key, weights }| match weights {
                        Some([yes, no]) => write!(f, " {key}:{yes}/{no}"),
                        None => write!(f, " {key}"),
                    })
            }
        }
    }
}
