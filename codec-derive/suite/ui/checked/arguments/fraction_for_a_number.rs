use codec_core::BitPack;

#[derive(BitPack)]
struct Kart {
    #[bits(2.5)]
    body: u8,
}

fn main() {}
