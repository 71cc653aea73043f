use codec_core::BitPack;

#[derive(BitPack)]
struct Avatar {
    #[range(0..HAIR_STYLES)]
    hair: u8,
}

fn main() {}
