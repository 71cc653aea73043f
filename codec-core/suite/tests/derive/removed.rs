//! Fields with `until`, which only older versions store.

use std::collections::BTreeSet;
use std::marker::PhantomData;

use codec_core::{BitPack, CodeFormat, ErrorKind};
use codec_schema::SchemaFile;
use serde::Serialize;

use super::support::{agrees_with_file, refuses, stores};

#[derive(BitPack)]
#[bitpack(version = 1)]
struct OldKart {
    #[range(0..=9000)]
    hat: u16,
    horn: bool,
}

#[derive(BitPack, Debug, PartialEq)]
#[bitpack(version = 2)]
struct Kart {
    #[bitpack(until = 1)]
    #[range(0..=9000)]
    hat: PhantomData<u16>,
    horn: bool,
}

const KART: Kart = Kart {
    hat: PhantomData,
    horn: true,
};

#[test]
fn old_data_loads_without_the_field_and_new_data_lacks_it() {
    let (old, bytes) = (OldKart { hat: 5, horn: true }, [0x81, 0x02, 0x20]);
    assert_eq!(old.to_bytes().unwrap(), bytes);
    assert_eq!(Kart::from_bytes(&bytes), Ok(KART));
    let front = Kart::from_prefix(&bytes).unwrap();
    assert_eq!((front.value, front.bits), (KART, 22));
    assert_eq!(old.to_code().unwrap(), "4I1T2");
    assert_eq!(Kart::from_code(&old.to_code().unwrap()), Ok(KART));
    refuses::<Kart>(&[0x81, 0xFF, 0x3F], ErrorKind::InvalidValue, "hat");

    stores(KART, &[0x82]);
    assert_eq!(
        (Kart::MAX_BITS, Kart::SCHEMA.fields()[0].max_bits()),
        (8, 0)
    );
    let files = [SchemaFile::of::<OldKart>(), SchemaFile::of::<Kart>()].map(Result::unwrap);
    assert_eq!(files[1].breaks_since(&files[0]), []);
}

#[test]
fn an_old_version_is_written_with_the_default_or_an_empty_option() {
    #[derive(BitPack)]
    #[bitpack(version = 2)]
    struct Filled<T> {
        #[bitpack(until = 1, default = 5)]
        #[bits(4)]
        hat: PhantomData<u8>,
        #[bitpack(until = 1)]
        pet: PhantomData<Option<T>>,
        horn: bool,
    }

    let filled = Filled::<f32> {
        hat: PhantomData,
        pet: PhantomData,
        horn: true,
    };
    assert_eq!(filled.to_bytes_at_version(1).unwrap(), [0x81, 0x12]);
    let error = CodeFormat::default()
        .encode_at_version(&KART, 1)
        .unwrap_err();
    assert_eq!(
        (error.kind(), error.path()),
        (ErrorKind::NotInVersion, "hat")
    );
}

#[derive(BitPack, Serialize, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Gem {
    #[bits(2)]
    cut: u8,
    #[bitpack(until = 1, default = true)]
    #[serde(skip)]
    cursed: PhantomData<bool>,
}

#[test]
fn keys_that_differ_only_in_a_removed_field_are_refused() {
    #[derive(BitPack, Debug, PartialEq)]
    #[bitpack(version = 2)]
    struct Gems(#[bitpack(max_len = 3)] BTreeSet<Gem>);

    // Two keys follow the version: cut 1 and then cut 2, or cut 1 without and with the curse.
    assert_eq!(Gems::from_bytes(&[0x01, 0x63]).unwrap().0.len(), 2);
    refuses::<Gems>(&[0x01, 0x53], ErrorKind::Rejected, "[1]");
}

#[test]
fn the_derive_and_its_schema_file_agree() {
    #[derive(BitPack, Serialize, Debug, PartialEq)]
    #[bitpack(tag_key = "type")]
    #[serde(tag = "type")]
    enum Part {
        Wall,
        Spike {
            #[bitpack(since = 2, until = 3, default = [7; 3], was(version = 2, len = 2, fill = 7))]
            #[serde(skip)]
            sides: PhantomData<[u8; 3]>,
            tall: bool,
        },
    }

    #[derive(BitPack, Serialize, Debug, PartialEq)]
    #[bitpack(version = 4)]
    struct Level {
        #[bitpack(until = 2, default = 3, was(version = 1, bits = 2))]
        #[serde(skip)]
        music: PhantomData<u64>,
        #[bitpack(max_len = 40)]
        parts: Vec<Part>,
        #[bitpack(since = 2, until = 2, words = ["day"], max_len = 9)]
        #[serde(skip)]
        sky: PhantomData<Option<String>>,
        #[bitpack(max_len = 3)]
        gems: BTreeSet<Gem>,
        #[bitpack(unordered)]
        pair: [Gem; 2],
        #[bitpack(until = 3, default = Gem::default())]
        #[serde(skip)]
        prize: PhantomData<Gem>,
        #[bitpack(since = 3, optional)]
        #[serde(skip_serializing_if = "Option::is_none")]
        key: Option<Gem>,
    }

    let gem = |cut| Gem {
        cut,
        cursed: PhantomData,
    };
    let spike = |tall| Part::Spike {
        sides: PhantomData,
        tall,
    };
    agrees_with_file(|rng| Level {
        music: PhantomData,
        parts: (0..rng.u8(..=40))
            .map(|_| {
                if rng.bool() {
                    Part::Wall
                } else {
                    spike(rng.bool())
                }
            })
            .collect(),
        sky: PhantomData,
        gems: (0..rng.u8(..4)).map(|_| gem(rng.u8(..4))).collect(),
        pair: [gem(rng.u8(..2)), gem(rng.u8(1..4))],
        prize: PhantomData,
        key: rng.bool().then(|| gem(rng.u8(..4))),
    });
}
