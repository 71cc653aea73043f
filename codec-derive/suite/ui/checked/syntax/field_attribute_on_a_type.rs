use codec_core::BitPack;

#[derive(BitPack)]
#[bits(2)]
enum Gear {
    #[range(0..4)]
    Forward(u8),
    Reverse,
}

fn main() {}
