//! Replacing the text and the IDs in samples with made-up ones, before a model is made of them.
//!
//! Every part of a model can give away what it was made from: its nets and counts as well as its
//! stored samples. So no learner sees the real values at all. `docs/codes.md` states the promise.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::string::String;
use alloc::vec::Vec;

use super::made_up::{Random, Typist};
use super::rewrite::rewrite;
use crate::Error;
use crate::choice::Choice;
use crate::engine::plan::{Keys, Meaning, Plan, Slot, Step};

/// A field of so many bits or fewer is too narrow for an ID.
const MAX_OPEN_BITS: u32 = 24;
/// A field of up to so many bits may hold a colour or an item's hash as well as an ID.
const MAX_SHARED_BITS: u32 = 32;
/// So many samples must share a value of such a field for a model to hold it.
const MIN_SHARERS: usize = 3;

/// How a slot is disguised.
#[derive(Clone, Copy, PartialEq)]
enum Secret {
    /// The bytes of a `String`, which stay only if a preset has the whole text.
    Text,
    /// A `char`. It never stays, because the letters that stayed would spell most of a name.
    Letter,
    /// A byte of a `Uuid`, which never stays either.
    UuidByte,
    /// An integer, which stays only if a preset has it, or if it `may_be_shared` and is.
    Number {
        may_be_shared: bool,
        is_varint: bool,
    },
}

/// A field by its number, and a value of it.
type Held = (usize, Vec<u128>);

/// `samples` with made-up text and IDs. Samples and presets are choices of `plan`.
///
/// The result shows the length of each text, the rough size of each number, and within one sample
/// which of them are equal and how keys sort. It depends on nothing else in the values that it replaces.
/// `is_drawing` tells of the text in a slot whether it is the row of a map, which stays.
#[inline]
pub fn disguise(
    plan: &Plan,
    samples: &[&[u128]],
    presets: &[&[u128]],
    is_drawing: &dyn Fn(usize, &[u128]) -> bool,
) -> Result<Vec<Vec<u128>>, Error> {
    let fields = Fields::new(plan);
    let public = fields.public(samples, presets)?;
    let mut random = Random::default();
    let disguised = samples.iter().map(|sample| {
        // Equal values get one stand-in, so that a model can learn that two fields repeat each other.
        let mut stand_ins = BTreeMap::new();
        let mut typist = Typist::default();
        rewrite(plan, sample, &mut |number, choices| {
            let Some((secret, held)) = fields.held(number, choices) else {
                return;
            };
            let slot = &plan.slots[number];
            if secret == Secret::Letter {
                choices[0] = typist.letter(slot, &mut random);
            } else if secret == Secret::UuidByte {
                choices[0] = random.up_to(slot.last);
            } else if !public.contains(&held) && !is_drawing(number, choices) {
                let same = (slot.last, choices.to_vec(), held.1);
                let stand_in = stand_ins.entry(same).or_insert_with(|| match secret {
                    Secret::Number { is_varint, .. } => {
                        alloc::vec![number_like(choices[0], slot, is_varint, &mut random)]
                    }
                    _ => {
                        let mut typist = Typist::default();
                        Vec::from_iter(choices.iter().map(|_| typist.letter(slot, &mut random)))
                    }
                });
                choices.copy_from_slice(stand_in);
            }
        })
    });
    disguised.collect()
}

/// A made-up index of `slot` that needs no more bytes than `index`, so that small numbers stay
/// cheap in a wide field. A `varint` has told its size already, by the part that `slot` is.
#[inline]
fn number_like(index: u128, slot: &Slot, is_varint: bool, random: &mut Random) -> u128 {
    let zero = match slot.meaning {
        Meaning::Integer(_, range) => range.choice.zero,
        _ => 0,
    };
    let spare_bytes = (index.abs_diff(zero) | 1).leading_zeros() / 8;
    let reach = u128::MAX >> if is_varint { 0 } else { 8 * spare_bytes };
    let low = zero.saturating_sub(reach);
    low + random.up_to(zero.saturating_add(reach).min(slot.last) - low)
}

/// Whether `slot` holds a byte of a `String`, or a `char`.
#[inline]
pub fn is_text(slot: &Slot) -> bool {
    matches!(secret_of(slot), Some(Secret::Text | Secret::Letter))
}

/// Whether `slot` is by itself an integer that is wide enough for an ID.
#[inline]
pub(super) fn is_wide(slot: &Slot) -> bool {
    matches!(secret_of(slot), Some(Secret::Number { .. }))
}

