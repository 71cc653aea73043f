//! Matching the lines of an inherited section to the slots of two versions.

use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};
use core::ops::Range;

use super::Runs;
use super::line::{Line, Script, SlotLine};
use crate::engine::model::bind::{Role, lines_of};
use crate::engine::model::line::require;
use crate::engine::model::sections::Numbered;
use crate::engine::plan::{Keys, Length, Plan, Ranked, Step};

/// The most lines for one slot, as each choice may look at all of them.
const MAX_RULES: usize = 1024;

/// The section that is inherited from, and the plan of its version.
#[derive(Clone, Copy)]
pub struct Ancestor<'a> {
    /// Its lines.
    pub section: &'a [Numbered<'a>],
    /// The plan that they fit.
    pub plan: &'a Plan,
}

impl Ancestor<'_> {
    /// The slot and the cases of each of its lines that has a slot, or why they do not fit.
    pub fn lines(self) -> Result<Vec<(usize, Vec<u128>)>, String> {
        let lines = lines_of(self.section, self.plan)?.into_iter();
        Ok(lines.map(|(slot, _, cases)| (slot, cases)).collect())
    }
}

/// How one slot is coded, in some elements of the lists around it.
#[derive(Clone, Debug)]
pub(super) struct Rule {
    /// The elements that it is for, in each list from the outermost on.
    elements: Vec<Range<usize>>,
    /// The old slots that the model is taken past first.
    pub(super) passed: Vec<usize>,
    /// The old slot that codes a usual index.
    pub(super) old: Option<usize>,
    /// The place of its line in the script.
    line: usize,
}

/// An inherited section that has been matched to both plans.
#[derive(Debug)]
pub(in crate::engine::model) struct Rules {
    by_slot: Vec<Vec<Rule>>,
    lines: Vec<(usize, Line)>,
    /// The ranked keys of the old version, by rising slot.
    old_keys: Vec<Ranked>,
}

impl Rules {
    pub(in crate::engine::model) fn new(
        section: &[Numbered<'_>],
        plan: &Plan,
        ancestor: Ancestor<'_>,
    ) -> Result<Self, String> {
        let Script { lines, order } = Script::parse(section)?;
        let old_lines = lines_of(ancestor.section, ancestor.plan)
            .map_err(|problem| format!("the section that it inherits does not fit: {problem}"))?;
        let mut matcher = Matcher {
            plan,
            old_plan: ancestor.plan,
            old_lines: &old_lines,
            next_old: 0,
            lines: &lines,
            order: &order,
            elements: Vec::new(),
            by_slot: vec![Vec::new(); plan.slots.len()],
        };
        matcher.steps(&plan.steps)?;
        if let Some(&extra) = matcher.order.first() {
            return Err(format!(
                "line {} comes after the last field",
                lines[extra].0
            ));
        }
        let old_keys = old_lines.iter().filter_map(|line| match line.1 {
            Role::Keys(ranked) => Some(ranked.clone()),
            _ => None,
        });
        Ok(Self {
            by_slot: matcher.by_slot,
            old_keys: old_keys.collect(),
            lines,
        })
    }

    /// The rule of `slot` within the list elements at `indices`, and its usual indices.
    pub(super) fn find(&self, slot: usize, indices: &[usize]) -> Option<(&Rule, &[Runs])> {
        let applies =
            |rule: &&Rule| (rule.elements.iter().zip(indices)).all(|(it, at)| it.contains(at));
        let rule = self.by_slot[slot].iter().find(applies)?;
        match &self.lines[rule.line].1 {
            Line::Slot(line) => Some((rule, &line.usual)),
            _ => Some((rule, &[])),
        }
    }

    /// The ranked keys in the old `slot`, which must hold some.
    pub(super) fn old_keys(&self, slot: usize) -> &Ranked {
        &self.old_keys[self.old_keys.partition_point(|keys| keys.slot < slot)]
    }
}

type OldLine<'a> = (usize, Role<'a>, Vec<u128>);

struct Matcher<'a> {
    plan: &'a Plan,
    old_plan: &'a Plan,
    old_lines: &'a [OldLine<'a>],
    next_old: usize,
    lines: &'a [(usize, Line)],
    /// The lines that are still to come.
    order: &'a [usize],
    elements: Vec<Range<usize>>,
    by_slot: Vec<Vec<Rule>>,
}

impl<'a> Matcher<'a> {
    fn steps(&mut self, steps: &[Step]) -> Result<(), String> {
        for step in steps {
            match step {
                Step::Leaf(slot) => drop(self.slot(*slot, Role::Leaf)?),
                Step::Branch { slot, arms } => {
                    for arm in self.slot(*slot, Role::Branch(arms))? {
                        self.steps(&arms[arm].steps)?;
                    }
                }
                Step::List {
                    length,
                    keys,
                    values,
                } => {
                    if let Length::Stored(slot) = length {
                        self.slot(*slot, Role::Leaf)?;
                    }
                    match keys {
                        Keys::InTurn(keys) => self.elements(keys)?,
                        Keys::Ranked(ranked) => drop(self.slot(ranked.slot, Role::Keys(ranked))?),
                    }
                    self.elements(values)?;
                }
            }
        }
        Ok(())
    }

