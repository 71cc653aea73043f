use codec_core::BitPack;

#[derive(BitPack)]
struct Kart {
    #[bitpack(compress)]
    body: u8,
    #[quantize(0.0..1.0, levels = 10)]
    wear: f32,
}

fn main() {}
