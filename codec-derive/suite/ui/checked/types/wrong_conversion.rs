use codec_core::BitPack;

#[derive(BitPack)]
struct Incomplete {
    #[bitpack(each)]
    no_type: [char; 2],
    #[bitpack(with = u32, load = char::from_u32)]
    no_store: char,
}

#[derive(BitPack)]
struct NoContainer(#[bitpack(with = u32, each)] char);

#[derive(BitPack)]
struct OtherResult(#[bitpack(with = u32, store = |it| *it as u32, load = u64::from)] char);

fn main() {}
