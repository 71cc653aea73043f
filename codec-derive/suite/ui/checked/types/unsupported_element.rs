use codec_core::BitPack;

#[derive(BitPack)]
struct Kart {
    #[bitpack(max_len = 4)]
    engines: Vec<Engine>,
}

struct Engine;

fn main() {}
