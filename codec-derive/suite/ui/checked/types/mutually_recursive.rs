use codec_core::BitPack;

#[derive(BitPack)]
struct Chest(Option<Box<Bag>>);

#[derive(BitPack)]
struct Bag(Option<Box<Chest>>);

fn main() {}
