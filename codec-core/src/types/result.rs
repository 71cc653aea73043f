//! `Result`, stored like a derived enum.

use crate::error::in_field;
use crate::schema::{Preset, Shape, Variant};
use crate::{BitPack, Field, Schema, Sink, Source};

impl<T: BitPack, E: BitPack> BitPack for Result<T, E> {
    const SCHEMA: &'static Schema = &Schema::new(
        "Result",
        Shape::Enum {
            fields: &[Field::new("0", T::SCHEMA), Field::new("0", E::SCHEMA)],
            variants: &[
                Variant::new("Ok", 0, (0, 1)),
                Variant::new("Err", 1, (1, 1)),
            ],
            tag_bits: None,
        },
    )
    .with(Preset::Result);

    #[inline]
    fn pack<S: Sink>(&self, sink: &mut S) -> Result<(), S::Error> {
        self.is_err().pack(sink)?;
        match self {
            Ok(value) => in_field("Ok", value.pack(sink)),
            Err(error) => in_field("Err", error.pack(sink)),
        }
    }

    #[inline]
    fn unpack<S: Source>(source: &mut S) -> Result<Self, S::Error> {
        if bool::unpack(source)? {
            in_field("Err", E::unpack(source)).map(Err)
        } else {
            in_field("Ok", T::unpack(source)).map(Ok)
        }
    }
}
