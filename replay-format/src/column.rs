//! One number of a frame, over time.

use std::ops::RangeInclusive;

use crate::Error;
use crate::model::Range;

/// The name and range of one number in every tick.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Column {
    name: String,
    min: i128,
    /// The highest value, less `min`.
    last: u64,
}

impl Column {
    /// A column of the values in `range`. A button is `0..=1`.
    ///
    /// # Errors
    ///
    /// If the range is empty, or has more than 2^64 values.
    pub fn new(name: impl Into<String>, range: RangeInclusive<i128>) -> Result<Self, Error> {
        let (name, min, max) = (name.into(), *range.start(), *range.end());
        match max.checked_sub(min).map(u64::try_from) {
            Some(Ok(last)) => Ok(Self { name, min, last }),
            _ => Err(Error::invalid(
                format_args!("column {name:?} spans {min}..={max}"),
                "it must have 1 to 2^64 values",
            )),
        }
    }

    /// For the choices of a type, whose ranges are known to fit.
    pub(crate) fn of_choice(name: String, min: i128, last: u64) -> Self {
        Self { name, min, last }
    }

    /// Its name. It comes from the file, so escape it before showing it.
    #[must_use]
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The values that it can hold.
    #[must_use]
    pub fn range(&self) -> RangeInclusive<i128> {
        self.min..=self.value(self.last)
    }

    pub(crate) fn value(&self, index: u64) -> i128 {
        self.min + i128::from(index)
    }

    pub(crate) fn index(&self, value: i128) -> Option<u64> {
        let index = u64::try_from(value.checked_sub(self.min)?).ok();
        index.filter(|&index| index <= self.last)
    }

    /// What the model knows of it. It rests at the value nearest to 0.
    pub(crate) fn indices(&self) -> Range {
        let zero = self.min.min(0).unsigned_abs().min(self.last.into()) as u64;
        Range {
            last: self.last,
            zero,
        }
    }
}
