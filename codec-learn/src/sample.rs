//! A sample as the values of its columns, and as a line of a model.

use std::collections::BTreeMap;

use codec_core::Error;
use codec_core::engine::learned::{Columns, DIGITS, JUMP, MAX_ZEROS, ZEROS};
use codec_core::engine::{Halt, Odds, Plan, Ranked};

use crate::census::{Listener, replay};
use crate::columns::{Column, Kind, Mapping};

/// One value of one column.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Event {
    pub(crate) column: usize,
    pub(crate) last: i32,
    pub(crate) value: i32,
}

/// The events of one value, in wire order.
pub(crate) type Sample = Vec<Event>;

/// The events of `choices`. A model lists no key that only a stranger to it has, so `as_stranger`
/// answers no to the keys that no other sample holds.
pub(crate) fn from_choices(
    plan: &Plan,
    mapping: &Mapping,
    choices: &[u128],
    as_stranger: bool,
) -> Result<Sample, Error> {
    record(plan, mapping, choices, as_stranger).map(|recorder| recorder.events)
}

/// A list among the events of a sample.
pub(crate) struct List {
    /// Where each element starts, and where the last one ends. The length comes just before the first.
    pub(crate) bounds: Vec<usize>,
}

/// The lists in `choices` that can gain and lose elements.
pub(crate) fn lists(plan: &Plan, mapping: &Mapping, choices: &[u128]) -> Vec<List> {
    let Ok(Recorder {
        events, mut lists, ..
    }) = record(plan, mapping, choices, false)
    else {
        return Vec::new();
    };
    lists.retain(|List { bounds }| {
        let first = events
            .get(bounds[0])
            .map(|event| &mapping.columns[event.column]);
        let length = bounds[0].checked_sub(1).map(|at| events[at].column);
        first.is_some_and(|it| it.length.is_some() && it.length == length && it.kind != Kind::Text)
    });
    lists
}

fn record<'a>(
    plan: &'a Plan,
    mapping: &'a Mapping,
    choices: &[u128],
    as_stranger: bool,
) -> Result<Recorder<'a>, Error> {
    let mut recorder = Recorder {
        plan,
        mapping,
        as_stranger,
        events: Vec::new(),
        lists: Vec::new(),
        open: Vec::new(),
        last_left: 0,
    };
    replay(plan, choices, &mut recorder).map(|()| recorder)
}

struct Recorder<'a> {
    plan: &'a Plan,
    mapping: &'a Mapping,
    as_stranger: bool,
    events: Vec<Event>,
    lists: Vec<List>,
    /// The lists around the event at hand, and the one whose element ended last, by their numbers.
    open: Vec<usize>,
    last_left: usize,
}

impl Columns for Recorder<'_> {
    fn value(&mut self, column: usize, last: i32, value: i32) -> Result<i32, Halt> {
        self.events.push(Event {
            column,
            last,
            value,
        });
        Ok(value)
    }
}

impl Listener for Recorder<'_> {
    fn enter(&mut self, index: usize) {
        if index == 0 {
            self.last_left = self.lists.len();
            let bounds = vec![self.events.len()];
            self.lists.push(List { bounds });
        }
        self.open.push(self.last_left);
    }

    fn leave(&mut self) {
        self.last_left = self.open.pop().unwrap_or_default();
        self.lists[self.last_left].bounds.push(self.events.len());
    }

    fn choice(&mut self, slot: usize, index: u128) -> Result<(), Halt> {
        match self.mapping.odds[slot] {
            Odds::Learned { column, .. } => self
                .digits(column, self.plan.slots[slot].last, index)
                .map(drop),
            _ => Ok(()),
        }
    }

    fn keys(&mut self, ranked: &Ranked, keys: &[u128]) -> Result<(), Halt> {
        let Odds::Learned {
            column,
            keys: listed,
        } = &self.mapping.odds[ranked.slot]
        else {
            return Ok(());
        };
        match listed {
            Some(listed) => {
                let lone = &self.mapping.lone_keys[ranked.slot];
                let is_known = |key: &u128| !self.as_stranger || lone.binary_search(key).is_err();
                let known: Vec<_> = keys.iter().copied().filter(is_known).collect();
                self.copies(*column, listed, ranked.repeats, keys.len(), &known)
            }
            None => self.keys_in_turn(*column, self.plan, ranked, keys.len(), keys),
        }
        .map(drop)
    }
}

/// The `@sample` line that stores `sample`. Unless it `is_preset`, its text is made up and left out.
pub(crate) fn line(sample: &Sample, columns: &[Column], is_preset: bool) -> String {
    let kept = sample
        .iter()
        .filter(|event| is_preset || columns[event.column].kind != Kind::Text);
    line_of(kept.map(|event| (event.column, event.value)))
}

/// The `@sample` line of `events`, each of which is a column and a value.
pub(crate) fn line_of(events: impl Iterator<Item = (usize, i32)>) -> String {
    let mut line = Line {
        text: "@sample ".to_string(),
        zeros: 0,
    };
    // The column that came after each column last time.
    let mut followers = BTreeMap::new();
    let mut before: Option<usize> = None;
    for (column, value) in events {
        let expected = followers
            .insert(before, column)
            .unwrap_or(before.map_or(0, |it| it + 1));
        if expected != column {
            line.push(&[JUMP, column as u32]);
        }
        match value {
            0 => line.zeros += 1,
            _ => line.push(&[value as u32 + 2]),
        }
        if line.zeros == MAX_ZEROS {
            line.push(&[]);
        }
        before = Some(column);
    }
    // A line needs some data, and a jump that nothing follows means nothing.
    line.push(if before.is_none() { &[JUMP, 0] } else { &[] });
    line.text + "\n"
}

struct Line {
    text: String,
    /// Zeros that are not written yet.
    zeros: u32,
}

impl Line {
    fn push(&mut self, numbers: &[u32]) {
        let zeros = match std::mem::take(&mut self.zeros) {
            count @ ..3 => vec![2; count as usize],
            count => vec![ZEROS, count],
        };
        for &number in zeros.iter().chain(numbers) {
            for place in (0..=number.max(1).ilog2() / 5).rev() {
                let digit = (number >> (5 * place) & 31) + if place > 0 { 32 } else { 0 };
                self.text.push(DIGITS[digit as usize].into());
            }
        }
    }
}
