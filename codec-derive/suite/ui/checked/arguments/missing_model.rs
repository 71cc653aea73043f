use codec_core::BitPack;

#[derive(BitPack)]
#[bitpack(model = "kart.model")]
struct Kart(u8);

fn main() {}
