use codec_core::BitPack;

#[derive(BitPack)]
struct Lap(#[range(0..1)] std::num::NonZeroU8);

fn main() {}
