//! Types that store a length, and those whose order is not stored.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use codec_core::bitvec::prelude::*;
use codec_core::{BitPack, ErrorKind};

use crate::derive::support::{cannot_store, newtype, refuses, stores, stores_as};

#[test]
fn a_vec_is_its_length_and_then_its_elements() {
    newtype!(Parts: #[bits(4)] #[bitpack(max_len = 9)] Vec<u8>);

    stores(Parts(vec![]), &[0]);
    stores(Parts(vec![7, 1, 7]), &[0x73, 0x71]);
    assert_eq!(Parts::MAX_BITS, 4 + 9 * 4);
    cannot_store(Parts(vec![0; 10]), ErrorKind::TooManyElements, "");
    cannot_store(Parts(vec![0, 16]), ErrorKind::OutOfRange, "[1]");
    refuses::<Parts>(&[10, 0, 0, 0, 0, 0], ErrorKind::InvalidValue, "");
}

#[test]
fn max_len_counts_the_bytes_of_a_string() {
    newtype!(Name: #[bitpack(max_len = 255)] String);
    newtype!(Short: #[bitpack(max_len = 3)] String);

    stores(Name("Zoë".into()), b"\x04Zo\xC3\xAB");
    refuses::<Name>(b"\x01\xC3", ErrorKind::InvalidValue, "");
    stores(Short("Zoe".into()), &[0x6B, 0xBD, 0x95, 0x01]);
    cannot_store(Short("Zoë".into()), ErrorKind::TooManyElements, "");
}

#[test]
fn nested_collections_take_one_limit_or_one_each() {
    newtype!(Same: #[bitpack(max_len = 3)] Vec<Vec<bool>>);
    newtype!(Each: #[bitpack(max_len = [1, 127])] Vec<Option<String>>);

    stores(Same(vec![vec![true], vec![]]), &[0b001_0110]);
    cannot_store(Same(vec![vec![true; 4]]), ErrorKind::TooManyElements, "[0]");
    stores(Each(vec![Some("@".into())]), &[0b111, 0x80, 0]);
    cannot_store(Each(vec![None, None]), ErrorKind::TooManyElements, "");
}

#[test]
fn a_bit_vec_is_its_length_and_then_its_bits() {
    newtype!(Flags: #[bitpack(max_len = 15)] BitVec);

    stores(Flags(bitvec![1, 0, 1, 1, 1]), &[0xD5, 0x01]);
    cannot_store(Flags(bitvec![0; 16]), ErrorKind::TooManyElements, "");
}

#[test]
fn a_set_has_one_spelling() {
    newtype!(Perks: #[bits(4)] #[bitpack(max_len = 15)] BTreeSet<i8>);

    stores(Perks([3, -1, 0].into()), &[0xF3, 0x30]);
    refuses::<Perks>(&[0x32, 0x01], ErrorKind::InvalidValue, "[1]");
    refuses::<Perks>(&[0x32, 0x03], ErrorKind::InvalidValue, "[1]");
}

#[test]
fn a_set_is_sorted_by_what_is_stored_and_not_by_ord() {
    #[derive(BitPack, Debug, PartialEq, Eq)]
    struct Score(u8);
    impl Ord for Score {
        fn cmp(&self, other: &Self) -> std::cmp::Ordering {
            Reverse(self.0).cmp(&Reverse(other.0))
        }
    }
    impl PartialOrd for Score {
        fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
            Some(self.cmp(other))
        }
    }
    newtype!(Scores: #[bitpack(max_len = 255)] BTreeSet<Score>);
    newtype!(Words: #[bitpack(max_len = 255)] BTreeSet<String>);

    stores(Scores([Score(1), Score(2)].into()), &[2, 1, 2]);
    stores(Words(["ab".into(), "z".into()].into()), b"\x02\x01z\x02ab");
    let long = |last| format!("{}{last}", "-".repeat(20));
    let bytes = format!("\x02\x15{}\x15{}", long('a'), long('b'));
    stores(Words([long('b'), long('a')].into()), bytes.as_bytes());
}

#[test]
fn keys_that_would_be_stored_alike_are_an_error() {
    newtype!(Clamped: #[bits(2)] #[bitpack(max_len = 3, clamp)] BTreeSet<u8>);

    cannot_store(Clamped([3, 4].into()), ErrorKind::InvalidValue, "[1]");
}

#[test]
fn a_map_is_its_keys_and_then_its_values() {
    newtype!(Bag: #[bits(4)] #[bitpack(max_len = 15)] BTreeMap<u8, u8>);

    stores(Bag([(9, 1), (3, 5)].into()), &[0x32, 0x59, 0x01]);
    cannot_store(Bag([(9, 16), (3, 5)].into()), ErrorKind::OutOfRange, "[1]");
    refuses::<Bag>(&[0x92, 0x53, 0x01], ErrorKind::InvalidValue, "[1]");
}

#[test]
fn unordered_elements_load_sorted_and_may_repeat() {
    newtype!(Deck: #[bits(4)] #[bitpack(max_len = 15, unordered)] Vec<u8>);
    newtype!(Dice: #[range(1..=6)] #[bitpack(unordered)] [u8; 2]);

    stores_as(&Deck(vec![7, 1, 7]), &[0x13, 0x77], &Deck(vec![1, 7, 7]));
    refuses::<Deck>(&[0x73, 0x71], ErrorKind::InvalidValue, "[1]");
    cannot_store(Deck(vec![16, 1]), ErrorKind::OutOfRange, "[0]");
    stores_as(&Dice([6, 2]), &[0b10_1001], &Dice([2, 6]));
    refuses::<Dice>(&[0b00_1101], ErrorKind::InvalidValue, "[1]");
}

#[test]
fn a_code_spends_nothing_on_the_order_of_a_deck() {
    newtype!(Ordered: #[range(0..1000)] [u16; 30]);
    newtype!(Deck: #[range(0..1000)] #[bitpack(unordered)] [u16; 30]);

    let mut rng = fastrand::Rng::with_seed(30);
    for _ in 0..50 {
        let mut cards = std::array::from_fn(|_| rng.u16(..1000));
        let code = Deck(cards).to_code().unwrap();
        assert!(code.len() <= 41, "{code}");
        assert_eq!(Ordered(cards).to_code().unwrap().len(), 60);
        cards.sort_unstable();
        assert_eq!(Deck::from_code(&code), Ok(Deck(cards)));
    }
}

#[test]
fn unordered_takes_enums_and_small_structs() {
    #[derive(BitPack, Debug, PartialEq)]
    enum Suit {
        Spades = 2,
        Hearts = 1,
    }
    #[derive(BitPack, Debug, PartialEq)]
    struct Card(Suit, #[bits(3)] u8);
    newtype!(Hand: #[bitpack(unordered)] [Card; 2]);

    let (low, high) = (|| Card(Suit::Hearts, 7), || Card(Suit::Spades, 0));
    stores_as(&Hand([high(), low()]), &[0x1E], &Hand([low(), high()]));
}

#[test]
fn unordered_sorts_the_innermost_vec() {
    newtype!(Decks: #[bitpack(max_len = 255, unordered)] [Vec<u8>; 2]);

    let (given, sorted) = (Decks([vec![9, 8], vec![1]]), Decks([vec![8, 9], vec![1]]));
    stores_as(&given, &[2, 8, 9, 1, 1], &sorted);
}
