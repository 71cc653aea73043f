//! A type that can reach the bounds on weighted choices and ranked keys, and a root with no name.

use codec_core::BitPack;

use super::Subject;
use crate::json::{Json, Order, json_object, object};

#[derive(BitPack)]
#[bitpack(model = "tests/languages/models/tiles.model")]
pub struct Tiles {
    #[bitpack(max_len = 20_000)]
    pub walls: Vec<bool>,
    #[bits(2)]
    #[bitpack(max_len = 100_000, unordered)]
    pub coins: Vec<u8>,
}

impl Subject for Tiles {
    const NAME: &'static str = "Tiles";
}

json_object!(Tiles: walls coins);

/// Makes the same codes as the tuple inside it, whose schema is the one that is generated.
#[derive(BitPack)]
pub struct Unnamed(pub (u8, bool));

impl Subject for Unnamed {
    const NAME: &'static str = "Value";
}

impl Json for Unnamed {
    fn json(&self, order: Order) -> String {
        object([("$newtype", self.0.json(order))])
    }
}
