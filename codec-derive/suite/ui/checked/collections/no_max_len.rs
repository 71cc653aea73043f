use codec_core::BitPack;

#[derive(BitPack)]
struct Kart {
    driver: String,
    #[bits(3)]
    parts: Option<Vec<u8>>,
}

fn main() {}
