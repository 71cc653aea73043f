use codec_core::BitPack;

#[derive(BitPack)]
struct Kart {
    #[range(0..10)]
    #[bitpack(max_len = 10)]
    driver: String,
}

fn main() {}
