//! From a point to the choices whose interval holds it.

use alloc::vec::Vec;

use super::Batch;
use crate::engine::nat::Nat;
use crate::engine::plan::Halt;
use crate::engine::predict::Channel;

/// Past this, the error of the estimate would leave too many choices in doubt.
const MAX_BATCH_TOTAL: u64 = 1 << 54;

/// How far the true position can lie above a fresh estimate, in its last place.
const ESTIMATE_ERROR: u64 = 4;

/// A point, at `offset / span` of the way through an interval whose size is `width / total`.
pub(in crate::engine::code) struct Decoder {
    offset: Nat,
    span: Nat,
    width: Nat,
    total: Nat,
    batch: Batch,
    /// A lower bound on how far the point is into `batch`, in units of `2^-64 / batch.total`.
    /// It settles nearly every choice without touching the big numbers.
    estimate: u128,
}

impl Decoder {
    /// Starts at point number `point` of `points`.
    #[inline]
    pub(in crate::engine::code) fn new(point: Nat, points: Nat) -> Self {
        let mut decoder = Self {
            offset: point,
            span: points,
            width: 1.into(),
            total: 1.into(),
            batch: Batch::WHOLE,
            estimate: 0,
        };
        decoder.estimate_afresh();
        decoder
    }

    #[inline]
    fn estimate_afresh(&mut self) {
        let bits = self.span.bits();
        let (offset, span) = (self.offset.top(bits), (self.span.top(bits) >> 64) as u64);
        // The span is rounded up, so that the estimate is never too high.
        self.estimate = match span.checked_add(u64::from(bits > 64)) {
            Some(span) => offset / u128::from(span),
            None => offset >> 64,
        };
    }

    /// Brings the big numbers up to date, and fails if the code is too short for its choices.
    pub(in crate::engine::code) fn flush(&mut self) -> Result<(), Halt> {
        let batch = core::mem::replace(&mut self.batch, Batch::WHOLE);
        self.offset.scale(batch.total, 0);
        self.offset.sub_scaled(&self.span, batch.low);
        self.total.scale(batch.total, 0);
        if batch.width > 1 {
            self.span.scale(batch.width, 0);
            self.width.scale(batch.width, 0);
        }
        // An interval narrower than the space between points would have got a longer code.
        if self.span < self.total {
            return Err(Halt::Exhausted);
        }
        self.estimate_afresh();
        Ok(())
    }

    /// Makes a choice whose weights sum to `total`. `locate` gives the outcome at a unit of weight.
    #[inline(always)]
    fn choose<T>(&mut self, total: u64, locate: impl Fn(u64) -> (T, Batch)) -> Result<T, Halt> {
        if u128::from(self.batch.total) * u128::from(total) > MAX_BATCH_TOTAL.into() {
            self.flush()?;
        }
        let scaled = self.estimate * u128::from(total);
        let whole = (scaled >> 64) as u64;
        let (outcome, part) = locate(match self.batch.width {
            1 => whole,
            width => whole / width,
        });
        let estimate = scaled - (u128::from(part.low * self.batch.width) << 64);
        let mut batch = self.batch;
        batch.narrow(part);
        let highest = estimate + u128::from(ESTIMATE_ERROR * batch.total);
        if (highest >> 64) as u64 >= batch.width && part.low + part.width < total {
            let (outcome, part) = locate(self.exact_unit(total)?);
            self.batch = part;
            return self.flush().map(|()| outcome);
        }
        (self.batch, self.estimate) = (batch, estimate);
        Ok(outcome)
    }

    #[cold]
    fn exact_unit(&mut self, total: u64) -> Result<u64, Halt> {
        self.flush()?;
        let mut scaled = self.offset.clone();
        scaled.scale(total, 0);
        Ok(scaled.take_quotient(&self.span).window(0) as u64)
    }

    /// Checks that an encoder would have written this very point for the choices that were read:
    /// the first in the interval, of the fewest digits of `base`.
    pub(in crate::engine::code) fn finish(mut self, base: u64) -> Result<(), Halt> {
        self.flush()?;
        let mut shorter = match self.width.bits() {
            1 => self.span,
            _ => self.span.take_quotient(&self.width),
        };
        shorter.divide_small(base);
        if self.width.bits() > 1 {
            shorter = shorter.times(&self.width);
        }
        if self.offset < self.total && shorter < self.total {
            Ok(())
        } else {
            Err(Halt::Malformed)
        }
    }

    /// What the choices so far have taken.
    #[cfg(feature = "std")]
    pub(in crate::engine::code) fn bits(&self) -> f64 {
        let batch = self.batch.total as f64 / self.batch.width as f64;
        self.total.log2() - self.width.log2() + batch.log2()
    }
}

impl Channel for Decoder {
    const DECODES: bool = true;

    #[inline(always)]
    fn even(&mut self, _: u64, count: u64) -> Result<u64, Halt> {
        self.choose(count, |unit| (unit, Batch::even(unit, count)))
    }

    #[inline(always)]
    fn weighted(&mut self, _: usize, ends: &[u64]) -> Result<usize, Halt> {
        self.choose(ends[ends.len() - 1], |unit| {
            let outcome = ends.partition_point(|&end| end <= unit);
            (outcome, Batch::weighted(outcome, ends))
        })
    }

    fn unit(&mut self, total: u64) -> Result<u64, Halt> {
        if self.batch.total > 1 {
            self.flush()?;
        }
        let unit_at = |estimate: u128| ((estimate * u128::from(total)) >> 64) as u64;
        match unit_at(self.estimate) {
            unit if unit == unit_at(self.estimate + u128::from(ESTIMATE_ERROR)) => Ok(unit),
            _ => self.exact_unit(total),
        }
    }

    fn even_large(&mut self, _: Nat, count: &Nat) -> Result<Nat, Halt> {
        self.flush()?;
        self.offset = self.offset.times(count);
        let outcome = self.offset.take_quotient(&self.span);
        self.total = self.total.times(count);
        self.flush().map(|()| outcome)
    }

    #[inline]
    fn even_run(
        &mut self,
        counts: &[u32],
        choices: &mut Vec<u128>,
        _: usize,
    ) -> Result<usize, Halt> {
        if self.batch.width > 1 {
            return Ok(0);
        }
        let start = choices.len();
        loop {
            let (
                Batch {
                    mut low, mut total, ..
                },
                mut estimate,
            ) = (self.batch, self.estimate as u64);
            let before = choices.len();
            for &count in &counts[before - start..] {
                match total.checked_mul(count.into()) {
                    Some(next @ 1..=MAX_BATCH_TOTAL) => total = next,
                    _ => break,
                }
                let scaled = u128::from(estimate) * u128::from(count);
                (low, estimate) = (
                    low * u64::from(count) + (scaled >> 64) as u64,
                    scaled as u64,
                );
                choices.push(scaled >> 64);
            }
            if estimate.checked_add(ESTIMATE_ERROR * total).is_none() {
                choices.truncate(before);
                return Ok(before - start);
            }
            (self.batch, self.estimate) = (Batch::even(low, total), estimate.into());
            if total <= MAX_BATCH_TOTAL >> u32::BITS || choices.len() - start == counts.len() {
                return Ok(choices.len() - start);
            }
            self.flush()?;
        }
    }

    fn max_bits(&self) -> usize {
        self.span.bits() + 1 - self.total.bits()
    }
}
