use std::collections::BTreeMap;

use codec_core::BitPack;

#[derive(BitPack)]
struct Bag {
    #[range(0..=99)]
    #[bitpack(max_len = 3, clamp)]
    counts: BTreeMap<u16, u8>,
}

fn main() {}
