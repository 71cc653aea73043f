//! packed_struct, through its fixed-size arrays.

use packed_struct::prelude::*;

use super::{Contender, copy_to_front};
use crate::plain::{Plain, VERSION};

#[derive(PackedStruct)]
#[packed_struct(bit_numbering = "msb0", size_bytes = "30")]
pub struct Wire {
    #[packed_field(bits = "0..=6")]
    version: Integer<u8, packed_bits::Bits<7>>,
    #[packed_field(bits = "7")]
    gender: bool,
    #[packed_field(element_size_bits = "3")]
    items: [Integer<u8, packed_bits::Bits<3>>; 8],
    #[packed_field(element_size_bits = "7")]
    levels: [Integer<u8, packed_bits::Bits<7>>; 29],
}

#[derive(Default)]
pub struct Packed;

impl Contender for Packed {
    const NAME: &str = "packed_struct";

    type Value = Plain;

    #[inline(always)]
    fn encode(&mut self, avatar: &Plain, buffer: &mut [u8]) -> usize {
        let wire = Wire {
            version: VERSION.into(),
            gender: avatar.gender,
            items: avatar.items().map(Into::into),
            levels: avatar.levels().map(Into::into),
        };
        copy_to_front(&wire.pack().unwrap(), buffer)
    }

    #[inline(always)]
    fn decode(&mut self, bytes: &[u8]) -> Plain {
        let wire = Wire::unpack(bytes.try_into().unwrap()).unwrap();
        Plain::from_parts(
            wire.gender,
            wire.items.map(Into::into),
            wire.levels.map(Into::into),
        )
    }
}
