use codec_core::BitPack;

#[derive(BitPack)]
struct Kart {
    #[bits()]
    body: u8,
    #[bits(3, 4)]
    wheels: u8,
    #[bitpack(max_len = "12")]
    driver: String,
}

fn main() {}
