//! Arrays.

use super::order::{OrderCheck, Sorted, pack_sorted};
use crate::schema::Shape;
use crate::schema::rules::{Inside, Ruled};
use crate::support::in_element;
use crate::{BitPack, Schema, Sink, Source};

impl<T: BitPack, const N: usize> BitPack for [T; N] {
    const SCHEMA: &'static Schema = &Schema::new("array", Shape::Array(T::SCHEMA, N));

    without_rules!();

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __pack<R: Ruled, S: Sink>(&self, sink: &mut S) -> Result<(), S::Error> {
        if const { R::RULES.sorts(Self::SCHEMA.shape) } {
            let mut entries: [_; N] = core::array::from_fn(|at| Sorted::new(at, &self[at], ()));
            return pack_sorted::<T, (), Inside<R, Self>, S>(&mut entries, sink);
        }
        for (index, element) in self.iter().enumerate() {
            in_element(index, element.__pack::<Inside<R, Self>, S>(sink))?;
        }
        Ok(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __unpack<R: Ruled, S: Source>(source: &mut S) -> Result<Self, S::Error> {
        let mut order = OrderCheck::new(true);
        let mut elements = [const { None }; N];
        for (index, element) in elements.iter_mut().enumerate() {
            let unpacked = if const { R::RULES.sorts(Self::SCHEMA.shape) } {
                order.unpack::<T, Inside<R, Self>, S>(source)
            } else {
                T::__unpack::<Inside<R, Self>, S>(source)
            };
            *element = Some(in_element(index, unpacked)?);
        }
        Ok(elements.map(|element| element.expect("the loop fills every element")))
    }
}
