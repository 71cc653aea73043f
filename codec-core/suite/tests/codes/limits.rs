//! The limit on length, and codes that claim more than they hold.

use std::collections::BTreeSet;

use codec_core::{BitPack, CodeFormat, ErrorKind};

use crate::codes::reference::Interval;

#[derive(BitPack, Debug, PartialEq)]
struct Blob(#[bitpack(max_len = 4_000_000_000)] Vec<u8>);

#[test]
fn the_limit_is_exact_in_both_directions_and_counts_no_separators() {
    let blob = Blob(vec![7; 20]);
    let len = blob.to_code().unwrap().len();
    let [enough, short] =
        [len, len - 1].map(|limit| CodeFormat::default().with_groups(2).with_limit(limit));
    let code = enough.encode(&blob).unwrap();
    assert_eq!(enough.decode::<Blob>(&code).unwrap(), blob);

    let too_long = ErrorKind::CodeTooLong { limit: len - 1 };
    assert_eq!(short.encode(&blob).unwrap_err().kind(), too_long);
    assert_eq!(short.decode::<Blob>(&code).unwrap_err().kind(), too_long);
}

#[test]
fn the_default_limit_is_10000_characters_and_can_be_raised() {
    let too_long = ErrorKind::CodeTooLong { limit: 10_000 };
    assert_eq!(
        Blob(vec![1; 1_000_000]).to_code().unwrap_err().kind(),
        too_long
    );
    assert_eq!(
        Blob::from_code(&"Z".repeat(10_001)).unwrap_err().kind(),
        too_long
    );

    let (blob, unlimited) = (
        Blob(vec![1; 7000]),
        CodeFormat::default().with_limit(usize::MAX),
    );
    let code = unlimited.encode(&blob).unwrap();
    assert_eq!(code.len(), 10_840);
    assert_eq!(unlimited.decode::<Blob>(&code).unwrap(), blob);
}

#[test]
fn a_short_code_that_claims_billions_of_elements_is_mistyped() {
    #[derive(BitPack, Debug)]
    struct Coins(#[bitpack(max_len = 4_000_000_000, unordered)] Vec<bool>);

    let mut interval = Interval::new(1, false);
    interval.even(4_000_000_000u32, 4_000_000_001u32);
    assert_eq!(
        Blob::from_code(&interval.base36()).unwrap_err().kind(),
        ErrorKind::Mistyped
    );
    interval.even(5u8, 4_000_000_001u32);
    assert_eq!(
        Coins::from_code(&interval.base36()).unwrap_err().kind(),
        ErrorKind::Mistyped
    );
}

/// The codes are too long to spell out, but their last digits depend on the whole rank.
#[test]
fn ranked_codes_near_the_limit_are_those_of_the_first_release() {
    #[derive(BitPack, PartialEq)]
    struct Votes(
        #[range(0..10_000)]
        #[bitpack(max_len = 80_000, unordered)]
        Vec<u16>,
    );
    #[derive(BitPack, PartialEq)]
    struct Ids(#[bitpack(max_len = 400)] BTreeSet<u128>);
    #[derive(BitPack, PartialEq)]
    struct Seats(#[bitpack(max_len = 80_000)] BTreeSet<u16>);

    fn check<T: BitPack + PartialEq>(value: T, len: usize, end: &str) {
        let code = value.to_code().unwrap();
        assert_eq!((code.len(), &code[len - end.len()..]), (len, end));
        assert!(T::from_code(&code).unwrap() == value);
    }
    check(Votes(vec![9_999; 80_000]), 8764, "ZZZZZZZZZZZZZZZZZZY7");
    check(Votes(vec![3_333; 80_000]), 8764, "WUOQV0Y36MIXL4NBDVQ2");
    let squares = (0..80_000u64).map(|at| (at * at / 640_000) as u16);
    check(Votes(squares.collect()), 8764, "5PW8COSZOD1D587W1GW6");
    let highest = (0..400).map(|at| u128::MAX - 3 * at);
    check(Ids(highest.collect()), 9349, "BAOFOVBKCYJOXYAYE1KI");
    let fractions = (1..=400).map(|at| u128::MAX / at);
    check(Ids(fractions.collect()), 9349, "0UDL61ZIPB3UZ7C7WSIB");
    let taken = (0..=u16::MAX).filter(|at| at % 7 == 0 || at % 11 == 3);
    check(Seats(taken.collect()), 9659, "6CP3Q6QQG8AME24RYC30");
}

#[test]
fn every_thread_shares_one_loaded_model_for_each_version() {
    #[derive(BitPack)]
    #[bitpack(version = 9)]
    struct Shared(u8);

    let addresses = || {
        let prepared = (1..=9).map(codec_core::engine::prepared::<Shared>);
        Vec::from_iter(prepared.map(|it| (it.version, (&raw const *it).addr())))
    };
    let threads = [(); 8].map(|()| std::thread::spawn(addresses));
    let here = addresses();
    assert!(here.iter().map(|it| it.0).eq(1..=9));
    for thread in threads {
        assert_eq!(thread.join().unwrap(), here);
    }
}
