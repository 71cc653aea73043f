//! `Duration`: exact seconds and nanoseconds, or a quantized number of seconds.

use core::time::Duration;

use crate::error::{failure, in_field};
use crate::schema::Preset;
use crate::schema::rules::{Ruled, Rules};
use crate::support::markers::At;
use crate::{BitPack, ErrorKind, Field, Schema, Sink, Source};

type Nanos = At<Duration, 1>;

impl BitPack for Duration {
    const SCHEMA: &'static Schema = &Schema::record(
        "Duration",
        &[
            Field::new("secs", u64::SCHEMA),
            Field::new("nanos", u32::SCHEMA).rules(Rules::NONE.range(0, 1_000_000_000)),
        ],
    )
    .with(Preset::Seconds);

    without_rules!();
    is_copy!();

    #[inline]
    fn __pack<R: Ruled, S: Sink>(&self, sink: &mut S) -> Result<(), S::Error> {
        if const { R::RULES.quantize.is_some() } {
            return self.as_secs_f64().__pack::<R, S>(sink);
        }
        self.as_secs().pack(sink)?;
        self.subsec_nanos().__pack::<Nanos, S>(sink)
    }

    #[inline]
    fn __unpack<R: Ruled, S: Source>(source: &mut S) -> Result<Self, S::Error> {
        if const { R::RULES.quantize.is_some() } {
            let seconds = f64::__unpack::<R, S>(source)?;
            return Self::try_from_secs_f64(seconds)
                .map_err(|_| failure!(ErrorKind::InvalidValue, "{seconds} is no `Duration`"));
        }
        let secs = in_field("secs", u64::unpack(source))?;
        let nanos = in_field("nanos", u32::__unpack::<Nanos, S>(source))?;
        Ok(Self::new(secs, nanos))
    }
}
