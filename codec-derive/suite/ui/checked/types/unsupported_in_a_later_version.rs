use codec_core::BitPack;

#[derive(BitPack)]
#[bitpack(version = 2)]
enum Kart {
    Tuned {
        #[bitpack(since = 2)]
        engine: Engine,
    },
}

struct Engine;

fn main() {}
