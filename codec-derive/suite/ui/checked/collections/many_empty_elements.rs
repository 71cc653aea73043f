use codec_core::BitPack;

#[derive(BitPack)]
struct Kart {
    #[bitpack(max_len = 1000)]
    laps: Vec<()>,
}

fn main() {}
