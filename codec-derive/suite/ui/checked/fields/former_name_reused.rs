use codec_core::BitPack;

#[derive(BitPack)]
struct Hero {
    #[bitpack(was(name = "hp"))]
    health: u8,
    hp: bool,
}

fn main() {}
