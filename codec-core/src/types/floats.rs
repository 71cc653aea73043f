//! `f32` and `f64`, raw or quantized.

use core::fmt::Debug;

use crate::choice::Choice;
use crate::error::{Advice, Failure};
use crate::schema::Shape;
use crate::schema::quantizer::Quantizer;
use crate::schema::rules::Ruled;
use crate::{BitPack, Error, ErrorKind, Schema, Sink, Source};

/// The error for a `value` that has no level although the levels wrap.
#[cold]
pub fn not_finite(value: f64) -> Error {
    let message = format_args!("{value:?} cannot be wrapped");
    Error::new(ErrorKind::OutOfRange, message).with_advice("give a finite number")
}

/// The error for a `value` that has no level from `start` to `end`.
#[cold]
pub fn out_of_range<F: Copy + Debug + Into<f64>>(
    value: F,
    start: F,
    end: F,
    advice: Advice,
) -> Error {
    if value.into().is_nan() {
        let advice = format_args!("give a number in {start:?}..={end:?}");
        return Error::new(ErrorKind::OutOfRange, "NaN cannot be quantized").with_advice(advice);
    }
    let message = format_args!("{value:?} is outside {start:?}..={end:?}");
    // This far out it is on another scale, which neither `clamp` nor a wider field would mend.
    let is_percentage =
        (start.into(), end.into()) == (0.0, 1.0) && value.into() > 2.0 && value.into() <= 100.0;
    if is_percentage && advice != Advice::NewerVersion {
        let advice = "divide a percentage, such as a Unity weight, by 100";
        return Error::new(ErrorKind::OutOfRange, message).with_advice(advice);
    }
    Error::out_of_range(message, advice)
}

macro_rules! float {
    ($float:ident, $raw:ident, $value:ident) => {
        impl BitPack for $float {
            const SCHEMA: &'static Schema =
                &Schema::new(stringify!($float), Shape::Float($raw::BITS));

            const __BLANK: Option<Self> = Some(0.0);

            without_rules!();
            is_copy!();

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn __pack<R: Ruled, S: Sink>(&self, sink: &mut S) -> Result<(), S::Error> {
                let Some(quantizer) = (const { &Quantizer::new(R::RULES, $raw::BITS) }) else {
                    sink.put(self.to_bits().into(), const { Choice::of_bits($raw::BITS) });
                    return Ok(());
                };
                let (start, end) = (quantizer.start as $float, quantizer.end as $float);
                let value = if const { R::RULES.clamp } {
                    self.clamp(start, end)
                } else {
                    *self
                };
                let mut level = quantizer.nearest_quickly(value.into()).into();
                if !sink.admit(level, quantizer.choice) {
                    let Some(near_an_end) = quantizer.level(value.into()) else {
                        let describe = || match const { R::RULES.wrap } {
                            true => not_finite(value.into()),
                            false => out_of_range(value, start, end, const { R::RULES.advice() }),
                        };
                        return Err(Failure::lazily(describe));
                    };
                    level = near_an_end.into();
                }
                sink.before_level((*self).into());
                sink.put(level, quantizer.choice);
                Ok(())
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn __unpack<R: Ruled, S: Source>(source: &mut S) -> Result<Self, S::Error> {
                Ok(match const { Quantizer::new(R::RULES, $raw::BITS) } {
                    Some(quantizer) => quantizer.$value(source.take(quantizer.choice)? as u64),
                    None => {
                        Self::from_bits(source.take(const { Choice::of_bits($raw::BITS) })? as $raw)
                    }
                })
            }
        }
    };
}

float!(f32, u32, value_f32);
float!(f64, u64, value);
