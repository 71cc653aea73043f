use codec_core::BitPack;

#[derive(BitPack)]
#[bitpack(crate = engine::packing)]
struct Kart(u8);

fn main() {}
