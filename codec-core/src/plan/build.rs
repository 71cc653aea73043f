//! From a schema to the plan of one of its versions.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use alloc::{format, vec};

use super::{Arm, Keys, Length, Meaning, Plan, Ranked, Slot, Step};
use crate::choice::Choice;
use crate::schema::quantizer::Quantizer;
use crate::schema::rules::Rules;
use crate::schema::{Shape, Variant};
use crate::{Field, Schema};

/// Array elements get slots of their own while the lengths around them multiply to at most this.
/// Model files have a line for each slot, so it is part of their format.
pub const MAX_UNROLLED: usize = 64;

/// A key is ranked if it has at most this many choices, and at most this many bits.
pub const MAX_KEY_SIZE: usize = 128;

/// Where in the type the builder is.
#[derive(Clone, Copy)]
struct Place<'a> {
    path: &'a str,
    version: u8,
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

    fn at(self, path: &'a str) -> Self {
        Self { path, ..self }
    }
}

impl Plan {
    /// The plan of `schema` at `version`, which is at most its own.
    pub fn new(schema: &Schema, version: u8) -> Self {
        let mut builder = Builder { slots: Vec::new() };
        let place = Place {
            path: "",
            version,
            copies: 1,
        };
        let steps = builder.body(schema.owner_of(version), Rules::NONE, place);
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

struct Builder {
    slots: Vec<Slot>,
}

impl Builder {
    fn slot(&mut self, label: &str, last: u128, meaning: Meaning) -> usize {
        self.slots.push(Slot {
            label: label.to_string(),
            last,
            meaning,
            open: false,
        });
        self.slots.len() - 1
    }

    fn leaf(&mut self, place: Place<'_>, last: u128, meaning: Meaning) -> Vec<Step> {
        vec![Step::Leaf(self.slot(place.path, last, meaning))]
    }

    /// A nested value: its version, if it declares one, and its body.
    fn value(&mut self, schema: &Schema, rules: Rules, place: Place<'_>) -> Vec<Step> {
        let Some(newest) = schema.options.version else {
            return self.body(schema, rules, place);
        };
        let label = place.join("(version)");
        let slot = self.slot(&label, Choice::VERSION.last, Meaning::Version);
        let arms = (1..=newest).map(|version| Arm {
            tag: version.into(),
            steps: self.body(
                schema.owner_of(version),
                Rules::NONE,
                Place { version, ..place },
            ),
        });
        let arms = arms.collect();
        vec![Step::Branch { slot, arms }]
    }

    fn body(&mut self, schema: &Schema, rules: Rules, place: Place<'_>) -> Vec<Step> {
        match schema.shape {
            Shape::Bool => self.leaf(place, 1, Meaning::Flag),
            Shape::Int(int) => {
                let layout = int.layout(rules);
                self.leaf(place, layout.choice.last, Meaning::Integer(int, layout))
            }
            Shape::Float(bits) => match Quantizer::new(rules, bits) {
                Some(levels) => self.leaf(place, levels.choice.last, Meaning::Level(levels)),
                None => self.leaf(place, Choice::of_bits(bits).last, Meaning::Float(bits)),
            },
            Shape::Choice(count) => {
                self.leaf(place, count.saturating_sub(1).into(), Meaning::Index)
            }
            Shape::Record(fields) => self.fields(fields, place),
            Shape::Enum {
                fields,
                variants,
                tag_bits,
            } => vec![self.variants(fields, variants, tag_bits, place)],
            Shape::Tuple(parts) => (parts.iter().enumerate())
                .flat_map(|(at, part)| {
                    self.value(part, rules, place.at(&place.join(&at.to_string())))
                })
                .collect(),
            Shape::Option(item) => {
                let slot = self.slot(&format!("{}?", place.path), 1, Meaning::Presence);
                let outcomes = [(0, Vec::new()), (1, self.value(item, rules, place))];
                let arms = outcomes.map(|(tag, steps)| Arm { tag, steps }).into();
                vec![Step::Branch { slot, arms }]
            }
            Shape::Array(item, len) if !rules.sorts(schema.shape) => {
                self.array(item, len, rules, place)
            }
            Shape::Flags(Some(len)) => {
                self.array(<bool as crate::BitPack>::SCHEMA, len, rules, place)
            }
            _ => vec![self.list(schema.shape, rules, place)],
        }
    }

    fn fields(&mut self, fields: &[Field], place: Place<'_>) -> Vec<Step> {
        let is_newtype = matches!(fields, [only] if only.name() == "0");
        let present = fields.iter().filter(|field| field.since <= place.version);
        let steps = present.flat_map(|field| {
            let path = if is_newtype {
                place.path.to_string()
            } else {
                place.join(field.name())
            };
            self.value(
                field.schema(),
                field.rules_at(place.version),
                place.at(&path),
            )
        });
        steps.collect()
    }

    fn variants(
        &mut self,
        fields: &'static [Field],
        variants: &[Variant],
        tag_bits: Option<u32>,
        place: Place<'_>,
    ) -> Step {
        let mut present: Vec<_> = variants
            .iter()
            .filter(|v| v.since <= place.version)
            .collect();
        present.sort_by_key(|variant| variant.discriminant);
        let tagged = present
            .iter()
            .zip(0..)
            .map(|(variant, rank)| match tag_bits {
                Some(_) => (variant.discriminant as u128, variant),
                None => (rank, variant),
            });
        let last = match tag_bits {
            Some(bits) => Choice::of_bits(bits).last,
            None => present.len().saturating_sub(1) as u128,
        };
        let names = tagged.clone().map(|(tag, variant)| (tag, variant.name));
        let slot = self.slot(place.path, last, Meaning::Variant(names.collect()));
        self.slots[slot].open = tag_bits.is_some();
        let arms = tagged.map(|(tag, variant)| Arm {
            tag,
            steps: self.fields(
                variant.fields_in(fields),
                place.at(&place.join(variant.name)),
            ),
        });
        let arms = arms.collect();
        Step::Branch { slot, arms }
    }

    fn array(&mut self, item: &Schema, len: usize, rules: Rules, place: Place<'_>) -> Vec<Step> {
        let copies = place.copies.saturating_mul(len);
        if copies > MAX_UNROLLED {
            return vec![Step::List {
                length: Length::Fixed(len),
                keys: Keys::InTurn(Vec::new()),
                values: self.value(item, rules, place.at(&format!("{}[]", place.path))),
            }];
        }
        let elements = (0..len).flat_map(|index| {
            let path = &format!("{}[{index}]", place.path);
            self.value(
                item,
                rules,
                Place {
                    path,
                    copies,
                    ..place
                },
            )
        });
        elements.collect()
    }

    fn list(&mut self, shape: Shape, rules: Rules, place: Place<'_>) -> Step {
        let (label, last) = (place.join("(length)"), rules.length().last);
        let length = match shape {
            Shape::Array(_, len) => Length::Fixed(len),
            Shape::Text => Length::Stored(self.slot(&label, last, Meaning::TextLength)),
            _ => Length::Stored(self.slot(&label, last, Meaning::Length)),
        };
        let (path, inside) = (format!("{}[]", place.path), rules.inside(shape));
        let element = place.at(&path);
        let no_keys = Keys::InTurn(Vec::new());
        let (keys, values) = match shape {
            Shape::List(item) if !rules.sorts(shape) => {
                (no_keys, self.value(item, inside, element))
            }
            Shape::List(key) | Shape::Array(key, _) => {
                (self.keys(key, inside, true, element), vec![])
            }
            Shape::Set(key) => (self.keys(key, inside, false, element), vec![]),
            Shape::Map(key, value) => (
                self.keys(key, inside, false, element.at(&element.join("(key)"))),
                self.value(value, inside, element),
            ),
            Shape::Text => (
                no_keys,
                self.leaf(element, u8::MAX.into(), Meaning::TextByte),
            ),
            _ => (no_keys, self.leaf(element, 1, Meaning::Flag)),
        };
        Step::List {
            length,
            keys,
            values,
        }
    }

    fn keys(&mut self, key: &Schema, rules: Rules, repeats: bool, place: Place<'_>) -> Keys {
        let steps = self.value(key, rules, place);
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
                    length: Length::Fixed(len @ ..=MAX_KEY_SIZE),
                    keys: Keys::InTurn(keys),
                    values,
                } if keys.is_empty() => (0..*len).try_for_each(|_| self.flatten(values, parts))?,
                _ => return None,
            }
            if parts.len() > MAX_KEY_SIZE {
                return None;
            }
        }
        Some(())
    }
}
