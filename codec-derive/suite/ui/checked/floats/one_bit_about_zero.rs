use codec_core::BitPack;

#[derive(BitPack)]
struct Kart {
    #[bits(1)]
    #[quantize(-1.0..1.0)]
    trim: f32,
}

fn main() {}
