use codec_core::BitPack;

#[derive(BitPack)]
struct Hand<const CARDS: usize> {
    #[range(0..CARDS)]
    top: u8,
}

fn main() {
    let _ = Hand::<0>::from_bytes(&[]);
}
