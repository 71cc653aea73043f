use codec_core::BitPack;

#[derive(BitPack)]
struct Kart {
    #[range(0..10)]
    fuel: f32,
}

fn main() {}
