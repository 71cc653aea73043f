//! Decks and inventories, whose order costs nothing.

use std::collections::{BTreeMap, BTreeSet};

use codec_core::BitPack;
use fastrand::Rng;
use num_bigint::BigUint;

use crate::codes::reference::Interval;

#[derive(BitPack, Debug, PartialEq)]
struct Deck(
    #[range(0..1000)]
    #[bitpack(max_len = 30, unordered)]
    Vec<u16>,
);

#[derive(BitPack, Debug, PartialEq)]
struct Pile(#[range(0..1000)] [u16; 30]);

#[test]
fn thirty_cards_of_a_thousand_take_40_characters_against_60_in_order() {
    let mut rng = Rng::with_seed(2);
    for spread in [1, 2, 15, 1000, 1000, 1000] {
        let lowest = rng.u16(..=1000 - spread);
        let mut cards: [u16; 30] = std::array::from_fn(|_| lowest + rng.u16(..spread));
        let code = Deck(cards.into()).to_code().unwrap();
        assert_eq!((code.len(), Pile(cards).to_code().unwrap().len()), (40, 60));

        cards.sort_unstable();
        let mut interval = Interval::new(1, false);
        interval
            .even(30u8, 31u8)
            .keys(&cards.map(u32::from), 1000, true);
        assert_eq!(code, interval.base36());
        assert_eq!(Deck::from_code(&code).unwrap(), Deck(cards.into()));
    }
}

#[test]
fn a_map_ranks_its_keys_and_then_lists_its_values() {
    #[derive(BitPack, Debug, PartialEq)]
    struct Bag(
        #[range(0..11)]
        #[bitpack(max_len = 121)]
        BTreeMap<(u8, u8), bool>,
    );
    let mut rng = Rng::with_seed(3);
    for percent in [0, 3, 50, 97, 100] {
        let keys: Vec<u32> = (0..121).filter(|_| rng.u8(..100) < percent).collect();
        let entry = |&key: &u32| (((key / 11) as u8, (key % 11) as u8), key % 3 == 0);
        let bag = Bag(keys.iter().map(entry).collect());

        let mut interval = Interval::new(1, false);
        interval.even(keys.len(), 122u8).keys(&keys, 121, false);
        for &value in bag.0.values() {
            interval.even(value, 2u8);
        }
        assert_eq!(bag.to_code().unwrap(), interval.base36());
        assert_eq!(Bag::from_code(&interval.base36()).unwrap(), bag);
    }
}

#[test]
fn keys_of_128_bits_are_ranked() {
    #[derive(BitPack, Debug, PartialEq)]
    struct Ids(#[bitpack(max_len = 63)] BTreeSet<i128>);
    let mut rng = Rng::with_seed(4);
    let ids = Ids((0..38)
        .map(|_| rng.i128(..))
        .chain([i128::MIN, i128::MAX])
        .collect());
    let code = ids.to_code().unwrap();
    // 40 × 128 bits, less log2(40!), and 15.7 for the length, version, mode and check.
    assert_eq!(code.len(), 963);
    assert_eq!(Ids::from_code(&code).unwrap(), ids);
}

#[test]
fn keys_of_varying_size_are_coded_in_turn_and_only_in_order() {
    #[derive(BitPack, Debug, PartialEq)]
    struct Tags(#[bitpack(max_len = 2)] BTreeSet<String>);
    let code = |tags: [&str; 2]| {
        let mut interval = Interval::new(1, false);
        interval.even(2u8, 3u8);
        for tag in tags {
            interval.even(tag.len(), 3u8);
            tag.bytes().for_each(|byte| _ = interval.even(byte, 256u16));
        }
        interval.base36()
    };
    let tags = Tags(["ab".into(), "z".into()].into());
    assert_eq!(tags.to_code().unwrap(), code(["z", "ab"]));
    assert_eq!(Tags::from_code(&code(["z", "ab"])).unwrap(), tags);
    assert!(Tags::from_code(&code(["ab", "z"])).is_err());
    assert!(Tags::from_code(&code(["z", "z"])).is_err());
}

#[test]
fn a_set_cannot_claim_more_keys_than_there_are() {
    #[derive(BitPack, Debug)]
    struct Sides(#[bitpack(max_len = 9)] BTreeSet<bool>);
    let error = Sides::from_code(&Interval::new(1, false).even(3u8, 10u8).base36()).unwrap_err();
    assert_eq!(error.kind(), codec_core::ErrorKind::Mistyped);
}

/// Sorted keys up to `last`: at either end, on both sides of the middle, in steps that halve, and
/// at random. The ends and the middle give ranks on the very edge of a term of the format's sum.
fn placements(count: usize, last: u128, repeats: bool) -> Vec<Vec<u128>> {
    let mut rng = Rng::with_seed(5);
    let shapes: [&dyn Fn(usize, u128) -> u128; 9] = [
        &|_, _| 0,
        &|_, _| last,
        &|at, _| last / 2 + (at % 2) as u128,
        &|at, _| (last / 2 + 1) * u128::from(at % 3 == 0),
        &|at, _| if at % 3 == 0 { last / 2 } else { last },
        &|at, _| last - last.unbounded_shr(at as u32),
        &|at, any| if at % 5 == 0 { any } else { any / 2 },
        &|at, any| last - if at % 5 == 0 { any } else { any / 2 },
        &|_, any| any,
    ];
    let place = |shape: &dyn Fn(usize, u128) -> u128| {
        let mut keys: Vec<u128> = (0..count).map(|at| shape(at, rng.u128(..=last))).collect();
        keys.sort_unstable();
        for at in (0..count).filter(|_| !repeats) {
            let lowest = at.checked_sub(1).map_or(0, |before| keys[before] + 1);
            keys[at] = keys[at].clamp(lowest, last - (count - 1 - at) as u128);
        }
        keys
    };
    shapes.map(place).into()
}

#[test]
fn keys_in_every_placement_get_the_code_of_the_reference() {
    macro_rules! check {
        ($last:tt, $counts:expr) => { check!($last, $counts, #[range(0..=$last)]) };
        ($last:expr, $counts:expr, $($range:tt)*) => {{
            #[derive(BitPack, Debug, PartialEq)]
            struct List($($range)* #[bitpack(max_len = 999, unordered)] Vec<u128>);
            #[derive(BitPack, Debug, PartialEq)]
            struct Set($($range)* #[bitpack(max_len = 999)] BTreeSet<u128>);
            for count in $counts {
                check(count, $last, true, |keys| List(keys));
                check(count, $last, false, |keys| Set(keys.into_iter().collect()));
            }
        }};
    }
    fn check<T: BitPack + PartialEq + std::fmt::Debug>(
        count: usize,
        last: u128,
        repeats: bool,
        holding: fn(Vec<u128>) -> T,
    ) {
        if !repeats && count as u128 - 1 > last {
            return;
        }
        for keys in placements(count, last, repeats) {
            let code = (Interval::new(1, false).even(count, 1000u16))
                .wide_keys(&keys, &(BigUint::from(last) + 1u8), repeats)
                .base36();
            let value = holding(keys);
            assert_eq!(value.to_code().unwrap(), code);
            assert_eq!(T::from_code(&code).unwrap(), value);
        }
    }
    check!(1, [2, 65]);
    check!(2, [3, 64, 100]);
    check!(66, [33, 64, 66, 67, 120]);
    check!(300, [11, 150, 290]);
    check!(0xFFFF_FFFF, [2, 3, 30]);
    check!(0x1_0000_0000_0000_0002, [2, 20]);
    check!(u128::MAX, [1, 2, 3, 18], #[bits(128)]);
}
