use codec_core::BitPack;

#[derive(BitPack)]
struct Slot<T> {
    #[bits(9)]
    item: T,
}

fn main() {
    assert_eq!(Slot { item: 257_u16 }.to_bytes().unwrap(), [1, 1]);
}
