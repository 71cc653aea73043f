//! The entries for a part that the old version lacks.

use std::collections::BTreeSet;
use std::slice::Iter;

use codec_core::engine::inherited::Runs;

use super::entries::{Entry, Rule, Sequence, are_dense, merged};
use super::tree::{Count, List, Part, RankedKeys};

/// A default with more runs of different elements would take too many lines, and its elements are dense.
const MAX_RUNS: usize = 64;

/// Adds `part`, whose usual value makes the next of the `usual` choices. Without choices it is dense.
pub(super) fn add(part: &Part, usual: &mut Iter<'_, u128>, to: &mut Sequence) {
    match part {
        Part::Choice(place, arms) => {
            let Some(&index) = usual.next() else {
                return to.push(Rule::dense(place), Vec::new());
            };
            let mut rule = Rule::usually(place, index);
            let arm = arms.iter().find(|(tag, _)| *tag == index);
            let inner = arm.map(|(_, arm)| entries(arm, usual, to.depth));
            let inner = inner.filter(|inner| !are_dense(inner));
            rule.cases.extend(inner.as_ref().and(Some(index)));
            to.push(rule, inner.unwrap_or_default());
        }
        Part::Fields(fields) => {
            let members = fields.members.iter().flat_map(|(_, part)| part);
            members.for_each(|part| add(part, usual, to));
        }
        Part::Items(parts) | Part::Elements(parts) => {
            parts.iter().for_each(|it| add(it, usual, to))
        }
        Part::List(list) => {
            let length = match (&list.length, usual.as_slice()) {
                (Count::Fixed(_), []) => 0,
                (Count::Fixed(length), _) => *length,
                (Count::Stored(place), _) => {
                    let length = usual.next().copied();
                    let rule = length.map_or(Rule::dense(place), |it| Rule::usually(place, it));
                    to.push(rule, Vec::new());
                    length.unwrap_or(0) as usize
                }
            };
            add_keys(list, length, usual, to);
            if let Some(value) = &list.value {
                add_elements(value, length, usual, to);
            }
        }
    }
}

/// The entries of `part` alone, inside `depth` lists.
pub(super) fn entries(part: &Part, usual: &mut Iter<'_, u128>, depth: usize) -> Vec<Entry> {
    let mut sequence = Sequence::at(depth);
    add(part, usual, &mut sequence);
    sequence.finish()
}

/// Adds the keys of `list`, which usually has `length` of them.
pub(super) fn add_keys(list: &List, length: usize, usual: &mut Iter<'_, u128>, to: &mut Sequence) {
    match (&list.ranked, &list.key) {
        (Some(ranked), _) => to.push(ranked_rule(ranked, length, usual), Vec::new()),
        (None, Some(key)) => add_elements(key, length, usual, to),
        (None, None) => {}
    }
}

/// Adds the `element` of a list that usually has `length` of them.
pub(super) fn add_elements(
    element: &Part,
    length: usize,
    usual: &mut Iter<'_, u128>,
    to: &mut Sequence,
) {
    let depth = to.depth + 1;
    let runs = merged(Vec::from_iter(
        (0..length).map(|_| (1, entries(element, usual, depth))),
    ));
    to.push_elements(match runs.len() {
        1..=MAX_RUNS => runs,
        _ => vec![(1, entries(element, &mut [].iter(), depth))],
    });
}

/// In each part of a key, the usual indices are those that the `length` usual keys have there.
fn ranked_rule(ranked: &RankedKeys, length: usize, usual: &mut Iter<'_, u128>) -> Rule {
    let mut parts = vec![BTreeSet::new(); ranked.lasts.len()];
    for _ in 0..length {
        parts.iter_mut().for_each(|part| part.extend(usual.next()));
    }
    let runs = |part| Runs::of(part).filter(|runs| !runs.is_empty());
    Rule {
        usual: (parts.into_iter().map(runs).collect::<Option<_>>()).unwrap_or_default(),
        ..Rule::dense(&ranked.place)
    }
}
