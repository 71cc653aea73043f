//! The bytes of choices that no Rust type describes, for a codec that follows a schema file.

use alloc::vec::Vec;

use super::reader::Reader;
use super::writer::Writer;
use crate::choice::Choice;
use crate::engine::listed::Take;
use crate::schema::{Shape, TypeOptions};
use crate::{BitPack, Error, Schema, Sink, Source};

/// An empty type that tells a reader or writer its bit order, as an outermost type does.
struct BitOrder<const MSB_FIRST: bool>;

impl<const MSB_FIRST: bool> BitPack for BitOrder<MSB_FIRST> {
    const SCHEMA: &'static Schema = &Schema::derived(
        "BitOrder",
        Shape::Record(&[]),
        TypeOptions {
            msb_first: MSB_FIRST,
            ..TypeOptions::NONE
        },
    );

    fn pack<S: Sink>(&self, _: &mut S) -> Result<(), S::Error> {
        Ok(())
    }

    fn unpack<S: Source>(_: &mut S) -> Result<Self, S::Error> {
        Ok(Self)
    }
}

/// The bytes of `choices`, each an index that fits its choice.
pub fn write_bytes(choices: impl Iterator<Item = (u128, Choice)>, msb_first: bool) -> Vec<u8> {
    fn write<Order: BitPack>(choices: impl Iterator<Item = (u128, Choice)>) -> Vec<u8> {
        let mut writer = Writer::<Order, _, Error>::new(Vec::new());
        choices.for_each(|(index, choice)| writer.put(index, choice));
        writer.finish()
    }
    match msb_first {
        true => write::<BitOrder<true>>(choices),
        false => write::<BitOrder<false>>(choices),
    }
}

/// The value that `unpack` takes from `bytes`, which must hold nothing else.
pub fn read_bytes<T>(
    bytes: &[u8],
    msb_first: bool,
    unpack: impl FnOnce(Take<'_>) -> Result<T, Error>,
) -> Result<T, Error> {
    fn read<Order: BitPack, T>(
        bytes: &[u8],
        unpack: impl FnOnce(Take<'_>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let mut reader = Reader::<Order, Error>::new(bytes);
        let value = unpack(&mut |choice| reader.take(choice))?;
        reader.finish().map(|()| value)
    }
    match msb_first {
        true => read::<BitOrder<true>, T>(bytes, unpack),
        false => read::<BitOrder<false>, T>(bytes, unpack),
    }
}
