use codec_core::BitPack;

#[derive(BitPack)]
struct Kart {
    #[bitpack(max_len = -1)]
    parts: Vec<u8>,
    #[bitpack(max_len = usize::MAX)]
    driver: String,
}

fn main() {}
