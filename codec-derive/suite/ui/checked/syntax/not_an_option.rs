use codec_core::BitPack;

#[derive(BitPack)]
struct Kart {
    #[bitpack(12)]
    driver: String,
}

fn main() {}
