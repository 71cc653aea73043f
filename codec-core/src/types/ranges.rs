//! `Range` and `RangeInclusive`, each stored as the tuple of its ends.

use core::ops::{Bound, Range, RangeBounds, RangeInclusive};

use crate::error::{Failure, in_field};
use crate::schema::Preset;
use crate::schema::rules::Ruled;
use crate::{BitPack, Error, ErrorKind, Sink};

#[inline]
fn pack_ends<T: BitPack, R: Ruled, S: Sink>(
    start: &T,
    end: &T,
    sink: &mut S,
) -> Result<(), S::Error> {
    in_field("0", start.__pack::<R, S>(sink))?;
    in_field("1", end.__pack::<R, S>(sink))
}

impl<T: BitPack> BitPack for Range<T> {
    stored_as!(
        (T, T) as Preset::Range,
        |range, sink| pack_ends::<T, R, S>(&range.start, &range.end, sink),
        |(start, end)| start..end
    );
}

impl<T: BitPack> BitPack for RangeInclusive<T> {
    stored_as!(
        (T, T) as Preset::Range,
        |range, sink| match range.end_bound() {
            Bound::Included(end) => pack_ends::<T, R, S>(range.start(), end, sink),
            _ => Err(used_up()),
        },
        |(start, end)| start..=end
    );
}

/// A range that was iterated to its end is empty, but its two ends would load as one element.
fn used_up<E: Failure>() -> E {
    let problem = "the range was iterated to its end, and would load with its last element again";
    let advice = "store a `Range`, or iterate over a clone";
    E::lazily(|| Error::new(ErrorKind::InvalidValue, problem).with_advice(advice))
}
