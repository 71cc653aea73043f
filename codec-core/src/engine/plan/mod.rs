//! A layout, flattened into the choices that a value makes.
//!
//! Share codes, models and `explain` follow a plan at run time, so none of them is compiled
//! again for each type.

mod budget;
mod build;
mod meaning;
mod walk;

use alloc::string::String;
use alloc::vec::Vec;

pub use budget::{Budget, TooLarge};
pub use build::MAX_UNROLLED;
pub use meaning::Meaning;
pub use walk::{Halt, Visitor};

/// The choices of one version of a type, after its own version.
#[derive(Clone, Debug)]
pub struct Plan {
    /// Every place where a choice is made.
    pub slots: Vec<Slot>,
    /// The order in which they are visited.
    pub steps: Vec<Step>,
    /// For the slot of a leaf, how many leaves follow one another from there on.
    runs: Vec<usize>,
    /// The alternatives in each slot, or 0 where they pass a `u32`, packed for tight loops.
    pub(crate) counts: Vec<u32>,
}

/// A place where a choice is made. The elements of a list share theirs.
#[derive(Clone, Debug)]
pub struct Slot {
    /// Its path, with `[]` for the index in each list.
    pub label: String,
    /// The highest index.
    pub last: u128,
    /// What an index stands for.
    pub meaning: Meaning,
    /// Whether it is a tag with `tag_bits`, which can gain variants within one version.
    pub open: bool,
    /// Whether it is the first choice of a number that moves to the nearer end when out of range.
    pub clamps: bool,
    /// Whether it is part of a `Uuid`, whose bytes together are one ID.
    pub in_uuid: bool,
}

/// One part of a value.
#[derive(Clone, Debug)]
pub enum Step {
    /// One choice, in this slot.
    Leaf(usize),
    /// A choice that selects what follows: a variant, `Some`, a word, or a nested type's version.
    Branch {
        /// The slot of the choice.
        slot: usize,
        /// The outcomes, by rising tag. [`Plan::after`] also knows those that have no arm.
        arms: Vec<Arm>,
    },
    /// A length, then a key for each element, then a value for each.
    List {
        /// How many elements there are.
        length: Length,
        /// The keys of a set or map, or the elements of an `unordered` field.
        keys: Keys,
        /// The values of a map, or the elements of an ordered list.
        values: Vec<Step>,
    },
}

/// What follows one outcome of a branch.
#[derive(Clone, Debug)]
pub struct Arm {
    /// The outcome.
    pub tag: u128,
    /// The steps that follow it.
    pub steps: Vec<Step>,
}

/// The length of a list.
#[derive(Clone, Copy, Debug)]
pub enum Length {
    /// That of an array.
    Fixed(usize),
    /// Chosen in this slot.
    Stored(usize),
}

/// The sorted part of a list.
#[derive(Clone, Debug)]
pub enum Keys {
    /// Each is coded in turn by these steps. There are none for a list without keys.
    InTurn(Vec<Step>),
    /// Each is one number, so a code can rank them together and spend nothing on their order.
    Ranked(Ranked),
}

/// Keys that are each one fixed run of choices.
#[derive(Clone, Debug)]
pub struct Ranked {
    /// The slot of a whole key: its parts as the digits of one number, the first the highest.
    pub slot: usize,
    /// The slots of its parts.
    pub parts: Vec<usize>,
    /// Whether a key may appear more than once.
    pub repeats: bool,
}

impl Plan {
    /// Whether every value makes one choice in each slot, in order.
    pub(crate) fn is_one_run(&self) -> bool {
        matches!(self.steps.first(), Some(Step::Leaf(_))) && self.runs[0] == self.slots.len()
    }

    /// The steps that follow `tag` in the branch of `slot`, or `None` if the tag selects nothing.
    #[inline]
    pub fn after<'a>(&self, slot: usize, arms: &'a [Arm], tag: u128) -> Option<&'a [Step]> {
        match arms.binary_search_by_key(&tag, |arm| arm.tag) {
            Ok(arm) => Some(&arms[arm].steps),
            Err(_) => matches!(self.slots[slot].meaning, Meaning::Word(_)).then_some(&[]),
        }
    }

    /// Joins the choices of one key into its number.
    pub fn join_key(&self, ranked: &Ranked, choices: &[u128]) -> Option<u128> {
        let mut parts = ranked.parts.iter().zip(choices);
        parts.try_fold(0u128, |key, (&part, &index)| {
            let last = self.slots[part].last;
            // The count only wraps for a 128-bit part, before which the key is still 0.
            (index <= last).then(|| key * last.wrapping_add(1) + index)
        })
    }

    /// Appends the choices of one key.
    pub(crate) fn split_key(&self, ranked: &Ranked, mut key: u128, choices: &mut Vec<u128>) {
        let start = choices.len();
        for &part in ranked.parts.iter().rev() {
            let (rest, index) = match self.slots[part].last.checked_add(1) {
                Some(count) if key >= count => (key / count, key % count),
                _ => (0, key),
            };
            choices.push(index);
            key = rest;
        }
        choices[start..].reverse();
    }
}

impl Slot {
    /// Its path within the elements at `indices`, from the outermost list inwards.
    pub fn path(&self, indices: &[usize]) -> String {
        let mut path = self.label.clone();
        for index in indices {
            path = path.replacen("[]", &alloc::format!("[{index}]"), 1);
        }
        path
    }
}
