use codec_core::BitPack;

#[derive(BitPack)]
struct Unlocks(codec_core::bitvec::array::BitArray<[usize; 1]>);

fn main() {}
