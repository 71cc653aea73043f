use codec_core::BitPack;

#[derive(BitPack)]
struct Kart {
    #[bits(3)]
    #[bitpack(skip)]
    body: u8,
}

fn main() {}
