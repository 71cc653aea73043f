//! A game's type around a library's, each with its own version.

use codec_core::{BitPack, ErrorKind};
use codec_schema::SchemaFile;

use crate::versions::{Saved, assert_loads, assert_saves};

/// The game's source and model stay as they are, whichever `Pet` it is built with.
#[derive(BitPack, Debug, PartialEq)]
#[bitpack(version = 1, model = "models/versions-profile.model")]
struct Profile<Pet> {
    rank: u16,
    pet: Pet,
    banner: u8,
}

#[derive(BitPack, Debug, PartialEq)]
#[bitpack(version = 1)]
struct Pet1 {
    size: u8,
    fur: u16,
}

#[derive(BitPack, Debug, PartialEq)]
#[bitpack(version = 2)]
struct Pet2 {
    size: u8,
    #[bitpack(since = 2, default = true)]
    tail: bool,
    fur: u16,
}

#[derive(BitPack, Debug, PartialEq)]
#[bitpack(version = 3, previous = Pet2)]
struct Pet3 {
    fur: u16,
}

impl From<Pet2> for Pet3 {
    fn from(pet: Pet2) -> Self {
        Self { fur: pet.fur }
    }
}

const USUAL: Saved = (&[1, 244, 129, 0, 202, 1, 192, 0], "6WW");
const UNUSUAL: Saved = (&[129, 24, 234, 64, 2, 150, 0, 50], "6D4ZY1R4QXLL");
const USUAL_WITH_PET_2: Saved = (&[1, 244, 1, 1, 138, 3, 128, 1], "71WZ5OB2");

fn usual<Pet>(pet: Pet) -> Profile<Pet> {
    Profile {
        rank: 1000,
        pet,
        banner: 3,
    }
}

fn unusual<Pet>(pet: Pet) -> Profile<Pet> {
    Profile {
        rank: 54321,
        pet,
        banner: 200,
    }
}

#[test]
fn its_codes_survive_new_versions_of_what_it_wraps() {
    assert_saves(&usual(Pet1 { size: 40, fur: 7 }), USUAL);
    assert_saves(&unusual(Pet1 { size: 9, fur: 600 }), UNUSUAL);

    assert_loads(
        USUAL,
        &usual(Pet2 {
            size: 40,
            tail: true,
            fur: 7,
        }),
    );
    assert_loads(
        UNUSUAL,
        &unusual(Pet2 {
            size: 9,
            tail: true,
            fur: 600,
        }),
    );
    assert_loads(USUAL, &usual(Pet3 { fur: 7 }));
    assert_loads(UNUSUAL, &unusual(Pet3 { fur: 600 }));
}

#[test]
fn its_model_still_shortens_its_own_fields() {
    let profile = usual(Pet2 {
        size: 40,
        tail: false,
        fur: 7,
    });
    assert_saves(&profile, USUAL_WITH_PET_2);
    assert_loads(USUAL_WITH_PET_2, &profile);
    assert_loads(USUAL_WITH_PET_2, &usual(Pet3 { fur: 7 }));
    let lengths = [USUAL, USUAL_WITH_PET_2, UNUSUAL].map(|(_, code)| code.len());
    assert!(lengths.is_sorted_by(|a, b| a < b), "{lengths:?}");
}

#[test]
fn an_older_build_names_the_wrapped_field_and_both_versions() {
    let (bytes, code) = USUAL_WITH_PET_2;
    for result in [
        Profile::<Pet1>::from_bytes(bytes),
        Profile::<Pet1>::from_code(code),
    ] {
        let error = result.unwrap_err();
        assert_eq!(
            error.kind(),
            ErrorKind::NewerVersion {
                found: 2,
                supported: 1
            }
        );
        assert_eq!(error.path(), "pet");
    }
}

#[test]
fn its_lock_passes() {
    let released = SchemaFile::of::<Profile<Pet1>>().unwrap();
    assert_eq!(
        SchemaFile::of::<Profile<Pet2>>()
            .unwrap()
            .breaks_since(&released),
        []
    );
    assert_eq!(
        SchemaFile::of::<Profile<Pet3>>()
            .unwrap()
            .breaks_since(&released),
        []
    );
}
