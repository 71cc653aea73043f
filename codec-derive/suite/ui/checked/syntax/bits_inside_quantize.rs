use codec_core::BitPack;

#[derive(BitPack)]
struct Kart {
    #[quantize(0.0..1.0, bits = 10)]
    wear: f32,
}

fn main() {}
