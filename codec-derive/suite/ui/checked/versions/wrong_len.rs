use codec_core::BitPack;

#[derive(BitPack)]
#[bitpack(version = 2)]
struct Face {
    #[bitpack(was(version = 1, len = 5))]
    shrunk: [u8; 4],
    #[bits(2)]
    #[bitpack(was(version = 1, len = 2, fill = 4))]
    wide: [u8; 4],
    #[bitpack(unordered, was(version = 1, len = 2))]
    sorted: [u8; 4],
    #[bitpack(was(version = 1, fill = 2))]
    no_len: [u8; 4],
    #[bitpack(was(version = 1, len = 2), default = [1; 4])]
    whole: [u8; 4],
}

#[derive(BitPack)]
#[bitpack(version = 2)]
struct Bag(#[bitpack(max_len = 4, was(version = 1, len = 2))] String);

fn main() {}
