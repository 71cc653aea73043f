use codec_core::BitPack;

#[derive(BitPack)]
#[bitpack(version = 0, kind = 32, tag_bits = 65)]
enum Gear {
    Forward,
    #[bitpack(since = 128)]
    Reverse,
}

fn main() {}
