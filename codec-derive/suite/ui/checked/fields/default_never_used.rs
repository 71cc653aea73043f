use codec_core::BitPack;

#[derive(BitPack)]
struct Kart {
    #[bitpack(default = 3)]
    horn: u8,
}

fn main() {}
