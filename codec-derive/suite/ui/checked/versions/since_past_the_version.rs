use codec_core::BitPack;

#[derive(BitPack)]
#[bitpack(version = 1)]
enum Kart {
    Plain(#[bitpack(since = 2)] u8),
    #[bitpack(since = 2)]
    Tuned,
}

fn main() {}
