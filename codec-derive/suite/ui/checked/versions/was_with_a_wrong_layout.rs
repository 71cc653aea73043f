use codec_core::BitPack;

#[derive(BitPack)]
#[bitpack(version = 2)]
struct Kart {
    #[bitpack(was(version = 1, bits = 9))]
    body: u8,
    #[bitpack(was(version = 1, step = 0.25))]
    wear: f32,
}

fn main() {}
