use codec_core::BitPack;

#[derive(BitPack)]
struct Deck {
    #[bitpack(unordered)]
    hero: u8,
}

fn main() {}
