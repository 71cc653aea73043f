use codec_core::BitPack;

#[derive(BitPack)]
struct Purse {
    #[bitpack(varint)]
    weight: f32,
    #[bitpack(varint)]
    open: Option<bool>,
    #[bitpack(varint)]
    initial: char,
    #[bitpack(varint, unordered)]
    coins: [u32; 2],
}

#[derive(BitPack)]
#[bitpack(version = 2)]
struct Chest {
    #[bitpack(varint, was(version = 1, varint = 0))]
    gold: u32,
}

fn main() {}
