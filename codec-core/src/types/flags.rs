//! `BitArray` and `BitVec`, stored bit by bit in index order whatever their layout in memory.

use bitvec::array::BitArray;
use bitvec::order::BitOrder;
use bitvec::view::BitViewSized;

use crate::error::in_element;
use crate::schema::Shape;
use crate::{BitPack, Schema, Sink, Source};

/// Storage whose width is the same on every platform.
#[diagnostic::on_unimplemented(
    message = "a `BitArray` of `{Self}` has no fixed length",
    note = "store it in `u8`, `u16`, `u32` or `u64`, as in `BitArr!(for 40, in u8)`"
)]
pub trait FixedWidth {}

#[diagnostic::do_not_recommend]
impl FixedWidth for u8 {}
#[diagnostic::do_not_recommend]
impl FixedWidth for u16 {}
#[diagnostic::do_not_recommend]
impl FixedWidth for u32 {}
#[diagnostic::do_not_recommend]
impl FixedWidth for u64 {}

impl<A: BitViewSized<Store: FixedWidth>, O: BitOrder> BitPack for BitArray<A, O> {
    const SCHEMA: &'static Schema =
        &Schema::new("BitArray", Shape::Flags(Some(size_of::<A>() * 8)));

    fn pack<S: Sink>(&self, sink: &mut S) -> Result<(), S::Error> {
        self.iter().by_vals().try_for_each(|bit| bit.pack(sink))
    }

    fn unpack<S: Source>(source: &mut S) -> Result<Self, S::Error> {
        let mut bits = Self::ZERO;
        for index in 0..bits.len() {
            bits.set(index, in_element(index, bool::unpack(source))?);
        }
        Ok(bits)
    }
}

#[cfg(feature = "alloc")]
mod growable {
    use bitvec::store::BitStore;
    use bitvec::vec::BitVec;

    use super::{BitOrder, BitPack, Schema, Shape, Sink, Source, in_element};
    use crate::schema::rules::Ruled;
    use crate::types::lists::{pack_length, unpack_length};

    impl<T: BitStore, O: BitOrder> BitPack for BitVec<T, O> {
        const SCHEMA: &'static Schema = &Schema::new("BitVec", Shape::Flags(None));

        without_rules!();

        fn __pack<R: Ruled, S: Sink>(&self, sink: &mut S) -> Result<(), S::Error> {
            pack_length::<R, S>(self.len(), "bits", sink)?;
            self.iter().by_vals().try_for_each(|bit| bit.pack(sink))
        }

        fn __unpack<R: Ruled, S: Source>(source: &mut S) -> Result<Self, S::Error> {
            // Not `collect`, which would reserve all that the stored length claims.
            let mut bits = Self::new();
            for index in 0..unpack_length::<R, S>(source)? {
                bits.push(in_element(index, bool::unpack(source))?);
            }
            Ok(bits)
        }
    }
}
