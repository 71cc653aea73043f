//! One column's present value and recent motion, measured from its rest value.

use super::hazard::{Hazard, Level};
use super::range::Range;

/// Where a column is and how it got there.
#[derive(Clone, Copy, Default)]
pub(super) struct Motion {
    pub(super) value: i128,
    /// The last change.
    pub(super) step: i128,
    /// The change before, or 0 unless it came in the tick before the last change.
    pub(super) step_before: i128,
    /// The greatest magnitude so far, which is 0 until the first change.
    pub(super) peak: i128,
}

impl Motion {
    /// The side of rest that the column is on, or has just left: −1 or 1.
    /// Multiplying by it lets the two sides of a stick learn from each other.
    pub(super) fn side(&self) -> i128 {
        let latest = if self.value == 0 {
            -self.step
        } else {
            self.value
        };
        if latest < 0 { -1 } else { 1 }
    }
}

/// A column that has more than one value.
pub(super) struct Column {
    /// Its number among the columns that vary, and its place in the row.
    pub(super) index: usize,
    pub(super) place: usize,
    pub(super) range: Range,
    pub(super) motion: Motion,
    pub(super) hazard: Hazard,
    /// For an axis, the index of the next one.
    pub(super) next_axis: Option<usize>,
}

impl Column {
    pub(super) fn new(index: usize, place: usize, range: Range, next_axis: Option<usize>) -> Self {
        Self {
            index,
            place,
            range,
            motion: Motion::default(),
            hazard: Hazard::new(),
            next_axis,
        }
    }

    /// The step made in the latest tick that the column has counted.
    pub(super) fn speed(&self) -> i128 {
        if self.hazard.age == 1 {
            self.motion.step
        } else {
            0
        }
    }

    /// Counts a tick in which the column changed to `value`.
    pub(super) fn change(&mut self, value: i128) {
        let peak = self.motion.peak.max(value.abs());
        let step = value - self.motion.value;
        self.motion = Motion {
            value,
            step,
            step_before: self.speed(),
            peak,
        };
        self.hazard.change(match value.abs() {
            0 => Level::Rest,
            size if size == peak => Level::Peak,
            _ => Level::Between,
        });
    }
}

/// A neighbouring axis, often the other half of a stick. All zero where there is none.
#[derive(Clone, Copy, Default)]
pub(super) struct Neighbour {
    /// The magnitude of its value.
    pub(super) size: i128,
    /// Its speed away from rest.
    pub(super) speed: i128,
}

impl Neighbour {
    pub(super) fn of(column: &Column) -> Self {
        Self {
            size: column.motion.value.abs(),
            speed: column.speed() * column.motion.side(),
        }
    }
}
