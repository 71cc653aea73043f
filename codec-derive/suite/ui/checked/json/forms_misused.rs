use std::collections::BTreeMap;

use codec_core::BitPack;

#[derive(BitPack)]
#[bitpack(tag_key = "type")]
struct Level {
    #[bitpack(optional)]
    width: u8,
    #[bitpack(optional, since = 2, default = Some(3))]
    lives: Option<u8>,
    #[bitpack(object, max_len = 9)]
    row: Vec<u8>,
    #[bitpack(object, max_len = 9)]
    cells: BTreeMap<(u8, u8), u8>,
}

#[derive(BitPack)]
#[bitpack(tag_key = "type")]
enum Part {
    Spike(u8),
    Door { r#type: u8 },
}

#[derive(BitPack)]
struct Key(#[bitpack(optional)] Option<u8>);

fn main() {}
