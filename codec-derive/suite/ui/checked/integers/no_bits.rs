use codec_core::BitPack;

#[derive(BitPack)]
struct Kart {
    #[bits(0)]
    body: u8,
}

fn main() {}
