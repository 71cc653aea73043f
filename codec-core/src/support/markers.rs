//! The marker types that carry a field's rules into generic code.

use core::marker::PhantomData;

use crate::BitPack;
use crate::choice::MAX_VERSION;
use crate::schema::rules::{Ruled, Rules};

/// The rules of stored field number `FIELD` of `T`, at `VERSION`.
pub struct At<T, const FIELD: usize, const VERSION: u8 = MAX_VERSION>(PhantomData<T>);

impl<T: BitPack, const FIELD: usize, const VERSION: u8> Ruled for At<T, FIELD, VERSION> {
    const RULES: Rules = T::SCHEMA.shape.all_fields()[FIELD].rules_at(VERSION);
}

/// The rules `R` for what the container `C` holds.
pub struct Inside<R, C>(PhantomData<(R, C)>);

impl<R: Ruled, C: BitPack> Ruled for Inside<R, C> {
    const RULES: Rules = R::RULES.inside(C::SCHEMA.shape);
}

/// The rules `R` as the type `C` [adapts](crate::Schema::adapt) them.
#[cfg(any(feature = "arrayvec", feature = "heapless"))]
pub(crate) struct Adapted<R, C>(PhantomData<(R, C)>);

#[cfg(any(feature = "arrayvec", feature = "heapless"))]
impl<R: Ruled, C: BitPack> Ruled for Adapted<R, C> {
    const RULES: Rules = C::SCHEMA.adapt(R::RULES).1;
}
