//! One type through four releases.

use avatar_schema::KeyTable;
use codec_core::{BitPack, CodeFormat};
use codec_schema::SchemaFile;

use crate::versions::{Saved, assert_loads, assert_saves};

pub mod v1 {
    use codec_core::BitPack;

    #[derive(BitPack, Debug, PartialEq)]
    #[bitpack(version = 1, kind = 3, model = "models/versions-hero-1.model")]
    pub struct Hero {
        #[range(0..8)]
        pub hair: u8,
        pub outfit: Outfit,
        pub face: Face,
        pub cape: bool,
    }

    #[derive(BitPack, Debug, PartialEq)]
    pub struct Outfit {
        #[bits(3)]
        pub top: u8,
    }

    avatar_schema::key_table! {
        pub struct Face {
            0 => jaw: "Jaw",
            1 => brow: "Brow",
        }
    }
}

/// A nested struct gains a field, one blendshape is added and one is renamed.
pub mod v2 {
    use codec_core::BitPack;

    #[derive(BitPack, Debug, PartialEq)]
    #[bitpack(version = 2, kind = 3, model = "models/versions-hero-2.model")]
    pub struct Hero {
        #[range(0..8)]
        pub hair: u8,
        pub outfit: Outfit,
        pub face: Face,
        pub cape: bool,
    }

    #[derive(BitPack, Debug, PartialEq)]
    pub struct Outfit {
        #[bits(3)]
        pub top: u8,
        #[bits(4)]
        #[bitpack(since = 2, default = 9)]
        pub hat: u8,
    }

    avatar_schema::key_table! {
        pub struct Face {
            0 => jaw: "Jaw",
            1 => brow: "BrowHeight" was "Brow",
            2 => cheeks: "Cheeks" since 2,
        }
    }
}

/// A range grows, and the model is fitted to players.
pub mod v3 {
    use codec_core::BitPack;

    use super::v2::{Face, Outfit};

    #[derive(BitPack, Debug, PartialEq)]
    #[bitpack(version = 3, kind = 3, model = "models/versions-hero-3.model")]
    pub struct Hero {
        #[range(0..12)]
        #[bitpack(was(version = 2, range = 0..8))]
        pub hair: u8,
        pub outfit: Outfit,
        pub face: Face,
        pub cape: bool,
    }
}

/// A field is removed, and the model is made again.
pub mod v4 {
    use codec_core::BitPack;

    use super::v2::{Face, Outfit};

    #[derive(BitPack, Debug, PartialEq)]
    #[bitpack(version = 4, previous = HeroV3, kind = 3, model = "models/versions-hero-4.model")]
    pub struct Hero {
        #[range(0..12)]
        pub hair: u8,
        pub outfit: Outfit,
        pub face: Face,
    }

    /// It names no model, so its sections are found in its successor's file.
    #[derive(BitPack)]
    #[bitpack(version = 3, kind = 3)]
    struct HeroV3 {
        #[range(0..12)]
        #[bitpack(was(version = 2, range = 0..8))]
        hair: u8,
        outfit: Outfit,
        face: Face,
        cape: bool,
    }

    /// Those who wore the cape get the top that has one.
    impl From<HeroV3> for Hero {
        fn from(
            HeroV3 {
                hair,
                mut outfit,
                face,
                cape,
            }: HeroV3,
        ) -> Self {
            if cape {
                outfit.top = 7;
            }
            Self { hair, outfit, face }
        }
    }
}

// In each release, a hero whom the model expects and one whom it does not.
pub const V1: [Saved; 2] = [(&[129, 8, 0, 0], "6R3"), (&[1, 147, 28, 10], "6CSXTA")];
pub const V2: [Saved; 2] = [
    (&[130, 40, 1, 0, 0], "B91"),
    (&[130, 207, 11, 218, 94], "B3S6JF2N7"),
];
pub const V3: [Saved; 2] = [
    (&[3, 45, 252, 1, 128], "GD2"),
    (&[3, 204, 68, 36, 19], "F10BOMA43"),
];
pub const V4: [Saved; 2] = [
    (&[132, 69, 0, 254, 0], "K8X"),
    (&[132, 244, 27, 5, 126], "JUMRJL9E"),
];

pub fn parts(top: u8, hat: u8, levels: [u8; 3]) -> (v2::Outfit, v2::Face) {
    let [jaw, brow, cheeks] = levels.map(|level| f32::from(level) / 127.0);
    (v2::Outfit { top, hat }, v2::Face { jaw, brow, cheeks })
}

fn hero1(hair: u8, top: u8, levels: [u8; 2], cape: bool) -> v1::Hero {
    let [jaw, brow] = levels.map(|level| f32::from(level) / 127.0);
    let (outfit, face) = (v1::Outfit { top }, v1::Face { jaw, brow });
    v1::Hero {
        hair,
        outfit,
        face,
        cape,
    }
}

