//! postcard, straight into the caller's slice.

use serde::{Deserialize, Serialize};

use super::Contender;
use crate::plain::{FLOATS, ITEMS, Plain, VERSION};

#[derive(Serialize, Deserialize)]
struct Wire {
    version: u8,
    gender: bool,
    items: [u8; ITEMS],
    levels: [u8; FLOATS],
}

#[derive(Default)]
pub struct Postcard;

impl Contender for Postcard {
    const NAME: &str = "postcard";

    type Value = Plain;

    #[inline(always)]
    fn encode(&mut self, avatar: &Plain, buffer: &mut [u8]) -> usize {
        let wire = Wire {
            version: VERSION,
            gender: avatar.gender,
            items: avatar.items(),
            levels: avatar.levels(),
        };
        postcard::to_slice(&wire, buffer).unwrap().len()
    }

    #[inline(always)]
    fn decode(&mut self, bytes: &[u8]) -> Plain {
        let wire: Wire = postcard::from_bytes(bytes).unwrap();
        Plain::from_parts(wire.gender, wire.items, wire.levels)
    }
}
