use codec_core::BitPack;

#[derive(BitPack)]
#[bitpack(previous = u8)]
struct Kart(u16);

fn main() {}
