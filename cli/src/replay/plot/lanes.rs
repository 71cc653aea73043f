//! A column summed up in a bounded number of slices of time.

use replay_format::Column;

pub struct Lane {
    pub name: String,
    pub is_button: bool,
    pub slices: Vec<Slice>,
    /// How often the value left 0.
    pub presses: u64,
    was_zero: bool,
}

/// The values of one or more ticks in a row.
#[derive(Clone, Copy)]
pub struct Slice {
    pub min: i128,
    pub max: i128,
    /// The sum of the values less the first one, which keeps small steps of huge values.
    rise: f64,
    first: i128,
    ticks: u64,
}

impl Slice {
    /// How far the mean is above `floor`.
    pub fn mean_above(&self, floor: i128) -> f64 {
        (self.first - floor) as f64 + self.rise / self.ticks as f64
    }
}

impl Lane {
    pub fn new(column: &Column) -> Self {
        Self {
            name: column.name().to_owned(),
            is_button: column.range() == (0..=1),
            slices: Vec::new(),
            presses: 0,
            was_zero: true,
        }
    }

    /// Adds the next tick, which is in the last slice or starts a new one.
    pub fn add(&mut self, slice: usize, value: i128) {
        self.presses += u64::from(self.was_zero && value != 0);
        self.was_zero = value == 0;
        let Some(slice) = self.slices.get_mut(slice) else {
            return self.slices.push(Slice {
                min: value,
                max: value,
                rise: 0.0,
                first: value,
                ticks: 1,
            });
        };
        (slice.min, slice.max) = (slice.min.min(value), slice.max.max(value));
        slice.rise += (value - slice.first) as f64;
        slice.ticks += 1;
    }

    /// The lowest and highest value, if there is any.
    pub fn extent(&self) -> Option<(i128, i128)> {
        let extents = self.slices.iter().map(|slice| (slice.min, slice.max));
        extents.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
    }
}
