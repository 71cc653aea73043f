use codec_core::BitPack;

#[derive(BitPack)]
#[bitpack(crate = studio::packing)]
struct Kart(u8);

fn main() {}
