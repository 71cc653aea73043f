use codec_core::BitPack;

#[derive(BitPack)]
struct Kart {
    #[bitpack(max_len = 4)]
    body: u8,
}

fn main() {}
