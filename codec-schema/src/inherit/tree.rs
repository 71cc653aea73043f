//! One version as a tree that has both the names of its layout and the slots of its plan.

use std::collections::HashMap;
use std::slice::Iter;

use codec_core::engine::{
    Budget, Keys, Layout, Length, MAX_UNROLLED, Member, Name, Plan, Slot, Step, TooLarge,
};

pub(super) enum Part {
    /// A slot, and the arms that follow it if it is a branch, by rising tag.
    Choice(Place, Vec<(u128, Part)>),
    Fields(Fields),
    /// A tuple.
    Items(Vec<Part>),
    /// An array whose elements have slots of their own.
    Elements(Vec<Part>),
    /// A collection whose elements share their slots.
    List(Box<List>),
}

/// A slot, and its line in the old section if it has one.
pub(super) struct Place {
    pub(super) slot: Slot,
    pub(super) line: Option<usize>,
    pub(super) cases: Vec<u128>,
}

/// A struct or a variant.
pub(super) struct Fields {
    pub(super) type_name: Name,
    pub(super) variant: Option<Name>,
    /// In the order of the definition, with `None` for a field that the version lacks.
    pub(super) members: Vec<(Name, Option<Part>)>,
}

pub(super) struct List {
    pub(super) length: Count,
    pub(super) key: Option<Part>,
    pub(super) ranked: Option<RankedKeys>,
    pub(super) value: Option<Part>,
}

pub(super) enum Count {
    Fixed(usize),
    Stored(Place),
}

pub(super) struct RankedKeys {
    pub(super) place: Place,
    /// The last index of each choice in a key.
    pub(super) lasts: Vec<u128>,
    pub(super) repeats: bool,
}

impl Place {
    /// The arm of a nested version that the model was made for: the newest that has lines, if any has.
    pub(super) fn modelled_arm<'a>(&self, arms: &'a [(u128, Part)]) -> Option<&'a Part> {
        let modelled = arms.iter().find(|(tag, _)| Some(tag) == self.cases.last());
        modelled.or(arms.last()).map(|(_, arm)| arm)
    }
}

impl Part {
    pub(super) fn first_place(&self) -> Option<&Place> {
        match self {
            Self::Choice(place, _) => Some(place),
            Self::Fields(fields) => {
                (fields.members.iter()).find_map(|(_, part)| part.as_ref()?.first_place())
            }
            Self::Items(parts) | Self::Elements(parts) => parts.iter().find_map(Self::first_place),
            Self::List(list) => match &list.length {
                Count::Stored(place) => Some(place),
                Count::Fixed(_) => list.value.as_ref().or(list.key.as_ref())?.first_place(),
            },
        }
    }

    /// Element `index` of an array whose order is kept, and how many from there on are the same part.
    pub(super) fn element(&self, index: usize) -> Option<(&Self, usize)> {
        match self {
            Self::Elements(elements) => Some((elements.get(index)?, 1)),
            Self::List(list) => match list.length {
                Count::Fixed(length) if index < length => {
                    Some((list.value.as_ref()?, length - index))
                }
                _ => None,
            },
            _ => None,
        }
    }

    /// The length of an array whose order is kept.
    pub(super) fn array_length(&self) -> Option<usize> {
        match self {
            Self::Elements(elements) => Some(elements.len()),
            Self::List(list) => match list.length {
                Count::Fixed(length) if list.key.is_none() => Some(length),
                _ => None,
            },
            _ => None,
        }
    }
}

/// The tree of `layout`, whose plan is `plan`. `lines` are the slots and cases of its section.
pub(super) fn of(
    layout: &Layout,
    plan: &Plan,
    lines: &[(usize, Vec<u128>)],
    budget: &mut Budget,
) -> Result<Part, TooLarge> {
    let lines = lines.iter().enumerate();
    let lines = lines.map(|(line, (slot, cases))| (*slot, (line, &cases[..])));
    let mut builder = Builder {
        plan,
        lines: lines.collect(),
        budget,
    };
    builder.part(layout, 1, &mut plan.steps.iter())
}

struct Builder<'a> {
    plan: &'a Plan,
    lines: HashMap<usize, (usize, &'a [u128])>,
    budget: &'a mut Budget,
}

