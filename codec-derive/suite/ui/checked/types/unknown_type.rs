use codec_core::BitPack;

#[derive(BitPack)]
struct Kart {
    engine: Engine,
}

fn main() {}
