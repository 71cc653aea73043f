//! The limit on length, and codes that claim more than they hold.

use codec_core::{BitPack, CodeFormat, ErrorKind};

use crate::reference::Interval;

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
