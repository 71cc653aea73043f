use codec_core::BitPack;

#[derive(BitPack)]
struct Kart {
    #[quantize(0.0..1.0)]
    turbo: bool,
}

fn main() {}
