use codec_core::BitPack;

#[derive(BitPack)]
struct Kart {
    #[range(0..=256)]
    body: u8,
    #[range(-1..10)]
    number: u8,
}

fn main() {}
