use codec_core::BitPack;

#[derive(BitPack)]
#[bitpack(tag_bits = 2)]
struct Gear(u8);

fn main() {}
