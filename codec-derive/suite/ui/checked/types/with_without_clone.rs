use codec_core::BitPack;

#[derive(BitPack)]
struct Kart {
    #[bitpack(with = u8)]
    engine: Engine,
}

struct Engine(u8);

impl From<u8> for Engine {
    fn from(power: u8) -> Self {
        Self(power)
    }
}

impl From<Engine> for u8 {
    fn from(engine: Engine) -> Self {
        engine.0
    }
}

fn main() {}
