use codec_core::BitPack;

#[derive(BitPack)]
#[bitpack(version = 2)]
struct Kart {
    #[bitpack(was(version = 1, bits = 3), was(version = 1, bits = 4))]
    body: u8,
}

fn main() {}
