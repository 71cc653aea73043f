use codec_core::BitPack;

#[derive(BitPack)]
struct Deck {
    #[bitpack(max_len = 30, unordered)]
    cards: Vec<Option<u16>>,
}

fn main() {}
