use codec_core::BitPack;

const ITEMS: &[&str] = &["Sword", "Shield", "Bow"];

#[derive(BitPack)]
#[bitpack(version = 3)]
struct Hand {
    #[bitpack(words = ITEMS, max_len = 9, word_count = 4)]
    left: String,
    #[bitpack(words = ITEMS, max_len = 9, was(version = 1, word_count = 4))]
    right: String,
    #[bitpack(words = ITEMS, max_len = 9)]
    #[bitpack(was(version = 1, word_count = 2), was(version = 2, word_count = 1))]
    shrunk: String,
    #[bitpack(words = ITEMS, max_len = 9)]
    #[bitpack(was(version = 1, word_count = 2), was(version = 2, words = false))]
    lapsed: String,
    #[bitpack(max_len = 9, was(version = 1, word_count = 2))]
    listless: String,
    #[bitpack(words = ITEMS, max_len = 9, was(version = 1, words = OLD_ITEMS))]
    swapped: String,
}

fn main() {}
