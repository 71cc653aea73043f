use codec_core::BitPack;

#[derive(BitPack)]
enum Never {}

fn main() {}
