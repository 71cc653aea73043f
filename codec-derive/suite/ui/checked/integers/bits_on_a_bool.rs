use codec_core::BitPack;

#[derive(BitPack)]
struct Kart {
    #[bits(2)]
    turbo: bool,
}

fn main() {}
