//! From choices to the interval that stands for them.

use alloc::vec::Vec;

use super::Batch;
use crate::engine::nat::Nat;
use crate::engine::plan::Halt;
use crate::engine::predict::Channel;

/// The interval from `low / total` to `(low + width) / total`, narrowed further by `batch`.
pub(in crate::engine::code) struct Encoder {
    low: Nat,
    width: Nat,
    total: Nat,
    batch: Batch,
    max_bits: usize,
}

impl Encoder {
    /// An encoder that gives up soon after its choices have taken more than `max_bits`.
    pub(in crate::engine::code) fn new(max_bits: usize) -> Self {
        Self {
            low: 0.into(),
            width: 1.into(),
            total: 1.into(),
            batch: Batch::WHOLE,
            max_bits,
        }
    }

    #[inline(always)]
    fn narrow(&mut self, part: Batch) -> Result<(), Halt> {
        if self.batch.total.checked_mul(part.total).is_none() {
            self.flush()?;
        }
        self.batch.narrow(part);
        Ok(())
    }

    /// Applies the batch. It must follow the last choice.
    pub(in crate::engine::code) fn flush(&mut self) -> Result<(), Halt> {
        let batch = core::mem::replace(&mut self.batch, Batch::WHOLE);
        self.low.scale(batch.total, 0);
        self.low.add_scaled(&self.width, batch.low);
        if batch.width > 1 {
            self.width.scale(batch.width, 0);
        }
        self.total.scale(batch.total, 0);
        if self.bits() > self.max_bits {
            return Err(Halt::Exhausted);
        }
        Ok(())
    }

    /// What the choices take, to less than a bit either way.
    pub(in crate::engine::code) fn bits(&self) -> usize {
        self.total.bits() - self.width.bits()
    }

    /// The fewest evenly spaced points of which one is sure to lie in the interval.
    pub(in crate::engine::code) fn points_needed(&self) -> Nat {
        match self.width.bits() {
            1 => self.total.clone(),
            _ => self.total.clone().div_ceil(&self.width),
        }
    }

    /// The number of the first of `points` evenly spaced points that lies in the interval.
    pub(in crate::engine::code) fn first_point(&self, points: &Nat) -> Nat {
        self.low.times(points).div_ceil(&self.total)
    }
}

impl Channel for Encoder {
    const DECODES: bool = false;

    #[inline(always)]
    fn even(&mut self, known: u64, count: u64) -> Result<u64, Halt> {
        self.narrow(Batch::even(known, count)).map(|()| known)
    }

    #[inline(always)]
    fn weighted(&mut self, known: usize, ends: &[u64]) -> Result<usize, Halt> {
        self.narrow(Batch::weighted(known, ends)).map(|()| known)
    }

    fn even_large(&mut self, known: Nat, count: &Nat) -> Result<Nat, Halt> {
        self.flush()?;
        self.low = self.low.times(count);
        self.low.add_scaled(&self.width.times(&known), 1);
        self.total = self.total.times(count);
        Ok(known)
    }

    #[inline]
    fn even_run(
        &mut self,
        counts: &[u32],
        choices: &mut Vec<u128>,
        start: usize,
    ) -> Result<usize, Halt> {
        if self.batch.width > 1 {
            return Ok(0);
        }
        let known = choices.get(start..).unwrap_or_default();
        let mut done = 0;
        loop {
            let Batch {
                mut low, mut total, ..
            } = self.batch;
            for (&count, &known) in counts[done..].iter().zip(&known[done..]) {
                match total.checked_mul(count.into()) {
                    Some(next) if known < count.into() => total = next,
                    _ => break,
                }
                low = low * u64::from(count) + known as u64;
                done += 1;
            }
            self.batch = Batch::even(low, total);
            if total <= u32::MAX.into() || done == counts.len() {
                return Ok(done);
            }
            self.flush()?;
        }
    }

    fn max_bits(&self) -> usize {
        self.max_bits
    }
}
