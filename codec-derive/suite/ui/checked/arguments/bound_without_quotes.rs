use codec_core::BitPack;

#[derive(BitPack)]
#[bitpack(bound = T: BitPack)]
struct Slot<T>(T);

fn main() {}
