//! Where ticks fall along the picture.

use std::ops::Range;
use std::time::Duration;

use replay_format::TickRate;

use crate::text::clock;

/// The width of the lanes in pixels, and the most slices in one.
pub const WIDTH: u64 = 1200;

const MAX_MARKS: u64 = 12;

/// Round amounts of time, in milliseconds. Longer ones are round numbers of hours.
const TIME_STEPS: [u64; 20] = [
    1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000, 15_000, 30_000, 60_000, 120_000,
    300_000, 600_000, 1_800_000,
];
const HOUR: u64 = 3_600_000;

pub struct Timeline {
    pub span: Range<u64>,
    rate: TickRate,
}

/// A label, and how far along the lanes it stands.
pub struct Mark {
    pub x: f64,
    pub label: String,
}

impl Timeline {
    pub fn new(span: Range<u64>, rate: TickRate) -> Self {
        Self { span, rate }
    }

    pub fn ticks(&self) -> u64 {
        self.span.end - self.span.start
    }

    pub fn slices(&self) -> u64 {
        self.ticks().min(WIDTH)
    }

    pub fn slice_of(&self, tick: u64) -> Option<usize> {
        let offset = u128::from(tick.checked_sub(self.span.start)?);
        Some((offset * u128::from(self.slices()) / u128::from(self.ticks())) as usize)
    }

    /// The left edge of a slice.
    pub fn x_of_slice(&self, slice: usize) -> f64 {
        slice as f64 * WIDTH as f64 / self.slices() as f64
    }

    fn x_of_tick(&self, tick: f64) -> f64 {
        (tick - self.span.start as f64) * WIDTH as f64 / self.ticks().max(1) as f64
    }

    pub fn tick_marks(&self) -> Vec<Mark> {
        let step = round_number(self.ticks().div_ceil(MAX_MARKS));
        let mark = |tick| Mark {
            x: self.x_of_tick(tick as f64),
            label: format!("{tick}"),
        };
        multiples(step, self.span.start, self.span.end)
            .map(mark)
            .collect()
    }

    pub fn time_marks(&self) -> Vec<Mark> {
        let [first, last] = [self.span.start, self.span.end]
            .map(|tick| u64::try_from(self.rate.time_of(tick).as_millis()).unwrap_or(u64::MAX));
        let least = (last - first).div_ceil(MAX_MARKS);
        let step = TIME_STEPS.into_iter().find(|&step| step >= least);
        let step = step.unwrap_or_else(|| round_number(least.div_ceil(HOUR)) * HOUR);
        let decimals = 3_u32.saturating_sub(step.ilog10()) as usize;
        let per_second = f64::from(self.rate.ticks()) / f64::from(self.rate.seconds());
        let mark = |milliseconds| Mark {
            x: self.x_of_tick(milliseconds as f64 / 1000.0 * per_second),
            label: clock(Duration::from_millis(milliseconds), decimals),
        };
        let marks = multiples(step, first, last).map(mark);
        marks.filter(|mark| mark.x > -0.5).collect()
    }
}

/// The first of 1, 2, 5, 10, 20 and so on that is at least `least`.
fn round_number(least: u64) -> u64 {
    let power = 10_u64.pow(least.max(1).ilog10());
    let factor = [1, 2, 5].into_iter().find(|factor| factor * power >= least);
    factor.unwrap_or(10) * power
}

fn multiples(step: u64, first: u64, last: u64) -> impl Iterator<Item = u64> {
    (first.div_ceil(step)..=last / step).map(move |count| count * step)
}
