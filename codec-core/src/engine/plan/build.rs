//! From a layout to its plan.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use alloc::{format, vec};

use super::{Arm, Budget, Keys, Length, Meaning, Plan, Ranked, Slot, Step, TooLarge};
use crate::Schema;
use crate::choice::Choice;
use crate::engine::layout::{Layout, Member};
use crate::schema::integer::{IntLayout, IntType};
use crate::schema::varint::Parts;

/// Array elements get slots of their own while the lengths around them multiply to at most this.
/// Model files have a line for each slot, so it is part of their format.
pub const MAX_UNROLLED: usize = 64;

/// A key is ranked if it has at most this many choices, and at most this many bits.
const MAX_KEY_SIZE: usize = 128;

/// Where in the type the builder is.
#[derive(Clone, Copy)]
struct Place<'a> {
    path: &'a str,
    /// The product of the lengths of the unrolled arrays around it.
    copies: usize,
}

impl<'a> Place<'a> {
    fn join(self, name: &str) -> String {
        match self.path {
            "" => name.to_string(),
            path => format!("{path}.{name}"),
        }
    }

    /// The path that the elements of a list here share.
    fn element(self) -> String {
        format!("{}[]", self.path)
    }

    fn at(self, path: &'a str) -> Self {
        Self { path, ..self }
    }
}

impl Plan {
    /// The plan of `schema` at `version`, which is at most its own. A compiled type comes from the
    /// program itself, so its size is not limited.
    pub fn new(schema: &Schema, version: u8) -> Self {
        let unlimited = &mut Budget::of_parts(usize::MAX);
        Self::build(&Layout::of(schema, version), unlimited)
    }

    /// The plan of `layout`, if `budget` has room for it.
    pub fn within(layout: &Layout, budget: &mut Budget) -> Result<Self, TooLarge> {
        let plan = Self::build(layout, budget);
        budget.spend("").map(|()| plan)
    }

    /// Leaves out whatever `budget` has no room for.
    fn build(layout: &Layout, budget: &mut Budget) -> Self {
        let slots = Vec::new();
        let mut builder = Builder { slots, budget };
        let place = Place {
            path: "",
            copies: 1,
        };
        let steps = builder.value(layout, place);
        let mut runs = vec![0; builder.slots.len()];
        count_runs(&steps, &mut runs);
        let count = |slot: &Slot| u32::try_from(slot.last).map_or(0, |last| last.wrapping_add(1));
        Self {
            counts: builder.slots.iter().map(count).collect(),
            slots: builder.slots,
            steps,
            runs,
        }
    }
}

/// Slots are numbered as they are made, so neighbouring leaves have neighbouring slots.
fn count_runs(steps: &[Step], runs: &mut [usize]) {
    let mut run = 0;
    for step in steps.iter().rev() {
        run = if matches!(step, Step::Leaf(_)) {
            run + 1
        } else {
            0
        };
        match step {
            Step::Leaf(slot) => runs[*slot] = run,
            Step::Branch { arms, .. } => arms.iter().for_each(|arm| count_runs(&arm.steps, runs)),
            Step::List { keys, values, .. } => {
                if let Keys::InTurn(keys) = keys {
                    count_runs(keys, runs);
                }
                count_runs(values, runs);
            }
        }
    }
}

struct Builder<'a> {
    slots: Vec<Slot>,
    budget: &'a mut Budget,
}

