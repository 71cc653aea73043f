use codec_core::BitPack;

#[derive(BitPack)]
#[bitpack(version = 1)]
struct Kart {
    engine: Engine,
    gears: [Gear; 2],
}

#[derive(BitPack)]
struct Engine {
    #[bitpack(since = 2)]
    turbo: bool,
}

#[derive(BitPack)]
enum Gear {
    Forward,
    #[bitpack(since = 3)]
    Reverse,
}

fn main() {}
