//! `Option`, `Wrapping`, `PhantomData` and tuples, which pass a field's rules on unchanged.

use core::hint::black_box;
use core::marker::PhantomData;
use core::num::Wrapping;

use crate::error::in_field;
use crate::schema::Shape;
use crate::schema::rules::Ruled;
use crate::support::{Copier, OfOption};
use crate::{BitPack, Schema, Sink, Source};

// In a long list, the processor cannot guess which options are `Some`, and a wrong guess takes
// longer than a whole record. So an optional number is always handled, and muted if it is absent.
impl<T: BitPack> BitPack for Option<T> {
    const SCHEMA: &'static Schema = &Schema::new("Option", Shape::Option(T::SCHEMA));

    without_rules!();

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __pack<R: Ruled, S: Sink>(&self, sink: &mut S) -> Result<(), S::Error> {
        self.is_some().pack(sink)?;
        if const { S::MUTES && has_blank::<T>() } {
            return pack_or_mute::<T, R, S>(self.as_ref(), sink);
        }
        match self {
            Some(value) => value.__pack::<R, S>(sink),
            None => Ok(()),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __unpack<R: Ruled, S: Source>(source: &mut S) -> Result<Self, S::Error> {
        if const { S::MUTES && has_blank::<T>() } {
            unpack_or_mute::<T, R, S>(source)
        } else if bool::unpack(source)? {
            T::__unpack::<R, S>(source).map(Some)
        } else {
            Ok(None)
        }
    }

    fn __copier<C: Copier>() -> Option<C::For<Self>> {
        T::__copier::<OfOption<C>>()
    }
}

const fn has_blank<T: BitPack>() -> bool {
    let blank = T::__BLANK;
    let found = blank.is_some();
    // A constant cannot drop a value of an unknown type.
    core::mem::forget(blank);
    found
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn pack_or_mute<T: BitPack, R: Ruled, S: Sink>(
    value: Option<&T>,
    sink: &mut S,
) -> Result<(), S::Error> {
    let blank = T::__BLANK.expect("only called for a type that has one");
    sink.mute(value.is_none());
    // If the optimizer saw which of the two it reads, it would bring the branch back.
    black_box(value.unwrap_or(&blank)).__pack::<R, S>(sink)?;
    sink.mute(false);
    Ok(())
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn unpack_or_mute<T: BitPack, R: Ruled, S: Source>(source: &mut S) -> Result<Option<T>, S::Error> {
    let is_some = bool::unpack(source)?;
    source.mute(!is_some);
    let value = T::__unpack::<R, S>(source)?;
    source.mute(false);
    Ok(is_some.then_some(value))
}

impl<T: BitPack> BitPack for Wrapping<T> {
    wraps!(T, |number| &number.0, Wrapping);
}

macro_rules! empty {
    ($name:literal, $value:expr) => {
        const SCHEMA: &'static Schema = &Schema::new($name, Shape::Tuple(&[]));

        #[inline]
        fn pack<S: Sink>(&self, _: &mut S) -> Result<(), S::Error> {
            Ok(())
        }

        #[inline]
        fn unpack<S: Source>(_: &mut S) -> Result<Self, S::Error> {
            Ok($value)
        }
    };
}

impl<T: ?Sized> BitPack for PhantomData<T> {
    empty!("PhantomData", Self);
}

impl BitPack for () {
    empty!("()", ());
}

macro_rules! tuples {
    ($($part:ident $index:tt)*;) => {};
    ($($part:ident $index:tt)*; $next:ident $next_index:tt $($rest:tt)*) => {
        tuples!(@impl $($part $index)* $next $next_index);
        tuples!($($part $index)* $next $next_index; $($rest)*);
    };
    (@impl $($part:ident $index:tt)+) => {
        impl<$($part: BitPack),+> BitPack for ($($part,)+) {
            const SCHEMA: &'static Schema =
                &Schema::new("tuple", Shape::Tuple(&[$($part::SCHEMA),+]));

            without_rules!();

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn __pack<R: Ruled, S: Sink>(&self, sink: &mut S) -> Result<(), S::Error> {
                $(in_field(stringify!($index), self.$index.__pack::<R, S>(sink))?;)+
                Ok(())
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn __unpack<R: Ruled, S: Source>(source: &mut S) -> Result<Self, S::Error> {
                Ok(($(in_field(stringify!($index), $part::__unpack::<R, S>(source))?,)+))
            }
        }
    };
}

tuples!(; A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7 I 8 J 9 K 10 L 11);
