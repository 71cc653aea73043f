use codec_core::BitPack;

#[derive(BitPack)]
#[bitpack(validate = "Self::check", crate = "codec_core")]
struct Kart {
    #[bitpack(with = "u8")]
    body: std::cmp::Ordering,
}

fn main() {}
