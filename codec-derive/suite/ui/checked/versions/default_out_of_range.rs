use codec_core::BitPack;

#[derive(BitPack)]
#[bitpack(version = 2)]
struct Kart {
    #[bits(3)]
    #[bitpack(since = 2, default = 8)]
    horn: u8,
    #[range(0..10)]
    #[bitpack(since = 2, default = -1)]
    gear: i8,
    #[quantize(0.0..1.0)]
    #[bitpack(since = 2, default = 1.5)]
    wear: f32,
}

fn main() {}
