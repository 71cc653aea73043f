use codec_core::BitPack;

#[derive(BitPack)]
#[bitpack(version = 3)]
struct Kart {
    #[bitpack(since = 2, was(version = 1, bits = 3))]
    body: u8,
}

fn main() {}
