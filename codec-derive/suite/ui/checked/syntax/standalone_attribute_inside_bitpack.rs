use codec_core::BitPack;

#[derive(BitPack)]
struct Kart {
    #[bitpack(bits = 3)]
    body: u8,
    #[bitpack(quantize(0.0..1.0))]
    wear: f32,
}

fn main() {}
