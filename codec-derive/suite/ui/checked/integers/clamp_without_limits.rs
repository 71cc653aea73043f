use codec_core::BitPack;

#[derive(BitPack)]
struct Kart {
    #[bitpack(clamp)]
    body: u8,
}

fn main() {}
