use codec_core::BitPack;

#[derive(BitPack)]
struct Kart {
    #[range(..100)]
    number: u8,
    #[range(1, 99)]
    rival: u8,
    #[quantize(0.0, 1.0)]
    wear: f32,
}

fn main() {}
