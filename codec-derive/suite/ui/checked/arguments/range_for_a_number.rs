use codec_core::BitPack;

#[derive(BitPack)]
struct Kart {
    #[bits(0..3)]
    body: u8,
}

fn main() {}
