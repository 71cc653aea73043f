use codec_core::BitPack;

#[derive(BitPack)]
struct Seed(#[range(0..=u128::MAX)] u128);

fn main() {}
