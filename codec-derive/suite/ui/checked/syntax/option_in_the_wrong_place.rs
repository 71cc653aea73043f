use codec_core::BitPack;

#[derive(BitPack)]
#[bitpack(max_len = 12)]
enum Kart {
    #[bitpack(skip)]
    Plain,
    Tuned(#[bitpack(version = 1)] u8),
}

fn main() {}
