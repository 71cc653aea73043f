//! Learned models, in which a choice can depend on earlier ones and on stored samples.
//!
//! This is only the reader, and all of it is part of the format: `docs/format-learned.md`
//! specifies it. `codec-learn` writes the sections.

pub(super) mod block;
mod columns;
mod formula;
mod likeness;
mod logs;
mod net;
mod parse;
pub(super) mod predictor;
mod program;
mod questions;
mod reading;
mod table;
mod tally;
mod work;

use alloc::vec::Vec;

// `codec-learn` prepares its samples as `Model::fit` does. None of that is part of the format.
pub use super::disguise::{disguise, is_text};
pub use super::made_up::{Random, Typist};

pub use columns::{Columns, key_width, width};
pub use formula::{Formula, History, MAX_WORDS, Stack};
pub use logs::BIT;
pub use net::{WEIGHT_OFFSET, WEIGHT_SHIFT};
pub use parse::{DIGITS, JUMP, MAX_LOAD, MAX_ZEROS, ZEROS};
pub use questions::{COMMON_INPUTS, Question};
pub use reading::Reading;
pub use tally::TABLE_INPUTS;

/// The highest value in a column. A wider choice takes several columns.
pub const MAX_VALUE: i32 = (1 << 24) - 1;
/// The most stored samples.
pub const MAX_SAMPLES: usize = 4096;
/// The most tables of one column.
const MAX_TABLES: usize = 32;

/// The `@` lines of a section, with the samples entered in the tables.
#[derive(Debug, Default)]
pub struct Learned {
    /// How many values of one code the model predicts. The rest are dense.
    budget: usize,
    /// For each likeness, how slowly it forgets.
    likenesses: Vec<u32>,
    mixers: Vec<Mixer>,
    columns: Vec<Column>,
    samples: usize,
}

impl Learned {
    pub(super) fn columns(&self) -> usize {
        self.columns.len()
    }
}

/// The nets that one or more columns share.
#[derive(Debug)]
struct Mixer {
    guesses: usize,
    inputs: usize,
    /// For guesses, and for halvings.
    nets: [net::Net; 2],
}

/// The values of one slot, or of one digit or part of it, and how they are predicted.
#[derive(Debug)]
struct Column {
    mixer: usize,
    /// Numbers that the nets are given as they are.
    gauges: Formula,
    tables: Vec<table::Table>,
    /// The gauges, and then the formula of each table that has one.
    program: program::Program,
    /// How many values of the samples a quick check has left out of the tables.
    skipped: usize,
}
