use codec_core::BitPack;

#[derive(BitPack)]
struct Kart {
    #[bitpack(skip)]
    engine: Engine,
}

struct Engine;

fn main() {}
