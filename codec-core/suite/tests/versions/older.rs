//! Writing an older version, for players who have not updated.

use codec_core::{BitPack, CodeFormat, ErrorKind};

use crate::versions::story::{V1, V2, V4, hero3, hero4, parts};

fn written(value: &impl BitPack, version: u8) -> (Vec<u8>, String) {
    let code = CodeFormat::default().encode_at_version(value, version);
    (value.to_bytes_at_version(version).unwrap(), code.unwrap())
}

/// The error of writing `version`, which must be the same for bytes and for a code.
#[track_caller]
fn refusal(value: &impl BitPack, version: u8) -> (ErrorKind, String) {
    let for_bytes = value.to_bytes_at_version(version).unwrap_err();
    let for_code = CodeFormat::default()
        .encode_at_version(value, version)
        .unwrap_err();
    assert_eq!(for_bytes.to_string(), for_code.to_string());
    (for_bytes.kind(), for_bytes.to_string())
}

#[test]
fn it_is_what_that_release_wrote() {
    let cases = [
        (written(&hero3(1, parts(2, 9, [0, 0, 0]), false), 1), V1[0]),
        (
            written(&hero3(6, parts(4, 9, [100, 33, 0]), true), 1),
            V1[1],
        ),
        (written(&hero3(1, parts(2, 9, [0, 0, 0]), false), 2), V2[0]),
        (
            written(&hero3(7, parts(3, 14, [5, 90, 61]), true), 2),
            V2[1],
        ),
        (written(&hero4(9, parts(6, 15, [70, 2, 126])), 4), V4[1]),
    ];
    for ((bytes, code), expected) in cases {
        assert_eq!((&bytes[..], &code[..]), expected);
    }
}

#[test]
fn an_added_field_must_hold_its_default() {
    let message =
        |path| format!("{path}: only its default fits a version before 2; write a newer version");
    let hat = hero3(1, parts(2, 0, [0, 0, 0]), false);
    assert_eq!(
        refusal(&hat, 1),
        (ErrorKind::NotInVersion, message("outfit.hat"))
    );
    let cheeks = hero3(1, parts(2, 9, [0, 0, 1]), false);
    assert_eq!(
        refusal(&cheeks, 1),
        (ErrorKind::NotInVersion, message("face.Cheeks"))
    );
}

#[test]
fn a_grown_field_must_fit_its_old_range() {
    let (kind, message) = refusal(&hero3(8, parts(2, 9, [0, 0, 0]), false), 2);
    assert_eq!(kind, ErrorKind::OutOfRange);
    assert!(message.starts_with("hair: 8 is outside 0..=7"), "{message}");
}

#[test]
fn a_version_behind_previous_or_past_the_newest_is_refused() {
    let hero = hero4(1, parts(2, 9, [0, 0, 0]));
    for version in [0, 1, 3, 5, 128] {
        let message = format!("`Hero` writes versions 4 to 4, not {version}");
        assert_eq!(refusal(&hero, version), (ErrorKind::NotInVersion, message));
    }
}

mod decks {
    use super::*;
    use crate::versions::{Saved, assert_loads, assert_saves};

    mod v1 {
        use codec_core::BitPack;

        #[derive(BitPack)]
        #[bitpack(version = 1)]
        pub struct Deck {
            #[bitpack(max_len = 2)]
            pub cards: Vec<Card>,
        }

        #[derive(BitPack)]
        pub struct Card(pub Suit);

        #[derive(BitPack)]
        pub enum Suit {
            Fire,
            Water,
        }
    }

    #[derive(BitPack, Debug, PartialEq)]
    #[bitpack(version = 2)]
    struct Deck {
        #[bitpack(max_len = 5, was(version = 1, max_len = 2))]
        cards: Vec<Card>,
    }

    #[derive(BitPack, Debug, PartialEq)]
    struct Card(Suit, #[bitpack(since = 2)] bool);

    #[derive(BitPack, Debug, PartialEq)]
    enum Suit {
        Fire,
        #[bitpack(since = 2)]
        Storm,
        Water,
    }

    const DECK: Saved = (&[1, 3], "6DR");

    fn deck<const N: usize>(cards: [(Suit, bool); N]) -> Deck {
        Deck {
            cards: cards.map(|(suit, foil)| Card(suit, foil)).into(),
        }
    }

    #[test]
    fn elements_and_variants_follow_the_enclosing_version() {
        let cards = vec![v1::Card(v1::Suit::Water), v1::Card(v1::Suit::Fire)];
        assert_saves(&v1::Deck { cards }, DECK);
        let deck = deck([(Suit::Water, false), (Suit::Fire, false)]);
        assert_loads(DECK, &deck);
        assert_eq!(written(&deck, 1), (DECK.0.to_vec(), DECK.1.to_owned()));
    }

    #[test]
    fn what_the_old_version_lacks_is_named() {
        let (kind, message) = refusal(&deck([(Suit::Fire, false), (Suit::Storm, false)]), 1);
        assert_eq!(kind, ErrorKind::NotInVersion);
        assert_eq!(
            message,
            "cards[1].0: `Storm` needs version 2; write that version"
        );

        let (kind, message) = refusal(&deck([(Suit::Fire, true)]), 1);
        assert_eq!(kind, ErrorKind::NotInVersion);
        assert!(
            message.starts_with("cards[0].1: only its default"),
            "{message}"
        );

        let (kind, message) = refusal(&deck([(); 3].map(|()| (Suit::Fire, false))), 1);
        assert_eq!(kind, ErrorKind::TooManyElements);
        assert!(
            message.starts_with("cards: 3 elements are more than the 2 allowed"),
            "{message}"
        );
    }
}

#[test]
fn keys_that_a_migration_merges_are_blamed_on_it_and_not_on_the_player() {
    #[derive(BitPack, PartialEq, Eq, PartialOrd, Ord)]
    #[bitpack(version = 1)]
    struct OldItem(u8);
    #[derive(BitPack, Debug, PartialEq, Eq, PartialOrd, Ord)]
    #[bitpack(version = 2, previous = OldItem)]
    struct Item(u8);
    impl From<OldItem> for Item {
        fn from(old: OldItem) -> Self {
            Self(old.0.min(7))
        }
    }
    #[derive(BitPack, Debug)]
    struct Bag<K: Ord>(#[bitpack(max_len = 3)] std::collections::BTreeSet<K>);

    let (bytes, code) = crate::versions::saved(&Bag([OldItem(7), OldItem(8)].into()));
    for loaded in [Bag::<Item>::from_bytes(&bytes), Bag::from_code(&code)] {
        let error = loaded.unwrap_err();
        assert_eq!((error.kind(), error.path()), (ErrorKind::Rejected, "[1]"));
    }
}
