use codec_core::BitPack;

#[derive(BitPack)]
struct Kart {
    #[bits(WIDTH + 1)]
    parts: Parts,
}

type Parts = [Option<i16>; 4];
const WIDTH: usize = 16;

fn main() {}
