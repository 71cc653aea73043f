use codec_core::BitPack;

#[derive(BitPack)]
struct Kart {
    #[range(0..=TOP_SPEED)]
    speed: u8,
}

const TOP_SPEED: f32 = 99.5;

fn main() {}