fn hero2(hair: u8, (outfit, face): (v2::Outfit, v2::Face), cape: bool) -> v2::Hero {
    v2::Hero {
        hair,
        outfit,
        face,
        cape,
    }
}

pub fn hero3(hair: u8, (outfit, face): (v2::Outfit, v2::Face), cape: bool) -> v3::Hero {
    v3::Hero {
        hair,
        outfit,
        face,
        cape,
    }
}

pub fn hero4(hair: u8, (outfit, face): (v2::Outfit, v2::Face)) -> v4::Hero {
    v4::Hero { hair, outfit, face }
}

#[test]
fn each_release_wrote_these_bytes_and_codes() {
    assert_saves(&hero1(1, 2, [0, 0], false), V1[0]);
    assert_saves(&hero1(6, 4, [100, 33], true), V1[1]);
    assert_saves(&hero2(1, parts(2, 9, [0, 0, 0]), false), V2[0]);
    assert_saves(&hero2(7, parts(3, 14, [5, 90, 61]), true), V2[1]);
    assert_saves(&hero3(10, parts(5, 0, [127, 0, 0]), true), V3[0]);
    assert_saves(&hero3(8, parts(1, 3, [17, 18, 19]), false), V3[1]);
    assert_saves(&hero4(11, parts(0, 1, [0, 127, 0])), V4[0]);
    assert_saves(&hero4(9, parts(6, 15, [70, 2, 126])), V4[1]);
}

#[test]
fn the_last_release_reads_them_all() {
    assert_loads(V1[0], &hero4(1, parts(2, 9, [0, 0, 0])));
    assert_loads(V1[1], &hero4(6, parts(7, 9, [100, 33, 0])));
    assert_loads(V2[0], &hero4(1, parts(2, 9, [0, 0, 0])));
    assert_loads(V2[1], &hero4(7, parts(7, 14, [5, 90, 61])));
    assert_loads(V3[0], &hero4(10, parts(7, 0, [127, 0, 0])));
    assert_loads(V3[1], &hero4(8, parts(1, 3, [17, 18, 19])));
    assert_loads(V4[0], &hero4(11, parts(0, 1, [0, 127, 0])));
    assert_loads(V4[1], &hero4(9, parts(6, 15, [70, 2, 126])));
}

#[test]
fn the_releases_between_read_what_came_before() {
    assert_loads(V1[1], &hero2(6, parts(4, 9, [100, 33, 0]), true));
    assert_loads(V1[1], &hero3(6, parts(4, 9, [100, 33, 0]), true));
    assert_loads(V2[1], &hero3(7, parts(3, 14, [5, 90, 61]), true));
}

#[test]
fn a_caller_learns_which_version_it_read() {
    for (version, release) in (1..).zip([V1, V2, V3, V4]) {
        for (bytes, code) in release {
            assert_eq!(v4::Hero::version_of_bytes(bytes).unwrap(), version);
            assert_eq!(
                CodeFormat::default().version_of::<v4::Hero>(code).unwrap(),
                version
            );
        }
    }
}

#[test]
fn each_release_has_a_modelled_code_among_the_literals() {
    for [(_, expected), (_, unexpected)] in [V1, V2, V3, V4] {
        assert!(expected.len() < unexpected.len(), "{expected} {unexpected}");
    }
}

#[test]
fn a_renamed_blendshape_answers_to_both_names() {
    let face = v4::Hero::from_code(V1[1].1).unwrap().face;
    assert_eq!(face.get("BrowHeight"), Some(33.0 / 127.0));
    assert_eq!(face.get("Brow"), Some(33.0 / 127.0));
    assert_eq!(face.get("Cheeks"), Some(0.0));
}

#[test]
fn a_version_takes_its_model_from_its_own_type_before_a_successors() {
    #[derive(BitPack, Debug, PartialEq)]
    #[bitpack(version = 2, previous = v1::Hero, kind = 3, model = "models/versions-hero-decoy.model")]
    struct Hair(u8);

    impl From<v1::Hero> for Hair {
        fn from(hero: v1::Hero) -> Self {
            Self(hero.hair)
        }
    }

    assert_loads(V1[0], &Hair(1));
}

#[test]
fn each_release_passes_the_lock_of_every_earlier_one_and_of_no_later_one() {
    let files = [
        SchemaFile::of::<v1::Hero>().unwrap(),
        SchemaFile::of::<v2::Hero>().unwrap(),
        SchemaFile::of::<v3::Hero>().unwrap(),
        SchemaFile::of::<v4::Hero>().unwrap(),
    ];
    for old in &files {
        for new in &files {
            let breaks = new.breaks_since(old);
            assert_eq!(
                breaks.is_empty(),
                old.version() <= new.version(),
                "{breaks:?}"
            );
        }
    }
}
