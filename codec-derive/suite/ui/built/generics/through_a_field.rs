use codec_core::BitPack;

#[derive(BitPack)]
struct Slot<T> {
    #[quantize(0.0..1.0)]
    charge: T,
}

#[derive(BitPack)]
struct Bag([Slot<u8>; 2]);

fn main() {
    let _ = Bag::from_bytes(&[]);
}
