use codec_core::BitPack;

#[derive(BitPack)]
struct Kart {
    #[bits(4)]
    #[quantize(0.0..1.0)]
    wear: u8,
}

fn main() {}
