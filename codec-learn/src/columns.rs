//! Which column holds each choice, and what the plan tells about that column.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use codec_core::engine::learned::{is_text, width};
use codec_core::engine::{Keys, Length, Meaning, Odds, Plan, Ranked, Step};

use crate::census::Seen;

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
    pub(crate) fn new(plan: &Plan, seen: &[Seen], max_keys: usize) -> Self {
        let mut builder = Builder {
            plan,
            seen,
            max_keys,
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
    /// The slot and the tag of the innermost branch.
    arm: Option<(usize, u128)>,
    /// The number of columns before the innermost list whose elements share slots.
    list: Option<usize>,
    length: Option<usize>,
    period: Option<usize>,
    /// Whether any list around the slot varies in length.
    varies: bool,
}

/// What the slots of one column have in common: their arm, their label without its first index,
/// their last, and whether they are text.
type Kinship = (Option<(usize, u128)>, String, u128, bool);

struct Builder<'a> {
    plan: &'a Plan,
    seen: &'a [Seen],
    max_keys: usize,
    /// The first column of slots that are the same field of an array's elements.
    shared: BTreeMap<Kinship, usize>,
    /// The anchor of each array whose elements have slots of their own, by its label.
    anchors: BTreeMap<String, usize>,
    mapping: Mapping,
}

impl Builder<'_> {
    fn steps(&mut self, steps: &[Step], scope: Scope) {
        for step in steps {
            match step {
                Step::Leaf(slot) => drop(self.slot(*slot, self.kind_of(*slot), scope)),
                Step::Branch { slot, arms } => {
                    let is_bare = arms.iter().all(|arm| arm.steps.is_empty())
                        || matches!(self.plan.slots[*slot].meaning, Meaning::Word(_));
                    self.slot(
                        *slot,
                        if is_bare {
                            Kind::Plain
                        } else {
                            Kind::Structure
                        },
                        scope,
                    );
                    for arm in arms {
                        if !arm.steps.is_empty() && self.seen[*slot].indices.contains(&arm.tag) {
                            self.mapping.cases[*slot].push(arm.tag);
                            let scope = Scope {
                                arm: Some((*slot, arm.tag)),
                                ..scope
                            };
                            self.steps(&arm.steps, scope);
                        }
                    }
                }
                Step::List {
                    length,
                    keys,
                    values,
                } => self.list(*length, keys, values, scope),
            }
        }
    }

    fn list(&mut self, length: Length, keys: &Keys, values: &[Step], outer: Scope) {
        let (length, period, varies) = match length {
            Length::Fixed(len) => (None, outer.varies.then_some(len), false),
            Length::Stored(slot) => (
                self.slot(slot, Kind::Structure, outer),
                None,
                self.seen[slot].indices.len() > 1,
            ),
        };
        let inner = |columns: &[Column]| Scope {
            list: Some(columns.len()),
            length,
            period,
            varies: outer.varies || varies,
            ..outer
        };
        let scope = inner(&self.mapping.columns);
        match keys {
            Keys::InTurn(keys) => self.steps(keys, scope),
            Keys::Ranked(ranked) => self.ranked(ranked, scope, outer.list.is_some()),
        }
        self.steps(values, inner(&self.mapping.columns));
    }

    fn kind_of(&self, slot: usize) -> Kind {
        match is_text(&self.plan.slots[slot]) {
            true => Kind::Text,
            false => Kind::Plain,
        }
    }

    /// Gives `slot` its columns, if any sample reaches it, and returns the first.
    fn slot(&mut self, slot: usize, kind: Kind, scope: Scope) -> Option<usize> {
        self.seen[slot].is_reached.then_some(())?;
        let (label, last) = (&self.plan.slots[slot].label, self.plan.slots[slot].last);
        let next = self.mapping.columns.len();
        let (mut column, mut anchor) = (next, scope.list.unwrap_or(next));
        let indexed = label
            .split_once('[')
            .and_then(|(array, rest)| Some((array, rest.split_once(']')?.1)));
        if let (None, Some((array, field))) = (scope.list, indexed) {
            let kinship = (
                scope.arm,
                format!("{array}[]{field}"),
                last,
                kind == Kind::Text,
            );
            column = *self.shared.entry(kinship).or_insert(next);
            anchor = *self.anchors.entry(array.to_string()).or_insert(next);
        }
        if column == next {
            self.add(slot, kind, anchor, scope);
        }
        self.mapping.odds[slot] = Odds::Learned { column, keys: None };
        Some(column)
    }

    fn add(&mut self, slot: usize, kind: Kind, anchor: usize, scope: Scope) {
        let count = match kind {
            Kind::Copies => 1,
            _ => width(self.plan.slots[slot].last),
        };
        let column = Column {
            kind,
            slot,
            anchor,
            length: scope.length,
            period: scope.period,
        };
        self.mapping
            .columns
            .extend(std::iter::repeat_n(column, count));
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
                self.add(ranked.slot, Kind::Copies, column, Scope { period, ..scope });
            }
            None => (ranked.parts.iter()).for_each(|&part| {
                self.add(part, self.kind_of(part), column, scope);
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
