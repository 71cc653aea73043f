use codec_core::BitPack;

#[derive(BitPack)]
struct Kart {
    #[bits(2)]
    engine: Engine,
}

#[derive(BitPack)]
struct Engine(u8);

fn main() {}
