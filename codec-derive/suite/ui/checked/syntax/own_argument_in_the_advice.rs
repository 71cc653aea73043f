use codec_core::BitPack;

#[derive(BitPack)]
struct Kart {
    #[bitpack(range = 0..5)]
    hair: u8,
    #[bitpack(range(-3..=i8::MAX))]
    lean: i8,
    #[bitpack(quantize = -2.0..=-1.0)]
    depth: f32,
    #[bitpack(bits)]
    body: u8,
}

fn main() {}
