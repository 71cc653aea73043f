use codec_core::BitPack;

#[derive(BitPack)]
struct Kart {
    #[bitpack(with = u8)]
    engine: Engine,
}

#[derive(Clone)]
struct Engine;

fn main() {}
