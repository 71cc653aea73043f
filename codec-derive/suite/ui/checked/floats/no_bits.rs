use codec_core::BitPack;

#[derive(BitPack)]
struct Kart {
    #[bits(0)]
    #[quantize(0.0..1.0)]
    wear: f32,
}

fn main() {}
