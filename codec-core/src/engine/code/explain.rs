//! What each field of a code holds, and the bits that it costs.
//!
//! The functions here are `#[inline]` so that only a game that calls them compiles them.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

use super::coder::Coder;
use super::interval::Decoder;
use super::mode::Mode;
use super::{CodeFormat, Opened};
use crate::Error;
use crate::engine::plan::{Halt, Meaning, Plan, Ranked, Visitor};
use crate::engine::predict::MAX_TOTAL;
use crate::engine::prepared::Prepared;

/// Where the bits of a code go, from [`CodeFormat::explain`]. It prints as a table.
#[derive(Clone, Debug, PartialEq)]
pub struct Explanation {
    rows: Vec<Cost>,
    characters: usize,
}

/// One row of an [`Explanation`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cost {
    /// The field. Parts of the code that are no field are named in parentheses, as `(check)` is.
    pub path: String,
    /// Its value, for people to read.
    pub value: String,
    /// The bits that it takes in this code.
    pub bits: f64,
}

impl Explanation {
    /// The rows, in wire order. Their bits sum to all that the code's characters can hold.
    #[must_use]
    pub fn rows(&self) -> &[Cost] {
        &self.rows
    }
}

impl fmt::Display for Explanation {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        /// A long value runs past its column rather than widen the whole table.
        const WIDEST_VALUE: usize = 32;

        let total = Cost {
            path: "total".to_string(),
            value: alloc::format!("{} characters", self.characters),
            bits: self.rows.iter().map(|row| row.bits).sum(),
        };
        let rows = || self.rows.iter().chain([&total]);
        let widest = |text: fn(&Cost) -> &str| rows().map(|row| text(row).chars().count()).max();
        let paths = widest(|row| &row.path).unwrap_or(0);
        let values = widest(|row| &row.value).unwrap_or(0).min(WIDEST_VALUE);
        write!(f, "{:paths$}  {:values$}  {:>7}", "field", "value", "bits")?;
        rows().try_for_each(|Cost { path, value, bits }| {
            write!(f, "\n{path:paths$}  {value:values$}  {bits:7.2}")
        })
    }
}

impl Opened<'_> {
    /// What each field costs, and the same choices as [`choices`](Self::choices).
    #[inline]
    pub fn explain(self, prepared: &Prepared) -> Result<(Explanation, Vec<u128>), Error> {
        let (
            CodeFormat {
                alphabet, limit, ..
            },
            text,
        ) = (self.format, self.text);
        let (mut rows, of_version) = (Vec::new(), self.decoder.bits());
        let choices = self.read_with(prepared, |mode, coder| {
            let (plan, spent) = (coder.plan, coder.channel.bits());
            rows.push(cost("(version)", prepared.version, of_version));
            let mode = match mode {
                Mode::Dense => "dense",
                Mode::Modelled => "modelled",
                Mode::Plain => "plain",
            };
            rows.push(cost("(mode)", mode, spent - of_version));
            plan.walk(&mut Explainer {
                coder,
                plan,
                rows: &mut rows,
                indices: Vec::new(),
                text: Vec::new(),
                text_len: 0,
                begun: None,
                spent,
            })
        })?;

        let characters = super::input::digits(text, alphabet, *limit)?.len();
        rows.push(cost(
            "(check)",
            "",
            (alphabet.radix.prime.get() as f64).log2(),
        ));
        let capacity = characters as f64 * (alphabet.radix.base as f64).log2();
        let unused = capacity - rows.iter().map(|row| row.bits).sum::<f64>();
        rows.push(cost("(rounding)", "", unused));
        Ok((Explanation { rows, characters }, choices))
    }
}

fn cost(path: &str, value: impl ToString, bits: f64) -> Cost {
    Cost {
        path: if path.is_empty() { "(value)" } else { path }.to_string(),
        value: value.to_string(),
        // Rounding can leave a free choice a hair below zero.
        bits: bits.max(0.0),
    }
}

struct Explainer<'a, 'b> {
    coder: &'a mut Coder<'b, Decoder>,
    plan: &'a Plan,
    rows: &'a mut Vec<Cost>,
    indices: Vec<usize>,
    /// The bytes so far of the `String` in the last row.
    text: Vec<u8>,
    text_len: usize,
    /// The path of a `varint` or an unlisted word whose first choices have no row, and their bits.
    begun: Option<(String, f64)>,
    spent: f64,
}

impl Explainer<'_, '_> {
    /// The bits since the last call.
    #[inline]
    fn newly_spent(&mut self) -> f64 {
        let held_back =
            (self.coder.predictor.as_ref()).map_or(MAX_TOTAL, |model| model.held_back());
        let spent = self.coder.channel.bits() + (MAX_TOTAL as f64 / held_back as f64).log2();
        spent - core::mem::replace(&mut self.spent, spent)
    }
}

impl Visitor for Explainer<'_, '_> {
    #[inline]
    fn choice(&mut self, slot: usize) -> Result<u128, Halt> {
        let index = self.coder.choice(slot)?;
        let (bits, slot) = (self.newly_spent(), &self.plan.slots[slot]);
        let path = slot.path(&self.indices);
        match (&slot.meaning, self.rows.last_mut()) {
            (Meaning::Word(_), _) if index == 0 => self.begun = Some((path, bits)),
            (Meaning::TextLength, _) => {
                self.text.clear();
                self.text_len = index as usize;
                let path = path.trim_end_matches("(length)").trim_end_matches('.');
                let (path, before) = self.begun.take().unwrap_or((path.to_string(), 0.0));
                self.rows.push(cost(&path, "\"\"", before + bits));
            }
            (Meaning::TextByte, Some(row)) => {
                self.text.push(index as u8);
                if self.text.len() == self.text_len {
                    row.value = alloc::format!("{:?}", String::from_utf8_lossy(&self.text));
                }
                row.bits += bits;
            }
            (Meaning::Part, _) => {
                let path = path.trim_end_matches("(part)").trim_end_matches('.');
                self.begun.get_or_insert((path.to_string(), 0.0)).1 += bits;
            }
            (meaning, _) => {
                let (path, before) = self.begun.take().unwrap_or((path, 0.0));
                self.rows
                    .push(cost(&path, meaning.describe(index), before + bits));
            }
        }
        Ok(index)
    }

    #[inline]
    fn keys(&mut self, ranked: &Ranked, count: usize) -> Result<(), Halt> {
        let start = self.coder.choices.list.len();
        self.coder.keys(ranked, count)?;
        let describe = |key: &[u128]| {
            let parts = ranked.parts.iter().zip(key);
            let parts = parts.map(|(&part, &index)| self.plan.slots[part].meaning.describe(index));
            parts.collect::<Vec<_>>().join("/")
        };
        let keys = self.coder.choices.list[start..].chunks(ranked.parts.len().max(1));
        let value = alloc::format!("[{}]", keys.map(describe).collect::<Vec<_>>().join(", "));
        let (path, bits) = (
            self.plan.slots[ranked.slot].path(&self.indices),
            self.newly_spent(),
        );
        self.rows.push(cost(&path, value, bits));
        Ok(())
    }

    #[inline]
    fn enter(&mut self, index: usize) -> Result<(), Halt> {
        self.indices.push(index);
        self.coder.enter(index)
    }

    #[inline]
    fn leave(&mut self) {
        self.indices.pop();
        self.coder.leave();
    }
}
