use codec_core::BitPack;

#[derive(BitPack)]
struct Kart<'a> {
    #[bitpack(max_len = 12)]
    driver: &'a str,
}

fn main() {}
