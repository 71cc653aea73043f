use codec_core::BitPack;

#[derive(BitPack)]
#[bitpack(version = 2)]
struct Kart {
    #[bitpack(since = 2, default = "loud")]
    horn: u8,
}

fn main() {}
