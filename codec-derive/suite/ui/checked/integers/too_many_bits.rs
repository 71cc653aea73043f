use codec_core::BitPack;

#[derive(BitPack)]
struct Kart {
    #[bits(9)]
    body: u8,
}

fn main() {}
