//! Following a plan through one value.

use alloc::boxed::Box;
use core::ops::Range;

use super::{Arm, Keys, Length, Meaning, Plan, Ranked, Step};
use crate::error::{Failure, failure, newer_version};
use crate::{Error, ErrorKind};

/// Supplies the choices of a value as a plan asks for them, whether it reads or writes them.
pub trait Visitor {
    /// The index chosen in `slot`, which is at most the slot's last.
    fn choice(&mut self, slot: usize) -> Result<u128, Halt>;

    /// Passes over the choices in `slots`, on which nothing that follows depends.
    #[inline]
    fn run(&mut self, slots: Range<usize>) -> Result<(), Halt> {
        slots
            .into_iter()
            .try_for_each(|slot| self.choice(slot).map(drop))
    }

    /// Passes over `count` ranked keys.
    fn keys(&mut self, ranked: &Ranked, count: usize) -> Result<(), Halt>;

    /// The steps that follow are those of element `index`, until `leave`.
    #[inline]
    fn enter(&mut self, _index: usize) -> Result<(), Halt> {
        Ok(())
    }

    /// The element is done.
    #[inline]
    fn leave(&mut self) {}
}

/// Why a walk ended early. Small, as it is returned from every choice.
#[derive(Debug)]
pub enum Halt {
    /// The value needs more room than there is.
    Exhausted,
    /// The data is not what a writer would have written for any value, such as a second spelling.
    Malformed,
    /// Anything else.
    Failed(Box<Error>),
}

impl From<Error> for Halt {
    #[cold]
    fn from(error: Error) -> Self {
        Self::Failed(Box::new(error))
    }
}

impl Plan {
    /// Asks `visitor` for every choice of one value, in wire order.
    pub fn walk(&self, visitor: &mut impl Visitor) -> Result<(), Halt> {
        self.walk_steps(&self.steps, None, visitor)
    }

    fn walk_steps(
        &self,
        steps: &[Step],
        within: Option<&Element<'_>>,
        visitor: &mut impl Visitor,
    ) -> Result<(), Halt> {
        let mut next = 0;
        while let Some(step) = steps.get(next) {
            next += 1;
            match step {
                &Step::Leaf(slot) => {
                    visitor.run(slot..slot + self.runs[slot])?;
                    next += self.runs[slot] - 1;
                }
                Step::Branch { slot, arms } => {
                    let tag = visitor.choice(*slot)?;
                    let Some(steps) = self.after(*slot, arms, tag) else {
                        return Err(self.no_arm(*slot, arms, tag, within).into());
                    };
                    self.walk_steps(steps, within, visitor)?;
                }
                Step::List {
                    length,
                    keys,
                    values,
                } => {
                    let count = match *length {
                        Length::Fixed(count) => count,
                        Length::Stored(slot) => visitor.choice(slot)? as usize,
                    };
                    match keys {
                        Keys::InTurn(keys) => self.walk_elements(keys, count, within, visitor)?,
                        Keys::Ranked(ranked) => visitor.keys(ranked, count)?,
                    }
                    self.walk_elements(values, count, within, visitor)?;
                }
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn walk_elements(
        &self,
        steps: &[Step],
        count: usize,
        outer: Option<&Element<'_>>,
        visitor: &mut impl Visitor,
    ) -> Result<(), Halt> {
        for index in 0..if steps.is_empty() { 0 } else { count } {
            visitor.enter(index)?;
            self.walk_steps(steps, Some(&Element { index, outer }), visitor)?;
            visitor.leave();
        }
        Ok(())
    }

    #[cold]
    fn no_arm(&self, slot: usize, arms: &[Arm], tag: u128, within: Option<&Element<'_>>) -> Error {
        let elements = core::iter::successors(within, |element| element.outer);
        let mut indices: alloc::vec::Vec<_> = elements.map(|element| element.index).collect();
        indices.reverse();
        let path = self.slots[slot].path(&indices);
        let error: Error = match self.slots[slot].meaning {
            Meaning::Version if tag > 0 => newer_version(tag as u8, arms.len() as u8),
            Meaning::Variant(_) if !arms.is_empty() => {
                failure!(ErrorKind::UnknownVariant, "no variant has the tag {tag}")
            }
            _ => failure!(ErrorKind::InvalidValue, "{tag} selects nothing"),
        };
        error.in_field(path.trim_end_matches("(version)").trim_end_matches('.'))
    }
}

/// The list element that a walk is in, for the path of an error.
struct Element<'a> {
    index: usize,
    outer: Option<&'a Element<'a>>,
}
