use codec_core::BitPack;

#[derive(BitPack)]
struct Kart {
    #[range(0.0..1.0)]
    wear: f32,
}

fn main() {}
