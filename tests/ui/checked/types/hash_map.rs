use codec_core::BitPack;

#[derive(BitPack)]
struct Bag {
    #[bitpack(max_len = 12)]
    items: std::collections::HashMap<u8, u8>,
}

fn main() {}
