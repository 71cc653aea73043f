use codec_core::BitPack;

#[derive(BitPack)]
struct Kart {
    #[bits(7)]
    #[range(1..=99)]
    number: u8,
}

fn main() {}
