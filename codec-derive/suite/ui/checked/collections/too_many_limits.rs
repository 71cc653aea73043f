use codec_core::BitPack;

#[derive(BitPack)]
struct Kart {
    #[bitpack(max_len = [4, 12])]
    parts: Vec<u8>,
}

fn main() {}
