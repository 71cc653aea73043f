//! What a section says of each slot, before it is put in lines.

use codec_core::engine::Meaning;
use codec_core::engine::inherited::Runs;

use super::tree::{Count, Part, Place};

#[derive(Clone, PartialEq)]
pub(super) enum Entry {
    /// The entries that follow are for the next `count` elements of the list at `depth`.
    For {
        depth: usize,
        count: usize,
    },
    Slot(Rule),
}

/// How one slot is coded. Old slots are named by their lines.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Rule {
    pub(super) last: u128,
    pub(super) passed: Vec<usize>,
    pub(super) old: Option<usize>,
    /// Empty if every index is usual.
    pub(super) usual: Vec<Runs>,
    pub(super) cases: Vec<u128>,
    /// Whether the old line has the same last and the same cases.
    pub(super) is_kept: bool,
}

impl Rule {
    pub(super) fn dense(place: &Place) -> Self {
        Self {
            last: place.slot.last,
            ..Self::default()
        }
    }

    /// The rule for a slot that the old model lacks, and that usually holds `index`.
    pub(super) fn usually(place: &Place, index: u128) -> Self {
        let usual = (place.slot.last > 0).then(|| Runs::between(index, index));
        Self {
            usual: Vec::from_iter(usual),
            ..Self::dense(place)
        }
    }
}

/// The entries for one run of steps: the whole value, an arm or a list's element.
#[derive(Default)]
pub(super) struct Sequence {
    /// How many lists it is in.
    pub(super) depth: usize,
    entries: Vec<Entry>,
    /// The old lines that the next slot passes first.
    pending: Vec<usize>,
    /// The place of the latest slot that is not inside an arm or an element.
    latest: Option<usize>,
}

impl Sequence {
    pub(super) fn at(depth: usize) -> Self {
        Self {
            depth,
            ..Self::default()
        }
    }

    /// Adds a slot, and then the entries of its cases.
    pub(super) fn push(&mut self, mut rule: Rule, inner: Vec<Entry>) {
        rule.passed = std::mem::take(&mut self.pending);
        self.latest = Some(self.entries.len());
        self.entries.push(Entry::Slot(rule));
        self.entries.extend(inner);
    }

    /// Adds the elements of a list, each entry of `runs` for so many. The last run takes the rest.
    pub(super) fn push_elements(&mut self, runs: Vec<(usize, Vec<Entry>)>) {
        let (depth, mut runs) = (self.depth, merged(runs).into_iter().peekable());
        while let Some((count, entries)) = runs.next() {
            self.entries
                .extend(runs.peek().map(|_| Entry::For { depth, count }));
            self.entries.extend(entries);
        }
    }

    /// Takes the old model past one slot, so that its history stays in step.
    pub(super) fn pass(&mut self, old: &Place) {
        self.pending.extend(old.line);
    }

    /// Takes the old model past the slots that every value of `old` has.
    pub(super) fn pass_all(&mut self, old: &Part) {
        match old {
            Part::Choice(place, arms) => {
                self.pass(place);
                if let Meaning::Version = place.slot.meaning {
                    place
                        .modelled_arm(arms)
                        .into_iter()
                        .for_each(|arm| self.pass_all(arm));
                }
            }
            Part::Fields(fields) => {
                let members = fields.members.iter().flat_map(|(_, part)| part);
                members.for_each(|part| self.pass_all(part));
            }
            Part::Items(parts) | Part::Elements(parts) => {
                parts.iter().for_each(|it| self.pass_all(it))
            }
            Part::List(list) => {
                if let Count::Stored(place) = &list.length {
                    self.pass(place);
                }
            }
        }
    }

    /// A section can pass a line only before a slot, so lines at the very end are passed one slot early.
    pub(super) fn finish(mut self) -> Vec<Entry> {
        if let Some(Entry::Slot(rule)) = self.latest.map(|at| &mut self.entries[at]) {
            rule.passed.extend(self.pending);
        }
        self.entries
    }
}

/// `runs`, with equal neighbours joined.
pub(super) fn merged(mut runs: Vec<(usize, Vec<Entry>)>) -> Vec<(usize, Vec<Entry>)> {
    runs.dedup_by(|next, run| {
        let is_same = next.1 == run.1;
        run.0 += if is_same { next.0 } else { 0 };
        is_same
    });
    runs
}

/// Whether `entries` say nothing that leaving their arm out of the cases would not.
pub(super) fn are_dense(entries: &[Entry]) -> bool {
    entries.iter().all(|entry| match entry {
        Entry::Slot(rule) => rule.old.is_none() && rule.usual.is_empty() && rule.passed.is_empty(),
        Entry::For { .. } => true,
    })
}
