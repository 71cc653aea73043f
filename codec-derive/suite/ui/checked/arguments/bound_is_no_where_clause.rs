use codec_core::BitPack;

#[derive(BitPack)]
#[bitpack(bound = "BitPack")]
struct Slot<T>(T);

fn main() {}
