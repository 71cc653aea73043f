use codec_core::BitPack;

#[derive(BitPack)]
#[bitpack]
struct Kart {
    #[bits = 3]
    body: u8,
}

fn main() {}
