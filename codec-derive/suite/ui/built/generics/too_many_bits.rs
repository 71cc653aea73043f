use codec_core::BitPack;

#[derive(BitPack)]
struct Slot<T> {
    #[bits(9)]
    item: T,
}

fn main() {
    let _ = Slot { item: 1_u8 }.to_bytes();
    let _ = Slot::<u8>::from_bytes(&[]);
}
