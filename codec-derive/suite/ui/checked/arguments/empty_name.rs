use codec_core::BitPack;

#[derive(BitPack)]
struct Kart {
    #[bitpack(name = "")]
    body: u8,
}

fn main() {}