impl Builder<'_> {
    fn place(&self, slot: usize) -> Place {
        let line = self.lines.get(&slot);
        Place {
            slot: self.plan.slots[slot].clone(),
            line: line.map(|line| line.0),
            cases: line.map_or(Vec::new(), |line| line.1.to_vec()),
        }
    }

    /// The part for `layout`, whose steps are the next of `steps`. `copies` is the product of the
    /// lengths of the arrays around it whose elements have slots of their own.
    fn part(
        &mut self,
        layout: &Layout,
        copies: usize,
        steps: &mut Iter<'_, Step>,
    ) -> Result<Part, TooLarge> {
        Ok(match layout {
            Layout::Record { name, fields } => {
                Part::Fields(self.fields(name, fields, copies, steps)?)
            }
            Layout::Tuple(items) => {
                let items = items.iter().map(|item| self.part(item, copies, steps));
                Part::Items(items.collect::<Result<_, _>>()?)
            }
            Layout::Array {
                length,
                unordered: false,
                item,
            } if copies.saturating_mul(*length) <= MAX_UNROLLED => {
                let elements = (0..*length).map(|_| self.part(item, copies * length, steps));
                Part::Elements(elements.collect::<Result<_, _>>()?)
            }
            _ => match steps.next().expect("the plan is of this layout") {
                Step::Leaf(slot) => Part::Choice(self.place(*slot), Vec::new()),
                Step::Branch { slot, arms } => {
                    let arms = arms.iter().enumerate().map(|(at, arm)| {
                        Ok((
                            arm.tag,
                            self.arm(layout, at, copies, &mut arm.steps.iter())?,
                        ))
                    });
                    let arms = arms.collect::<Result<_, _>>()?;
                    Part::Choice(self.place(*slot), arms)
                }
                Step::List {
                    length,
                    keys,
                    values,
                } => Part::List(Box::new(self.list(layout, copies, *length, keys, values)?)),
            },
        })
    }

    fn fields(
        &mut self,
        name: &Name,
        fields: &[Member],
        copies: usize,
        steps: &mut Iter<'_, Step>,
    ) -> Result<Fields, TooLarge> {
        let members = fields.iter().map(|Member { name, layout }| {
            let part = layout.as_ref().map(|it| self.part(it, copies, steps));
            Ok((name.clone(), part.transpose()?))
        });
        Ok(Fields {
            type_name: name.clone(),
            variant: None,
            members: members.collect::<Result<_, _>>()?,
        })
    }

    /// Arm number `at` of the branch that `layout` makes.
    fn arm(
        &mut self,
        layout: &Layout,
        at: usize,
        copies: usize,
        steps: &mut Iter<'_, Step>,
    ) -> Result<Part, TooLarge> {
        match layout {
            Layout::Enum { name, variants, .. } => Ok(Part::Fields(Fields {
                variant: Some(variants[at].name.clone()),
                ..self.fields(name, &variants[at].fields, copies, steps)?
            })),
            Layout::Versioned { versions, .. } => self.part(&versions[at], copies, steps),
            Layout::Option(_) if at == 0 => Ok(Part::Items(Vec::new())),
            Layout::Option(item) | Layout::Word { other: item, .. } => {
                self.part(item, copies, steps)
            }
            varint => self.part(varint, copies, steps),
        }
    }

    fn list(
        &mut self,
        layout: &Layout,
        copies: usize,
        length: Length,
        keys: &Keys,
        values: &[Step],
    ) -> Result<List, TooLarge> {
        let (key, value) = match layout {
            Layout::Array {
                unordered, item, ..
            }
            | Layout::List {
                unordered, item, ..
            } => match unordered {
                true => (Some(&**item), None),
                false => (None, Some(&**item)),
            },
            Layout::Set { item, .. } => (Some(&**item), None),
            Layout::Map { key, value, .. } => (Some(&**key), Some(&**value)),
            // Any layout with one choice stands for a byte of text.
            _ => (None, Some(&Layout::Bool)),
        };
        let (key, ranked) = match (key, keys) {
            (None, _) => (None, None),
            (Some(key), Keys::InTurn(steps)) => {
                (Some(self.part(key, copies, &mut steps.iter())?), None)
            }
            (Some(key), Keys::Ranked(ranked)) => {
                let lasts = ranked.parts.iter().map(|&part| self.plan.slots[part].last);
                let ranked = RankedKeys {
                    place: self.place(ranked.slot),
                    lasts: lasts.collect(),
                    repeats: ranked.repeats,
                };
                // A plan keeps no steps for a ranked key.
                let plan = Plan::within(key, self.budget)?;
                (Some(of(key, &plan, &[], self.budget)?), Some(ranked))
            }
        };
        let value = value.map(|it| self.part(it, copies, &mut values.iter()));
        Ok(List {
            value: value.transpose()?,
            length: match length {
                Length::Fixed(length) => Count::Fixed(length),
                Length::Stored(slot) => Count::Stored(self.place(slot)),
            },
            key,
            ranked,
        })
    }
}
