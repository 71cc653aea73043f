//! Matching the lines of a section to the slots of a plan.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::learned::{Learned, key_width, width};
use super::line::{Line, Odds, is_learned_line};
use super::sections::{self, Numbered};
use crate::engine::plan::{Arm, Keys, Length, Meaning, Plan, Ranked, Step};
use crate::{Error, ErrorKind, Schema};

/// What a slot is for, which decides what its line may say.
#[derive(Clone, Copy)]
pub(super) enum Role<'a> {
    Leaf,
    Branch(&'a [Arm]),
    Keys(&'a Ranked),
}

/// Visits the slots that have a line, in the order of the file. For a branch, `line` returns the
/// outcomes whose slots have lines too.
pub(super) fn each_line<'a, E>(
    steps: &'a [Step],
    line: &mut impl FnMut(usize, Role<'a>) -> Result<Vec<u128>, E>,
) -> Result<(), E> {
    for step in steps {
        match step {
            Step::Leaf(slot) => drop(line(*slot, Role::Leaf)?),
            Step::Branch { slot, arms } => {
                let cases = line(*slot, Role::Branch(arms))?;
                for arm in arms
                    .iter()
                    .filter(|arm| cases.binary_search(&arm.tag).is_ok())
                {
                    each_line(&arm.steps, line)?;
                }
            }
            Step::List {
                length,
                keys,
                values,
            } => {
                if let Length::Stored(slot) = length {
                    line(*slot, Role::Leaf)?;
                }
                match keys {
                    Keys::InTurn(keys) => each_line(keys, line)?,
                    Keys::Ranked(ranked) => drop(line(ranked.slot, Role::Keys(ranked))?),
                }
                each_line(values, line)?;
            }
        }
    }
    Ok(())
}

/// The lines for `version`, without comments, if it has a model.
pub fn section_of(schema: &Schema, version: u8) -> Result<Option<Vec<Numbered<'static>>>, Error> {
    // The type that wrote the version knows best, but its successor may have taken over the file.
    if let Some(previous) = schema
        .options
        .previous
        .filter(|old| version <= old.version())
        && let Some(section) = section_of(previous, version)?
    {
        return Ok(Some(section));
    }
    let found = schema
        .options
        .model
        .map(|file| sections::find(file, version));
    found
        .unwrap_or(Ok(None))
        .map_err(|problem| invalid(schema, version, &problem))
}

/// The odds of each slot by the text of a model file, or what is wrong with the text.
pub fn odds_in(file: &str, version: u8, plan: &Plan) -> Result<Option<Vec<Odds>>, String> {
    let section = sections::find(file, version)?;
    section
        .map(|section| Ok(parts_of(&section, plan, Learned::check)?.0))
        .transpose()
}

pub(super) fn invalid(schema: &Schema, version: u8, problem: &str) -> Error {
    let name = schema.name();
    let problem = format_args!("the model of `{name}` does not fit version {version}: {problem}");
    Error::new(ErrorKind::InvalidModel, problem).with_advice(
        "if that version has shipped, restore its layout and its section and raise the version, \
         and otherwise delete the section and make it again",
    )
}

/// The odds that the lines of a section give each slot in `plan`, and its learned model if it has
/// one, or why the lines do not fit.
pub(super) fn parts_of(
    section: &[Numbered<'_>],
    plan: &Plan,
    read: fn(&[Numbered<'_>]) -> Result<Learned, String>,
) -> Result<(Vec<Odds>, Option<Learned>), String> {
    let end = section.iter().position(|(_, text)| is_learned_line(text));
    let (section, rest) = section.split_at(end.unwrap_or(section.len()));
    let learned = end.map(|_| read(rest)).transpose()?;
    let columns = learned.as_ref().map(Learned::columns);
    let mut odds = alloc::vec![Odds::Even; plan.slots.len()];
    each_fitting(section, plan, columns, |slot, _, line| {
        odds[slot] = line.odds.clone()
    })?;
    Ok((odds, learned))
}

/// The slot, role and cases of each line that has a slot. The `@` lines are not read.
pub(super) fn lines_of<'a>(
    section: &[Numbered<'_>],
    plan: &'a Plan,
) -> Result<Vec<(usize, Role<'a>, Vec<u128>)>, String> {
    let end = section.iter().position(|(_, text)| is_learned_line(text));
    let (section, columns) = (
        &section[..end.unwrap_or(section.len())],
        end.and(Some(usize::MAX)),
    );
    let mut lines = Vec::new();
    each_fitting(section, plan, columns, |slot, role, line| {
        lines.push((slot, role, line.cases.clone()))
    })?;
    Ok(lines)
}

/// Hands `take` each line of `section`, which has no `@` lines, once it is found to fit its slot.
fn each_fitting<'a>(
    section: &[Numbered<'_>],
    plan: &'a Plan,
    columns: Option<usize>,
    mut take: impl FnMut(usize, Role<'a>, &Line),
) -> Result<(), String> {
    let mut lines = section.iter();
    each_line(&plan.steps, &mut |slot, role| {
        let label = Line::label_for(&plan.slots[slot].label);
        let (number, text) = lines
            .next()
            .ok_or_else(|| format!("it has no line for `{label}`"))?;
        let line = Line::parse(text).and_then(|line| fitting(line, plan, slot, role, columns));
        let line = line.map_err(|problem| format!("line {number}, for `{label}`: {problem}"))?;
        take(slot, role, &line);
        Ok::<_, String>(line.cases)
    })?;
    match lines.next() {
        Some((number, _)) => Err(format!("line {number} comes after the last field")),
        None => Ok(()),
    }
}

/// `columns` is how many the section has, if it is a learned one.
fn fitting(
    line: Line,
    plan: &Plan,
    slot: usize,
    role: Role<'_>,
    columns: Option<usize>,
) -> Result<Line, String> {
    const KEYS_MISPLACED: &str = "`keys` is for a set or an `unordered` field";
    let slot = &plan.slots[slot];
    if line.last != slot.last {
        let (label, theirs, ours) = (&line.label, line.last, slot.last);
        return Err(format!(
            "it describes `{label}` as 0..={theirs}, but the field is 0..={ours}"
        ));
    }
    let is_arm = |case: &u128| match role {
        Role::Branch(arms) => arms.iter().any(|arm| arm.tag == *case),
        _ => false,
    };
    if let Some(case) = line.cases.iter().find(|case| !is_arm(case)) {
        return Err(format!("the field has no case {case}"));
    }
    let problem = match (&line.odds, role) {
        (Odds::Even, _) => return Ok(line),
        (Odds::Learned { keys: Some(_), .. }, Role::Leaf | Role::Branch(_)) => KEYS_MISPLACED,
        (Odds::Learned { column, keys }, _) => {
            let needed = match role {
                Role::Keys(ranked) if keys.is_none() => key_width(plan, ranked),
                Role::Keys(_) => 1,
                _ => width(slot.last),
            };
            if columns.is_some_and(|columns| column + needed <= columns) {
                return Ok(line);
            }
            "the section lacks a `@column` line that it needs"
        }
        _ if columns.is_some() => "in a section with `@` lines, the only odds are `learned`",
        (Odds::Keys(_), Role::Keys(_)) => return Ok(line),
        (_, Role::Keys(_)) => "a set or an `unordered` field takes only `keys`",
        (Odds::Keys(_), _) => KEYS_MISPLACED,
        _ if matches!(slot.meaning, Meaning::Version) => "a version takes only `cases`",
        _ => return Ok(line),
    };
    Err(problem.to_string())
}
