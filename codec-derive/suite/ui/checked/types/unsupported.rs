use codec_core::BitPack;

#[derive(BitPack)]
struct Kart {
    #[bits(3)]
    engine: Engine,
}

struct Engine;

fn main() {}
