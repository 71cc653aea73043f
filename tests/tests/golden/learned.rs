//! The codes of a learned model.
//!
//! The model was learned once from made-up camps, and its `@budget` was then lowered so that a
//! small value can use it up. This test must not learn it again, because the learner may improve.
//! Like their golden files, these types and values never change.

use std::collections::BTreeSet;

use codec_core::BitPack;
use codec_schema::Codec;
use test_support::golden::{check, schema_file};

#[derive(BitPack, Clone, Debug, PartialEq)]
#[bitpack(version = 3, kind = 2, model = "golden/2/camp.model")]
struct Camp {
    face: Face,
    /// This is wider than one value of a column.
    seed: u64,
    #[bitpack(max_len = 12)]
    name: String,
    pet: Option<Pet>,
    /// The model lists these keys.
    #[range(0..300)]
    #[bitpack(max_len = 8, unordered)]
    deck: Vec<u16>,
    /// The model codes these keys in turn.
    #[bitpack(max_len = 4)]
    spots: BTreeSet<(bool, u32)>,
    #[bitpack(max_len = 200)]
    fence: Vec<Post>,
}

#[derive(BitPack, Clone, Debug, PartialEq)]
struct Face {
    left_eye: u8,
    right_eye: u8,
    sliders: [u8; 6],
}

#[derive(BitPack, Clone, Debug, PartialEq)]
#[bitpack(version = 2)]
enum Pet {
    Cat,
    #[bitpack(since = 2)]
    Dog(#[bitpack(varint)] u32),
}

#[derive(BitPack, Clone, Debug, PartialEq)]
struct Post {
    x: u8,
    #[bits(3)]
    wood: u8,
}

fn fence(start: u8, posts: u8, wood: u8) -> Vec<Post> {
    let post = |at| Post {
        x: start + 2 * at,
        wood,
    };
    (0..posts).map(post).collect()
}

/// A camp like the samples.
fn usual() -> Camp {
    Camp {
        face: Face {
            left_eye: 77,
            right_eye: 77,
            sliders: [10, 200, 35, 90, 128, 7],
        },
        seed: 0x0123_4567_89AB_CDEF,
        name: "anna".into(),
        pet: Some(Pet::Dog(3)),
        deck: vec![2, 2, 7, 40, 41],
        spots: [(false, 40), (true, 70_000)].into(),
        fence: fence(20, 9, 1),
    }
}

/// A camp that makes the model's guesses fail in every field.
fn surprising() -> Camp {
    Camp {
        face: Face {
            left_eye: 255,
            right_eye: 0,
            sliders: [10, 200, 36, 90, 0, 7],
        },
        seed: u64::MAX,
        name: "Zoë".into(),
        pet: Some(Pet::Dog(100_000)),
        deck: vec![2, 7, 7, 7, 298, 299],
        spots: [(false, 40), (false, 41), (true, u32::MAX)].into(),
        fence: [fence(3, 30, 6), fence(100, 30, 0)].concat(),
    }
}

#[test]
fn learned_codes_keep_their_meaning() {
    let file = schema_file::<Camp>("camp");
    let codec = Codec::new(&file).unwrap();
    // This fence is longer than the model's budget, so its end is dense.
    let long = Camp {
        fence: [fence(0, 100, 2), fence(9, 100, 2)].concat(),
        ..usual()
    };
    for (name, camp) in [
        ("camp-usual", usual()),
        ("camp-surprising", surprising()),
        ("camp-long", long),
    ] {
        check(name, &file, &camp, 3);
        let explanation = codec.explain(&camp.to_code().unwrap()).unwrap();
        assert_eq!(explanation.rows()[1].value, "modelled", "{name}");
    }
}
