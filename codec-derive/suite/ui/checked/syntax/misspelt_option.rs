use codec_core::BitPack;

#[derive(BitPack)]
#[bitpack(verison = 1)]
struct Kart {
    #[bitpack(maxlen = 12)]
    driver: String,
}

fn main() {}
