use codec_core::BitPack;

#[derive(BitPack)]
#[bitpack(version = 2, previous = OldKart)]
struct Kart(u8);

#[derive(BitPack)]
#[bitpack(version = 1)]
struct OldKart(u8);

fn main() {}
