use codec_core::BitPack;

#[derive(BitPack)]
struct Kart {
    #[quantize(1.0..0.0)]
    wear: f32,
    #[quantize(0.0..f64::INFINITY)]
    fuel: f64,
}

fn main() {}
