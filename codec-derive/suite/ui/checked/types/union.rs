use codec_core::BitPack;

#[derive(BitPack)]
union Slot {
    item: u8,
    gold: u16,
}

fn main() {}
