//! `bitpack replay diff`.

use std::collections::HashMap;

use anyhow::Result;
use clap::Args;
use replay_format::{Column, Limits};

use super::rows::Replay;
use crate::io::{self, Input};
use crate::status::Verdict;
use crate::text::{clock, counted, quoted, shortened};

const EXAMPLES: &str = "\
It compares inputs, tick rates and the game's headers. Ticks count from 0.
The exit status is 0 if they are the same, 1 for a difference and 2 for an error.

Examples:
  bitpack replay diff host.bpr guest.bpr
  bitpack replay pack edited.csv -o - | bitpack replay diff run.bpr -";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Diff {
    /// A replay, or - for standard input
    a: Input,
    /// The replay to compare it with, or - for standard input
    b: Input,
}

impl Diff {
    pub fn run(&self, limits: Limits) -> Result<Verdict> {
        self.a.refuse_both_standard(&self.b)?;
        let (a, b) = (
            Replay::open(&self.a, limits)?,
            Replay::open(&self.b, limits)?,
        );
        let inputs = first_difference(&a, &b)?;
        let others = [rate_difference(&a, &b), header_difference(&a, &b)];
        let verdict = match (&inputs, &others) {
            (None, [None, None]) => Verdict::Agree,
            _ => Verdict::Differ,
        };
        let ticks = counted(a.info.ticks, "tick");
        let inputs = inputs.unwrap_or_else(|| format!("the inputs are the same for all {ticks}"));
        let lines = Vec::from_iter([inputs].into_iter().chain(others.into_iter().flatten()));
        io::print(lines.join("\n"))?;
        Ok(verdict)
    }
}

fn rate_difference(a: &Replay, b: &Replay) -> Option<String> {
    (a.info.rate != b.info.rate).then(|| {
        format!(
            "the tick rates differ: {} in {}, {} in {}",
            a.info.rate, a.source, b.info.rate, b.source
        )
    })
}

fn header_difference(a: &Replay, b: &Replay) -> Option<String> {
    match (&a.info.header[..], &b.info.header[..]) {
        (one, other) if one == other => None,
        // `pack` writes none, so packed inputs could never equal the recording they came from.
        ([], _) | (_, []) => {
            let owner = if a.info.header.is_empty() { b } else { a };
            io::note(format_args!(
                "only {} has a game's header, so headers are not compared",
                owner.source
            ));
            None
        }
        _ => Some("the game's headers differ, as with another seed or level".to_owned()),
    }
}

fn first_difference(a: &Replay, b: &Replay) -> Result<Option<String>> {
    let (mut rows_a, mut rows_b) = (a.rows("comparing")?, b.rows("comparing")?);
    rows_b.progress.hide();
    let columns = rows_a.columns().to_vec();
    let (name_a, name_b) = (&a.source, &b.source);
    let Some(partners) = partners(&columns, rows_b.columns()) else {
        let (count_a, count_b) = (columns.len(), rows_b.columns().len());
        return Ok(Some(format!(
            "the columns differ: {count_a} in {name_a}, {count_b} in {name_b}"
        )));
    };
    let mut tick = 0;
    loop {
        let detail = match (rows_a.next()?, rows_b.next()?) {
            (None, None) => return Ok(None),
            (None, Some(_)) => format!("\n  {name_a} has ended, and {name_b} goes on"),
            (Some(_), None) => format!("\n  {name_b} has ended, and {name_a} goes on"),
            (Some(row_a), Some(row_b)) => {
                let values = row_a.iter().zip(partners.iter().map(|&at| &row_b[at]));
                let unequal = columns.iter().zip(values).filter(|(_, (a, b))| a != b);
                let lines = unequal.map(|(column, (a, b))| {
                    let column = shortened(column.name(), 60);
                    format!("\n  {column}: {a} in {name_a}, {b} in {name_b}")
                });
                lines.collect()
            }
        };
        if !detail.is_empty() {
            let time = clock(a.info.rate.time_of(tick), 3);
            return Ok(Some(format!(
                "first difference at tick {tick} ({time}){detail}"
            )));
        }
        tick += 1;
    }
}

/// For each column of `a`, its index in `b`: by name if only their order differs, or else by place.
fn partners(a: &[Column], b: &[Column]) -> Option<Vec<usize>> {
    if a.len() != b.len() {
        return None;
    }
    let mut by_name: HashMap<_, _> = b.iter().map(Column::name).zip(0..).collect();
    let found: Option<Vec<usize>> = a.iter().map(|each| by_name.remove(each.name())).collect();
    Some(found.unwrap_or_else(|| {
        if let Some((a, b)) = a.iter().zip(b).find(|(a, b)| a.name() != b.name()) {
            io::note(format_args!(
                "the names differ, such as {} and {}, so columns are compared by place",
                quoted(a.name()),
                quoted(b.name())
            ));
        }
        (0..a.len()).collect()
    }))
}
