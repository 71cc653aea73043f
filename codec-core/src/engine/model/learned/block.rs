//! Answers gathered in 32 bits before they reach the exact interval.
//!
//! The exact interval grows by 16 bits for every answer, however likely, which would make the cost
//! of a code quadratic in its questions. A block grows it by 32 bits for every 16 that it holds.

use super::logs::CERTAIN;
use crate::engine::plan::Halt;
use crate::engine::predict::{Channel, MAX_TOTAL};

/// The part from `low` to `low + width` of `MAX_TOTAL`, by which the channel is yet to be narrowed.
pub(in crate::engine::model) struct Block {
    low: u64,
    pub(in crate::engine::model) width: u64,
    /// Which of the `MAX_TOTAL` units a decoder's point lies in, once it has been asked.
    unit: Option<u64>,
}

impl Block {
    pub(in crate::engine::model) const EMPTY: Self = Self {
        low: 0,
        width: MAX_TOTAL,
        unit: None,
    };

    /// Codes an answer that is yes by `chance`. Yes takes the lower part.
    #[inline]
    pub(in crate::engine::model) fn answer<C: Channel>(
        &mut self,
        channel: &mut C,
        chance: u32,
        known: bool,
    ) -> Result<bool, Halt> {
        let split = self.width * u64::from(chance) / u64::from(CERTAIN);
        if C::DECODES && self.unit.is_none() {
            self.unit = Some(channel.unit(MAX_TOTAL)?);
        }
        let is_yes = self.unit.map_or(known, |unit| unit < self.low + split);
        if is_yes {
            self.width = split;
        } else {
            self.low += split;
            self.width -= split;
        }
        if self.width < CERTAIN.into() {
            self.close(channel)?;
        }
        Ok(is_yes)
    }

    /// Narrows the channel by the answers so far, and starts afresh.
    pub(in crate::engine::model) fn close(
        &mut self,
        channel: &mut impl Channel,
    ) -> Result<(), Halt> {
        let Self { low, width, .. } = core::mem::replace(self, Self::EMPTY);
        if width < MAX_TOTAL {
            channel.weighted(1, &[low, low + width, MAX_TOTAL])?;
        }
        Ok(())
    }
}