#[inline]
fn secret_of(slot: &Slot) -> Option<Secret> {
    match slot.meaning {
        Meaning::TextByte => Some(Secret::Text),
        Meaning::Integer(int, _) if int.is_char => Some(Secret::Letter),
        _ if slot.in_uuid => Some(Secret::UuidByte),
        Meaning::Integer(..) | Meaning::Index => secret_number(slot.last, false),
        _ => None,
    }
}

#[inline]
fn secret_number(last: u128, is_varint: bool) -> Option<Secret> {
    let bits = Choice::up_to(last).bits();
    (bits > MAX_OPEN_BITS).then_some(Secret::Number {
        may_be_shared: bits <= MAX_SHARED_BITS,
        is_varint,
    })
}

/// The slots of a plan that need a disguise.
struct Fields<'a> {
    plan: &'a Plan,
    /// For each such slot, its secret and the number of its field.
    secrets: Vec<Option<(Secret, usize)>>,
}

impl<'a> Fields<'a> {
    #[inline]
    fn new(plan: &'a Plan) -> Self {
        let mut secrets = Vec::from_iter(plan.slots.iter().map(secret_of));
        widen_varints(plan, &plan.steps, &mut secrets);
        let mut numbers = BTreeMap::new();
        let secrets = secrets.into_iter().zip(&plan.slots).map(|(secret, slot)| {
            let (secret, next) = (secret?, numbers.len());
            // The elements of an array are one field, though each may have a slot of its own.
            let parts = slot.label.split(['[', ']']).step_by(2);
            let field = (String::from_iter(parts), slot.last);
            Some((secret, *numbers.entry(field).or_insert(next)))
        });
        Self {
            plan,
            secrets: secrets.collect(),
        }
    }

    /// The secret of `slot`, if it has one, and the value that its `choices` stand for.
    #[inline]
    fn held(&self, slot: usize, choices: &[u128]) -> Option<(Secret, Held)> {
        let (secret, field) = self.secrets[slot]?;
        let value = choices
            .iter()
            .map(|&index| match self.plan.slots[slot].meaning {
                Meaning::Integer(_, range) => range.value(index),
                _ => index,
            });
        Some((secret, (field, value.collect())))
    }

    /// The values that need no disguise: those of presets, and those that enough samples share.
    #[inline]
    fn public(&self, samples: &[&[u128]], presets: &[&[u128]]) -> Result<BTreeSet<Held>, Error> {
        let mut public = BTreeSet::new();
        for preset in presets {
            rewrite(self.plan, preset, &mut |slot, choices| {
                public.extend(self.held(slot, choices).map(|(_, held)| held));
            })?;
        }
        let mut sharers = BTreeMap::<Held, usize>::new();
        for sample in samples {
            let mut own = BTreeSet::new();
            rewrite(self.plan, sample, &mut |slot, choices| {
                if let Some((Secret::Number { may_be_shared, .. }, held)) = self.held(slot, choices)
                    && may_be_shared
                {
                    own.insert(held);
                }
            })?;
            (own.into_iter()).for_each(|held| *sharers.entry(held).or_default() += 1);
        }
        sharers.retain(|_, count| *count >= MIN_SHARERS);
        public.extend(sharers.into_keys());
        Ok(public)
    }
}

/// Gives each part of a `varint` the secret of its whole field, however narrow the part is.
#[inline]
fn widen_varints(plan: &Plan, steps: &[Step], secrets: &mut [Option<Secret>]) {
    for step in steps {
        match step {
            Step::Leaf(_) => {}
            Step::Branch { slot, .. } if matches!(plan.slots[*slot].meaning, Meaning::Part) => {
                let mut parts = Vec::new();
                parts_of(step, &mut parts);
                let lasts = parts.iter().map(|&part| plan.slots[part].last);
                let last = lasts.sum::<u128>() + (parts.len() as u128 - 1);
                parts.retain(|&part| !is_text(&plan.slots[part]));
                (parts.iter()).for_each(|&part| secrets[part] = secret_number(last, true));
            }
            Step::Branch { arms, .. } => {
                (arms.iter()).for_each(|arm| widen_varints(plan, &arm.steps, secrets));
            }
            Step::List { keys, values, .. } => {
                if let Keys::InTurn(keys) = keys {
                    widen_varints(plan, keys, secrets);
                }
                widen_varints(plan, values, secrets);
            }
        }
    }
}

/// Appends the slot of each part of the `varint` that `step` codes.
#[inline]
fn parts_of(step: &Step, parts: &mut Vec<usize>) {
    match step {
        Step::Leaf(slot) => parts.push(*slot),
        Step::Branch { arms, .. } => {
            (arms.iter().flat_map(|arm| &arm.steps)).for_each(|step| parts_of(step, parts));
        }
        Step::List { .. } => {}
    }
}
