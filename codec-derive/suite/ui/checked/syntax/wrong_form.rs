use codec_core::BitPack;

#[derive(BitPack)]
#[bitpack(version(1), msb_first = true)]
struct Kart {
    #[bitpack(max_len)]
    driver: String,
}

fn main() {}
