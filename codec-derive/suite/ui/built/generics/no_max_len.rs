use codec_core::BitPack;

#[derive(BitPack)]
struct Slot<T> {
    item: T,
}

fn main() {
    let _ = Slot::<String>::from_bytes(&[]);
}
