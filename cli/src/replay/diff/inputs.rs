//! The first tick on which two replays differ.

use std::collections::HashMap;

use anyhow::Result;
use replay_format::Column;

use super::json;
use crate::io;
use crate::replay::rows::{Replay, RowPass};
use crate::replay::typed::Notation;
use crate::text::{clock, counted, quoted, shortened};

/// Whether the inputs are the same from the later start on, and the text that says so.
pub fn compare(a: &Replay, b: &Replay) -> Result<(bool, String)> {
    let (mut rows_a, mut rows_b) = (a.rows("comparing")?, b.rows("comparing")?);
    rows_b.progress.hide();
    let (columns, name_a, name_b) = (rows_a.columns.clone(), &a.source, &b.source);
    // Two layouts of one type have other columns, so their frames are compared as values.
    let sheets = a.typed.sheet.as_ref().zip(b.typed.sheet.as_ref());
    let by_value = sheets
        .is_some_and(|(a, b)| (a.map.version(), a.map.pins()) != (b.map.version(), b.map.pins()));
    let partners = if by_value {
        Some(Vec::new())
    } else {
        partners(&columns, &rows_b.columns)
    };
    let Some(partners) = partners else {
        let (count_a, count_b) = (columns.len(), rows_b.columns.len());
        let text = format!("the columns differ: {count_a} in {name_a}, {count_b} in {name_b}");
        return Ok((false, text));
    };
    let first = a.info.first_tick.max(b.info.first_tick);
    if !(skip_to(first, a, &mut rows_a)? && skip_to(first, b, &mut rows_b)?) {
        return Ok((false, "they have no tick in common".to_owned()));
    }
    let of_rows = |(row_a, row_b): (&[i128], &[i128])| {
        let values = row_a.iter().zip(partners.iter().map(|&at| &row_b[at]));
        let unequal = columns.iter().zip(values).filter(|(_, (a, b))| a != b);
        String::from_iter(unequal.map(|((column, notation), (&a, &b))| {
            let (column, a, b) = (
                shortened(column.name(), 60),
                notation.show(a),
                notation.show(b),
            );
            format!("\n  {column}: {a} in {name_a}, {b} in {name_b}")
        }))
    };
    let of_values = |(a, b): (String, String)| json::differences((&a, name_a), (&b, name_b));
    let mut tick = first;
    loop {
        let (has_a, has_b, lines) = if by_value {
            let (a, b) = (rows_a.next_json()?, rows_b.next_json()?);
            (a.is_some(), b.is_some(), a.zip(b).map(of_values))
        } else {
            let (a, b) = (rows_a.next()?, rows_b.next()?);
            (a.is_some(), b.is_some(), a.zip(b).map(of_rows))
        };
        let detail = match lines {
            Some(lines) => lines,
            None if has_b => format!("\n  {name_a} has ended, and {name_b} goes on"),
            None if has_a => format!("\n  {name_b} has ended, and {name_a} goes on"),
            None => break,
        };
        let time = || clock(a.info.rate.time_of(tick), 3);
        if detail.is_empty() {
            tick = tick.saturating_add(1);
        } else {
            return Ok((
                false,
                format!("first difference at tick {tick} ({}){detail}", time()),
            ));
        }
    }
    let ticks = counted(tick - first, "tick");
    Ok((
        true,
        match first {
            0 => format!("the inputs are the same for all {ticks}"),
            _ => format!("the inputs are the same for the {ticks} from tick {first} on"),
        },
    ))
}

/// Passes over the ticks before `tick`, and returns whether the replay has them all.
fn skip_to(tick: u64, replay: &Replay, rows: &mut RowPass<'_>) -> Result<bool> {
    for _ in replay.info.first_tick..tick {
        if rows.next()?.is_none() {
            return Ok(false);
        }
    }
    Ok(true)
}

/// For each column of `a`, its index in `b`: by name if only their order differs, or else by place.
fn partners(a: &[(&Column, &Notation)], b: &[(&Column, &Notation)]) -> Option<Vec<usize>> {
    let [a, b] = [a, b].map(|all| Vec::from_iter(all.iter().map(|(column, _)| column.name())));
    if a.len() != b.len() {
        return None;
    }
    let mut by_name: HashMap<_, _> = b.iter().zip(0..).collect();
    let found: Option<Vec<usize>> = a.iter().map(|each| by_name.remove(each)).collect();
    Some(found.unwrap_or_else(|| {
        if let Some((a, b)) = a.iter().zip(&b).find(|(a, b)| a != b) {
            io::note(format_args!(
                "the names differ, such as {} and {}, so columns are compared by place",
                quoted(a),
                quoted(b)
            ));
        }
        (0..a.len()).collect()
    }))
}
