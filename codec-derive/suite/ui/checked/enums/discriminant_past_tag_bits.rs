use codec_core::BitPack;

#[derive(BitPack)]
#[bitpack(tag_bits = 2)]
enum Gear {
    Reverse = -1,
    Neutral,
    Third = 3,
    Fourth,
}

fn main() {}
