use codec_core::BitPack;

const TWICE: [&str; 3] = ["Bow", "Axe", "Bow"];

#[derive(BitPack)]
struct Hand {
    #[bitpack(words = ["Bow"])]
    count: u8,
    #[bitpack(words = TWICE, max_len = 9)]
    item: String,
    #[bitpack(words = ["Bow"])]
    unlimited: String,
}

#[derive(BitPack)]
struct Numbers(#[bitpack(words = NUMBERS, max_len = 9)] String);

const NUMBERS: [u8; 2] = [1, 2];

#[derive(BitPack)]
struct Quoted(#[bitpack(words = "ITEMS", max_len = 9)] String);

#[derive(BitPack)]
struct Generic<T>(#[bitpack(words = T::WORDS, max_len = 9)] String, T);

fn main() {}