impl Builder<'_> {
    fn slot(&mut self, label: &str, last: u128, meaning: Meaning) -> usize {
        self.slots.push(Slot {
            label: label.to_string(),
            last,
            meaning,
            open: false,
            clamps: false,
            in_uuid: false,
        });
        self.slots.len() - 1
    }

    fn leaf(&mut self, place: Place<'_>, last: u128, meaning: Meaning) -> Step {
        Step::Leaf(self.slot(place.path, last, meaning))
    }

    fn length(&mut self, place: Place<'_>, last: u128, meaning: Meaning) -> Length {
        Length::Stored(self.slot(&place.join("(length)"), last, meaning))
    }

    fn value(&mut self, layout: &Layout, place: Place<'_>) -> Vec<Step> {
        let mut steps = Vec::new();
        self.add(layout, place, &mut steps);
        steps
    }

    /// Appends the steps of one value.
    fn add(&mut self, layout: &Layout, place: Place<'_>, steps: &mut Vec<Step>) {
        if self.budget.spend(place.path).is_err() {
            return;
        }
        let last = layout.choice().map_or(0, |choice| choice.last);
        let first_slot = self.slots.len();
        let step = match layout {
            Layout::Bool => self.leaf(place, last, Meaning::Flag),
            Layout::Integer {
                int,
                range,
                varint: true,
                ..
            } => self.varint(*int, *range, place),
            Layout::Integer { int, range, .. } => {
                self.leaf(place, last, Meaning::Integer(*int, *range))
            }
            Layout::Float { bits } => self.leaf(place, last, Meaning::Float(*bits)),
            Layout::Quantized { levels, bits, .. } => {
                self.leaf(place, last, Meaning::Level(*levels, *bits))
            }
            Layout::Choice { .. } => self.leaf(place, last, Meaning::Index),
            Layout::Record { name, fields } => {
                let first = self.slots.len();
                self.fields(fields, place, steps);
                if name == "Uuid" {
                    (self.slots[first..].iter_mut()).for_each(|slot| slot.in_uuid = true);
                }
                return;
            }
            Layout::Enum {
                tag_bits, variants, ..
            } => {
                let names = variants.iter().map(|it| (it.tag, it.name.clone()));
                let slot = self.slot(place.path, last, Meaning::Variant(names.collect()));
                self.slots[slot].open = tag_bits.is_some();
                let mut arms = Vec::new();
                for variant in variants {
                    let (tag, mut steps) = (variant.tag, Vec::new());
                    let path = &place.join(&variant.name);
                    if self.budget.spend(path).is_err() {
                        break;
                    }
                    self.fields(&variant.fields, place.at(path), &mut steps);
                    arms.push(Arm { tag, steps });
                }
                Step::Branch { slot, arms }
            }
            Layout::Versioned { versions, .. } => {
                let slot = self.slot(&place.join("(version)"), last, Meaning::Version);
                let mut arms = Vec::new();
                for (tag, layout) in (1..).zip(versions) {
                    let steps = self.value(layout, place);
                    arms.push(Arm { tag, steps });
                }
                Step::Branch { slot, arms }
            }
            Layout::Tuple(items) => {
                for (at, item) in items.iter().enumerate() {
                    self.add(item, place.at(&place.join(&at.to_string())), steps);
                }
                return;
            }
            Layout::Option(item) => {
                let slot = self.slot(&format!("{}?", place.path), last, Meaning::Presence);
                let arm = |tag, steps| Arm { tag, steps };
                let arms = vec![arm(0, Vec::new()), arm(1, self.value(item, place))];
                Step::Branch { slot, arms }
            }
            Layout::Array {
                length,
                unordered,
                item,
            } => {
                let copies = place.copies.saturating_mul(*length);
                if *unordered || copies > MAX_UNROLLED {
                    self.sequence(Length::Fixed(*length), *unordered, item, place)
                } else {
                    for index in 0..*length {
                        let path = &format!("{}[{index}]", place.path);
                        self.add(item, Place { path, copies }, steps);
                    }
                    return;
                }
            }
            Layout::List {
                unordered, item, ..
            } => {
                let length = self.length(place, last, Meaning::Length);
                self.sequence(length, *unordered, item, place)
            }
            Layout::Set { item, .. } => Step::List {
                length: self.length(place, last, Meaning::Length),
                keys: self.keys(item, false, place.at(&place.element())),
                values: Vec::new(),
            },
            Layout::Map { key, value, .. } => {
                let path = &place.element();
                let element = place.at(path);
                Step::List {
                    length: self.length(place, last, Meaning::Length),
                    keys: self.keys(key, false, element.at(&element.join("(key)"))),
                    values: self.value(value, element),
                }
            }
            Layout::Word { words, other } => {
                let slot = self.slot(place.path, last, Meaning::Word(words.clone()));
                let steps = self.value(other, place.at(&place.join("(text)")));
                let arms = vec![Arm { tag: 0, steps }];
                Step::Branch { slot, arms }
            }
            Layout::Text { .. } => Step::List {
                length: self.length(place, last, Meaning::TextLength),
                keys: Keys::InTurn(Vec::new()),
                values: vec![self.leaf(place.at(&place.element()), 255, Meaning::TextByte)],
            },
        };
        if let Layout::Integer { clamp, .. } | Layout::Quantized { clamp, .. } = *layout {
            self.slots[first_slot].clamps = clamp;
        }
        steps.push(step);
    }

    /// A branch for each time that `range` is cut, and a plain integer for each part that is left.
    fn varint(&mut self, int: IntType, range: IntLayout, place: Place<'_>) -> Step {
        let Some(parts) = Parts::of(range) else {
            return self.leaf(place, range.choice.last, Meaning::Integer(int, range));
        };
        let last = parts.choice().last;
        let slot = self.slot(&place.join("(part)"), last, Meaning::Part);
        let mut arms = Vec::new();
        for tag in 0..=last {
            let path = &place.join(&format!("(part{tag})"));
            if self.budget.spend(path).is_err() {
                break;
            }
            let steps = vec![self.varint(int, parts.part(tag), place.at(path))];
            arms.push(Arm { tag, steps });
        }
        Step::Branch { slot, arms }
    }

    fn fields(&mut self, fields: &[Member], place: Place<'_>, steps: &mut Vec<Step>) {
        for Member { name, layout } in fields {
            match layout {
                None => {}
                Some(layout) if Member::are_newtype(fields) => self.add(layout, place, steps),
                Some(layout) => self.add(layout, place.at(&place.join(name)), steps),
            }
        }
    }

    /// An array or a `Vec`, whose elements are keys if it is `unordered`.
    fn sequence(
        &mut self,
        length: Length,
        unordered: bool,
        item: &Layout,
        place: Place<'_>,
    ) -> Step {
        let path = &place.element();
        let (keys, values) = if unordered {
            (self.keys(item, true, place.at(path)), Vec::new())
        } else {
            (Keys::InTurn(Vec::new()), self.value(item, place.at(path)))
        };
        Step::List {
            length,
            keys,
            values,
        }
    }

    fn keys(&mut self, key: &Layout, repeats: bool, place: Place<'_>) -> Keys {
        let steps = self.value(key, place);
        let mut parts = Vec::new();
        if self.flatten(&steps, &mut parts).is_none() {
            return Keys::InTurn(steps);
        }
        let lasts = parts.iter().map(|&part| self.slots[part].last);
        let bits: u32 = lasts.clone().map(|last| Choice::up_to(last).bits()).sum();
        if bits as usize > MAX_KEY_SIZE {
            return Keys::InTurn(steps);
        }
        // 2^128 keys wrap to 0, and so their last to `u128::MAX`.
        let count = lasts.fold(1u128, |count, last| {
            count.wrapping_mul(last.wrapping_add(1))
        });
        Keys::Ranked(Ranked {
            slot: self.slot(place.path, count.wrapping_sub(1), Meaning::Index),
            parts,
            repeats,
        })
    }

    /// Lists the slots of `steps`, if every value visits the same few.
    fn flatten(&self, steps: &[Step], parts: &mut Vec<usize>) -> Option<()> {
        for step in steps {
            match step {
                Step::Leaf(slot) => parts.push(*slot),
                Step::Branch { slot, arms }
                    if matches!(self.slots[*slot].meaning, Meaning::Variant(_))
                        && arms.iter().all(|arm| arm.steps.is_empty()) =>
                {
                    parts.push(*slot);
                }
                Step::List {
                    length: Length::Fixed(len @ 1..=MAX_KEY_SIZE),
                    keys: Keys::InTurn(keys),
                    values,
                } if keys.is_empty() => {
                    let start = parts.len();
                    self.flatten(values, parts)?;
                    let element = start..parts.len();
                    (1..*len).for_each(|_| parts.extend_from_within(element.clone()));
                }
                Step::Branch { .. } | Step::List { .. } => return None,
            }
            if parts.len() > MAX_KEY_SIZE {
                return None;
            }
        }
        Some(())
    }
}
