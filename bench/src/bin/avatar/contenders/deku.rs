//! deku, in its default bit order and straight into the caller's slice.

use deku::prelude::*;

use super::Contender;
use crate::plain::{FLOATS, ITEMS, Plain, VERSION};

#[derive(DekuRead, DekuWrite)]
struct Wire {
    #[deku(bits = 7)]
    version: u8,
    #[deku(bits = 1)]
    gender: bool,
    #[deku(bits = 3)]
    items: [u8; ITEMS],
    #[deku(bits = 7)]
    levels: [u8; FLOATS],
}

#[derive(Default)]
pub struct Deku;

impl Contender for Deku {
    const NAME: &str = "deku";

    type Value = Plain;

    #[inline(always)]
    fn encode(&mut self, avatar: &Plain, buffer: &mut [u8]) -> usize {
        let wire = Wire {
            version: VERSION,
            gender: avatar.gender,
            items: avatar.items(),
            levels: avatar.levels(),
        };
        wire.to_slice(buffer).unwrap();
        30
    }

    #[inline(always)]
    fn decode(&mut self, bytes: &[u8]) -> Plain {
        let (_, wire) = Wire::from_bytes((bytes, 0)).unwrap();
        Plain::from_parts(wire.gender, wire.items, wire.levels)
    }
}
