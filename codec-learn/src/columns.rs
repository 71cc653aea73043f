//! Which column holds each choice, and what the plan tells about that column.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use codec_core::engine::learned::{is_text, width};
use codec_core::engine::{Arm, Keys, Length, Meaning, Odds, Plan, Ranked, Slot, Step};

use crate::census::Seen;
use crate::drawings::Drawings;
use crate::kinship::Arrays;

/// Keys of several parts, such as places on a map, are asked for by name only if they are this few.
const MAX_COMPOUND_KEYS: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    /// A value that changes nothing about what follows it.
    Plain,
    /// A length, a variant or a version, which decides what follows.
    Structure,
    /// A byte or a character of text. A sample's text is made up, so only that of presets is stored.
    Text,
    /// The number of copies of a listed key.
    Copies,
}

#[derive(Clone, Debug)]
pub(crate) struct Column {
    pub(crate) kind: Kind,
    /// The first slot whose choices it holds.
    pub(crate) slot: usize,
    /// The first column of the same list or array, whose count tells the element. A column outside
    /// any is its own anchor.
    pub(crate) anchor: usize,
    /// The column of that list's length, if it stores one.
    pub(crate) length: Option<usize>,
    /// The number of places, if the column goes through them again for each element of a list.
    pub(crate) period: Option<usize>,
    /// The length of that list or array, if it is fixed.
    pub(crate) fixed: Option<usize>,
    /// The path of the element that it is a part of, such as `team[].moves[]`.
    pub(crate) element: String,
    /// The number that the value 0 stands for, if the values are integers.
    pub(crate) lowest: i32,
}

impl Column {
    /// Whether its list or array lies in the element of another.
    pub(crate) fn is_nested(&self) -> bool {
        self.element.matches("[]").count() > 1
    }

    /// Whether `other` is a field of an element that this column's own element lies in.
    pub(crate) fn lies_in(&self, other: &Self) -> bool {
        let outer = &other.element;
        !outer.is_empty() && self.element.len() > outer.len() && self.element.starts_with(outer)
    }
}

/// The columns of a plan, and what the line of each slot says.
pub(crate) struct Mapping {
    pub(crate) columns: Vec<Column>,
    pub(crate) odds: Vec<Odds>,
    pub(crate) cases: Vec<Vec<u128>>,
    /// For each slot, the listed keys that only one list in the samples holds, rising.
    pub(crate) lone_keys: Vec<Vec<u128>>,
}

impl Mapping {
    /// A line lists at most `max_keys` keys.
    pub(crate) fn new(plan: &Plan, seen: &[Seen], drawings: &Drawings, max_keys: usize) -> Self {
        let mut builder = Builder {
            plan,
            seen,
            drawings,
            max_keys,
            arrays: Arrays::new(plan),
            variants: Vec::new(),
            shared: BTreeMap::new(),
            anchors: BTreeMap::new(),
            mapping: Self {
                columns: Vec::new(),
                odds: vec![Odds::Even; seen.len()],
                lone_keys: vec![Vec::new(); seen.len()],
                cases: vec![Vec::new(); seen.len()],
            },
        };
        builder.steps(&plan.steps, Scope::default());
        builder.mapping
    }
}

/// What lies around a slot.
#[derive(Clone, Copy, Default)]
struct Scope {
    /// A hash of the options and nested versions, which a label does not tell apart.
    arms: u64,
    /// Whether the slot is part of a key, as all keys of a map come before its values.
    is_key: bool,
    /// The innermost list's column of lengths, or else its fixed length.
    length: Option<usize>,
    fixed: Option<usize>,
    /// Whether any list around the slot varies in length, and whether one around the innermost does.
    varies: bool,
    outer_varies: bool,
    is_in_list: bool,
}

/// What the slots of one column have in common: their field, the arms and the list around them, their
/// kind and their range.
type Kinship = (String, u64, Option<usize>, Kind, u128, i32);

