use codec_core::BitPack;

#[derive(BitPack)]
struct Kart {
    #[quantize(0.0..1.0, step = 0.3)]
    wear: f32,
    #[quantize(0.0..1.0, step = 0.0)]
    fuel: f32,
}

fn main() {}
