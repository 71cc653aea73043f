//! Smooth guesses at an axis's next value, which need no move to have been seen before.

use super::math::wide_log;

/// Errors and spreads are counted in 16ths.
const SCALE: i128 = 16;
/// The spread of a guess that has never been wrong.
const MIN_SPREAD: i128 = 8;
/// The share of its recent error that widens a guess, in 16ths.
const ERROR_SHARE: i128 = 6;
/// The share of the recent error that each new one replaces, in 16ths.
const ERROR_RATE: i128 = 6;

/// The values `low..=high`.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub(super) low: i128,
    pub(super) high: i128,
}

impl Span {
    #[inline]
    pub(super) fn contains(self, value: i128) -> bool {
        (value - self.low) as u128 <= (self.high - self.low) as u128
    }

    /// The value in the span that is nearest to `value`.
    #[inline]
    pub(super) fn nearest(self, value: i128) -> i128 {
        value.max(self.low).min(self.high)
    }
}

/// A distribution that falls with the square of the distance from its centre.
#[derive(Clone, Copy)]
pub(super) struct Guess {
    centre: i128,
    spread: i128,
}

impl Guess {
    /// The log-odds of `yes` against `no`.
    #[inline]
    pub(super) fn odds(self, yes: Span, no: Span) -> i32 {
        self.log_mass(yes) - self.log_mass(no)
    }

    #[inline]
    fn log_mass(self, span: Span) -> i32 {
        let width = (span.high - span.low + 1) * SCALE;
        let near = (span.nearest(self.centre) - self.centre).abs() * SCALE + self.spread;
        wide_log(width) - wide_log(near) - wide_log(near + width)
    }
}

/// How far off one way of guessing has lately been.
#[derive(Clone, Copy, Default)]
pub(super) struct Trend {
    error: i128,
}

impl Trend {
    /// A 16th of `speed` widens the guess, unless the axis has been steadier than that.
    pub(super) fn guess(self, centre: i128, speed: i128) -> Guess {
        let spread = MIN_SPREAD + self.error * ERROR_SHARE / 16 + speed.abs().min(self.error);
        Guess { centre, spread }
    }

    pub(super) fn learn(&mut self, guess: Guess, value: i128) {
        self.error += ((value - guess.centre).abs() * SCALE - self.error) * ERROR_RATE / 16;
    }
}
