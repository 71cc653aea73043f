use codec_core::BitPack;

#[derive(BitPack)]
struct Kart {
    laps: usize,
}

fn main() {}