struct Builder<'a> {
    plan: &'a Plan,
    seen: &'a [Seen],
    drawings: &'a Drawings,
    max_keys: usize,
    arrays: Arrays<'a>,
    /// Where the names of the variants around the slot at hand lie in its label.
    variants: Vec<(usize, usize)>,
    /// The first column of each kinship.
    shared: BTreeMap<Kinship, usize>,
    /// The anchor of each element, by its path, its list's length, and whether it is a key.
    anchors: BTreeMap<(String, Option<usize>, bool), usize>,
    mapping: Mapping,
}

impl Builder<'_> {
    fn steps(&mut self, steps: &[Step], scope: Scope) {
        for step in steps {
            match step {
                Step::Leaf(slot) => drop(self.slot(*slot, self.kind_of(*slot), scope)),
                Step::Branch { slot, arms } => self.branch(*slot, arms, scope),
                Step::List {
                    length,
                    keys,
                    values,
                } => self.list(*length, keys, values, scope),
            }
        }
    }

    fn branch(&mut self, slot: usize, arms: &[Arm], scope: Scope) {
        let Slot { label, meaning, .. } = &self.plan.slots[slot];
        let is_bare =
            matches!(meaning, Meaning::Word(_)) || arms.iter().all(|arm| arm.steps.is_empty());
        let kind = if is_bare {
            Kind::Plain
        } else {
            Kind::Structure
        };
        self.slot(slot, kind, scope);
        for (number, arm) in arms.iter().enumerate() {
            if arm.steps.is_empty() || !self.seen[slot].indices.contains(&arm.tag) {
                continue;
            }
            self.mapping.cases[slot].push(arm.tag);
            if let Meaning::Variant(names) = meaning {
                let start = label.len() + usize::from(!label.is_empty());
                self.variants.push((start, start + names[number].1.len()));
                self.steps(&arm.steps, scope);
                self.variants.pop();
            } else {
                let arms = scope.arms.wrapping_mul(131).wrapping_add(number as u64 + 1);
                self.steps(&arm.steps, Scope { arms, ..scope });
            }
        }
    }

    fn list(&mut self, length: Length, keys: &Keys, values: &[Step], outer: Scope) {
        let (length, fixed, varies) = match length {
            Length::Fixed(len) => (None, Some(len), false),
            Length::Stored(slot) => (
                self.slot(slot, Kind::Structure, outer),
                None,
                self.seen[slot].indices.len() > 1,
            ),
        };
        let scope = Scope {
            length,
            fixed,
            varies: outer.varies || varies,
            outer_varies: outer.varies,
            is_in_list: true,
            is_key: false,
            ..outer
        };
        let of_keys = Scope {
            is_key: true,
            ..scope
        };
        match keys {
            Keys::InTurn(keys) => self.steps(keys, of_keys),
            Keys::Ranked(ranked) => self.ranked(ranked, of_keys, outer.is_in_list),
        }
        self.steps(values, scope);
    }

    fn kind_of(&self, slot: usize) -> Kind {
        match is_text(&self.plan.slots[slot]) && !self.drawings.has(slot) {
            true => Kind::Text,
            false => Kind::Plain,
        }
    }

    /// Gives `slot` its columns, if any sample reaches it, and returns the first.
    fn slot(&mut self, slot: usize, kind: Kind, scope: Scope) -> Option<usize> {
        self.seen[slot].is_reached.then_some(())?;
        let (label, mut column) = self.column(slot, kind, scope);
        let (next, last) = (column.anchor, self.plan.slots[slot].last);
        if !column.element.is_empty() {
            let element = (column.element.clone(), column.length, scope.is_key);
            column.anchor = *self.anchors.entry(element).or_insert(next);
        }
        let kinship = (label, scope.arms, column.length, kind, last, column.lowest);
        let first = *self.shared.entry(kinship).or_insert(next);
        if first == next {
            self.add(column);
        }
        self.mapping.odds[slot] = Odds::Learned {
            column: first,
            keys: None,
        };
        Some(first)
    }

    /// The field of `slot`, and the next column if `slot` got it and were its own anchor.
    fn column(&self, slot: usize, kind: Kind, scope: Scope) -> (String, Column) {
        let Slot { label, meaning, .. } = &self.plan.slots[slot];
        let field = self.arrays.field(label, &self.variants);
        let (length, fixed, repeats) = match field.unrolled {
            None => (scope.length, scope.fixed, scope.outer_varies),
            unrolled => (None, unrolled, scope.varies),
        };
        let column = Column {
            kind,
            slot,
            anchor: self.mapping.columns.len(),
            length,
            fixed,
            period: fixed.filter(|_| repeats),
            element: field.element().to_string(),
            lowest: match meaning {
                Meaning::Integer(_, range) => range.min as i32,
                _ => 0,
            },
        };
        (field.label, column)
    }

    fn add(&mut self, column: Column) {
        let count = match column.kind {
            Kind::Copies => 1,
            _ => width(self.plan.slots[column.slot].last),
        };
        (self.mapping.columns).extend(std::iter::repeat_n(column, count));
    }

    fn ranked(&mut self, ranked: &Ranked, scope: Scope, is_nested: bool) {
        if !self.seen[ranked.slot].is_reached {
            return;
        }
        let column = self.mapping.columns.len();
        let counts = self.key_counts(ranked);
        let keys = self.listed_keys(ranked, &counts, is_nested);
        match &keys {
            Some(keys) => {
                let lone = counts.iter().filter(|(_, count)| **count == 1);
                self.mapping.lone_keys[ranked.slot] = lone.map(|(&key, _)| key).collect();
                let period = is_nested.then_some(keys.len());
                let copies = self.column(ranked.slot, Kind::Copies, scope).1;
                self.add(Column { period, ..copies });
            }
            None => (ranked.parts.iter()).for_each(|&part| {
                let digits = self.column(part, self.kind_of(part), scope).1;
                self.add(Column {
                    anchor: column,
                    ..digits
                });
            }),
        }
        self.mapping.odds[ranked.slot] = Odds::Learned { column, keys };
    }

    /// How many lists hold each key. Sets with the same range of keys are counted together, so that
    /// they list the same keys, and each can look at the other's answer.
    fn key_counts(&self, ranked: &Ranked) -> BTreeMap<u128, u32> {
        let last = self.plan.slots[ranked.slot].last;
        let mut counts = BTreeMap::<u128, u32>::new();
        let alike = self
            .seen
            .iter()
            .zip(&self.plan.slots)
            .filter(|(_, slot)| slot.last == last);
        for (key, count) in alike.flat_map(|(seen, _)| &seen.keys) {
            *counts.entry(*key).or_default() += count;
        }
        counts
    }

    /// The keys to ask for, commonest first, or `None` if the keys are better coded in turn.
    fn listed_keys(
        &self,
        ranked: &Ranked,
        counts: &BTreeMap<u128, u32>,
        is_nested: bool,
    ) -> Option<Vec<u128>> {
        // Every list pays in time for every listed key, and a nested one may come many times.
        let room = if is_nested {
            self.max_keys.min(32)
        } else {
            self.max_keys
        };
        let mut keys: Vec<u128> = counts.keys().copied().collect();
        keys.sort_by_key(|key| Reverse(counts[key]));
        keys.truncate(room);
        let recurring = keys
            .iter()
            .map(|key| counts[key])
            .filter(|&count| count > 1);
        let is_worth_asking = 2 * recurring.sum::<u32>() >= counts.values().sum::<u32>();
        let is_few = counts.len() <= room.min(MAX_COMPOUND_KEYS);
        let is_text = ranked
            .parts
            .iter()
            .any(|&part| self.kind_of(part) == Kind::Text);
        (!is_text && (is_few || ranked.parts.len() == 1 && is_worth_asking)).then_some(keys)
    }
}
