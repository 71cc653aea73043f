use codec_core::BitPack;

#[derive(BitPack)]
struct Kart {
    #[bits(4)]
    #[quantize(0.0..1.0, step = 0.25)]
    wear: f32,
}

fn main() {}
