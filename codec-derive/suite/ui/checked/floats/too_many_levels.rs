use codec_core::BitPack;

#[derive(BitPack)]
struct Kart {
    #[bits(25)]
    #[quantize(0.0..1.0)]
    wear: f32,
    #[quantize(1000000.0..1000001.0, step = 0.01)]
    mileage: f32,
    #[bits(64)]
    #[quantize(0.0..1.0)]
    fuel: f64,
}

fn main() {}
