use codec_core::BitPack;

#[derive(BitPack)]
struct Kart {
    #[bits(10)]
    wear: f32,
}

fn main() {}
