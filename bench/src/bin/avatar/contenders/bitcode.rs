//! bitcode, with a `Buffer` that keeps its allocations between calls.

use bitcode::{Buffer, Decode, Encode};

use super::{Contender, copy_to_front};
use crate::plain::{FLOATS, ITEMS, Plain, VERSION};

#[derive(Encode, Decode)]
struct Wire {
    version: u8,
    gender: bool,
    items: [u8; ITEMS],
    levels: [u8; FLOATS],
}

#[derive(Default)]
pub struct Bitcode(Buffer);

impl Contender for Bitcode {
    const NAME: &str = "bitcode";

    type Value = Plain;

    #[inline(always)]
    fn encode(&mut self, avatar: &Plain, buffer: &mut [u8]) -> usize {
        let wire = Wire {
            version: VERSION,
            gender: avatar.gender,
            items: avatar.items(),
            levels: avatar.levels(),
        };
        copy_to_front(self.0.encode(&wire), buffer)
    }

    #[inline(always)]
    fn decode(&mut self, bytes: &[u8]) -> Plain {
        let wire: Wire = self.0.decode(bytes).unwrap();
        Plain::from_parts(wire.gender, wire.items, wire.levels)
    }
}