    /// Matches the `steps` of an element once for each `@for`, and then for the other elements.
    fn elements(&mut self, steps: &[Step]) -> Result<(), String> {
        let mut start = 0usize;
        while start < usize::MAX && !steps.is_empty() {
            let end = match self.order.first().map(|&next| &self.lines[next].1) {
                Some(&Line::For { depth, count }) if depth == self.elements.len() => {
                    self.order = &self.order[1..];
                    start.saturating_add(count).min(usize::MAX - 1)
                }
                _ => usize::MAX,
            };
            self.elements.push(start..end);
            self.steps(steps)?;
            self.elements.pop();
            start = end;
        }
        Ok(())
    }

    /// Takes the lines of `slot`, and returns the places of the arms whose lines follow.
    fn slot(&mut self, slot: usize, role: Role<'_>) -> Result<Vec<usize>, String> {
        let label = &self.plan.slots[slot].label;
        let mut rule = Rule {
            elements: self.elements.clone(),
            passed: Vec::new(),
            old: None,
            line: 0,
        };
        while let Some(&next) = self.order.split_off_first() {
            rule.line = next;
            let (at, line) = &self.lines[next];
            let arms = self.apply(line, slot, role, &mut rule);
            let arms = arms.map_err(|problem| format!("line {at}, for `{label}`: {problem}"))?;
            if let Some(arms) = arms {
                self.by_slot[slot].push(rule);
                return Ok(arms);
            }
        }
        Err(format!("it has no line for `{label}`"))
    }

    /// Adds `line` to `rule`. If that completes the rule, returns the places of its arms.
    fn apply(
        &mut self,
        line: &Line,
        slot: usize,
        role: Role<'_>,
        rule: &mut Rule,
    ) -> Result<Option<Vec<usize>>, String> {
        let has_room = self.by_slot[slot].len() < MAX_RULES;
        require(has_room, "the field has more lines than the format allows")?;
        let last = self.plan.slots[slot].last;
        let arms = match role {
            Role::Branch(arms) => arms,
            _ => &[],
        };
        const NO_CASE: &str = "the field lacks one of the cases";
        match line {
            Line::For { .. } => return Err("`@for` must come before an element of a list".into()),
            Line::Skip(lines) => {
                let next = self.next_old.checked_add_signed(*lines);
                let next = next.filter(|&next| next <= self.old_lines.len());
                self.next_old = next.ok_or("`@skip` leaves the old section")?;
            }
            Line::Pass => {
                let (old, role, _) = self.old_line()?;
                require(!matches!(role, Role::Keys(_)), "`@pass` is not for keys")?;
                rule.passed.push(*old);
            }
            Line::Keep => {
                let (old, _, cases) = self.old_like(role, last)?;
                rule.old = Some(*old);
                let place = |case| arms.binary_search_by_key(case, |arm| arm.tag).ok();
                let places = cases.iter().map(place).collect::<Option<_>>();
                return Ok(Some(places.ok_or(NO_CASE)?));
            }
            Line::Slot(line) => {
                let last_usual = self.last_usual(line, slot, role)?;
                if line.is_old {
                    rule.old = Some(self.old_like(role, last_usual)?.0);
                }
                let is_case = |&place: &usize| line.cases.rank(arms[place].tag).is_ok();
                let places = Vec::from_iter((0..arms.len()).filter(is_case));
                let are_all =
                    line.cases.is_empty() || places.len() as u128 > line.cases.last_rank();
                require(are_all, NO_CASE)?;
                return Ok(Some(places));
            }
        }
        Ok(None)
    }

    /// The highest rank of a usual index or key, once `line` is found to fit `slot`.
    fn last_usual(&self, line: &SlotLine, slot: usize, role: Role<'_>) -> Result<u128, String> {
        let (theirs, ours) = (line.last, self.plan.slots[slot].last);
        if theirs != ours {
            return Err(format!(
                "it describes 0..={theirs}, but the field is 0..={ours}"
            ));
        } else if line.usual.is_empty() {
            return Ok(ours);
        }
        let parts = match role {
            Role::Keys(ranked) => &ranked.parts,
            _ => core::slice::from_ref(&slot),
        };
        let fits = |(usual, &part): (&Runs, &usize)| usual.is_within(self.plan.slots[part].last);
        let all_fit = line.usual.len() == parts.len() && line.usual.iter().zip(parts).all(fits);
        require(all_fit, "`usual` does not fit the field")?;
        Ok(last_key(&line.usual))
    }

    fn old_line(&mut self) -> Result<&'a OldLine<'a>, String> {
        let line = self.old_lines.get(self.next_old);
        self.next_old += 1;
        line.ok_or_else(|| "the old section has no more lines".into())
    }

    /// The next old line, which must be for the same sort of slot and end at `last`.
    fn old_like(&mut self, role: Role<'_>, last: u128) -> Result<&'a OldLine<'a>, String> {
        let repeats = |role| match role {
            Role::Keys(ranked) => Some(ranked.repeats),
            _ => None,
        };
        let line = self.old_line()?;
        let old = &self.old_plan.slots[line.0];
        if old.last == last && repeats(line.1) == repeats(role) {
            return Ok(line);
        }
        Err(format!(
            "it does not match the old `{}`, which is 0..={}",
            old.label, old.last
        ))
    }
}

/// The highest number whose digits are ranks in `usual`.
pub(super) fn last_key(usual: &[Runs]) -> u128 {
    // The count only wraps for a 128-bit part, before which the key is still 0.
    let append = |key: u128, last: u128| key * last.wrapping_add(1) + last;
    usual.iter().map(Runs::last_rank).fold(0, append)
}
