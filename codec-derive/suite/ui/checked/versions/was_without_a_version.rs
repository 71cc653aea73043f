use codec_core::BitPack;

#[derive(BitPack)]
#[bitpack(version = 2)]
struct Kart {
    #[bitpack(was(bits = 3))]
    body: u8,
}

fn main() {}
