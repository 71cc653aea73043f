use codec_core::BitPack;

#[derive(BitPack)]
struct Kart {
    #[bitpack(since = 2)]
    horn: u8,
}

fn main() {
    let _ = Kart { horn: 1 }.to_bytes();
}
