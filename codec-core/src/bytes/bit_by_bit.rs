//! The `bitvec` view: one bit at a time, and so plainly right that tests hold the fast path to it.

use bitvec::order::BitOrder;
use bitvec::slice::BitSlice;
use bitvec::store::BitStore;

use super::count::Count;
use crate::choice::{Choice, MAX_VERSION, used_index};
use crate::error::failure;
use crate::stream::Sealed;
use crate::{BitPack, Error, ErrorKind, Source};

/// The place value of each bit of a choice, in wire order.
fn places(choice: Choice, msb_first: bool) -> impl Iterator<Item = u32> {
    let bits = choice.bits();
    (0..bits).map(move |at| if msb_first { bits - 1 - at } else { at })
}

#[cfg(feature = "alloc")]
pub(crate) fn to_bitvec<T: BitPack>(value: &T) -> Result<bitvec::vec::BitVec<u8>, Error> {
    let mut bits = bitvec::vec::BitVec::new();
    value.pack(&mut crate::stream::Tap::new(
        MAX_VERSION,
        |index, choice| {
            let stored = Choice::flip_sign(choice, index);
            let places = places(choice, T::SCHEMA.options.msb_first);
            bits.extend(places.map(|place| stored >> place & 1 == 1));
        },
    ))?;
    if const { T::SCHEMA.can_refuse } {
        Error::unless_loaded(&from_bitslice::<T>(&bits))?;
    }
    Ok(bits)
}

pub(crate) fn from_bitslice<T: BitPack>(
    bits: &BitSlice<impl BitStore, impl BitOrder>,
) -> Result<T, Error> {
    let mut source = Bits {
        rest: bits.iter().by_vals(),
        len: bits.len(),
        msb_first: T::SCHEMA.options.msb_first,
        version: MAX_VERSION,
    };
    let result = T::unpack(&mut source);
    match source.rest.len() {
        left @ 1.. if result.is_ok() => Err(Error::new(
            ErrorKind::TrailingData,
            format_args!("the value is followed by {}", Count(left, "bit")),
        )
        .with_advice("pass only its own bits")),
        _ => result,
    }
}

struct Bits<I> {
    rest: I,
    len: usize,
    msb_first: bool,
    version: u8,
}

impl<I> Sealed for Bits<I> {}

impl<I: Iterator<Item = bool>> Source for Bits<I> {
    type Error = Error;

    fn take(&mut self, choice: Choice) -> Result<u128, Error> {
        let (mut stored, len) = (0, self.len);
        for place in places(choice, self.msb_first) {
            let Some(bit) = self.rest.next() else {
                return Err(failure!(
                    ErrorKind::UnexpectedEnd,
                    "the data ends after {}",
                    Count(len, "bit")
                ));
            };
            stored |= u128::from(bit) << place;
        }
        used_index(choice.flip_sign(stored), choice)
    }

    fn version(&mut self) -> &mut u8 {
        &mut self.version
    }
}
