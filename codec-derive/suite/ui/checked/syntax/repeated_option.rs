use codec_core::BitPack;

#[derive(BitPack)]
#[bitpack(version = 1, version = 2)]
struct Kart {
    #[bits(3)]
    #[bits(4)]
    body: u8,
}

fn main() {}
