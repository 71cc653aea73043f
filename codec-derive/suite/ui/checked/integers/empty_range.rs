use codec_core::BitPack;

#[derive(BitPack)]
struct Kart {
    #[range(5..5)]
    body: u8,
    #[range(99..=1)]
    number: u8,
}

fn main() {}
