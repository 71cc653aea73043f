//! The avatar as share codes.

mod common;

use avatar_schema::{Avatar, Color, KeyTable};
use codec_core::{Alphabet, BitPack, CodeFormat, ErrorKind};
use common::{HALF_STEP, assert_close, classic_vectors, random_avatar, random_color, sample};
use fastrand::Rng;

const BASE36: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const BASE62: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
const CROCKFORD: &str = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";

fn formats() -> [CodeFormat; 3] {
    [Alphabet::BASE36, Alphabet::BASE62, Alphabet::CROCKFORD].map(CodeFormat::new)
}

fn codes(avatar: &Avatar) -> [String; 3] {
    formats().map(|format| format.encode(avatar).unwrap())
}

/// The default with another hair style and colour.
fn restyled() -> Avatar {
    let mut avatar = Avatar::default();
    avatar.hair = 5;
    avatar.hair_color = Color::new(1.0, 0.25, 0.0);
    avatar
}

/// The default with each item in turn set to each other value.
fn one_item_changed() -> Vec<Avatar> {
    let change = |(field, value): (usize, u8)| {
        let mut avatar = Avatar::default();
        *common::items(&mut avatar)[field] = value;
        (avatar != Avatar::default()).then_some(avatar)
    };
    let avatars: Vec<_> = (0..8)
        .flat_map(|field| (0..8).map(move |value| (field, value)))
        .filter_map(change)
        .collect();
    assert_eq!(avatars.len(), 56);
    avatars
}

#[test]
fn released_codes_keep_their_meaning() {
    let released = [
        (Avatar::default(), ["6RV", "Be0", "606K"]),
        (restyled(), ["76FF40O9SWH", "CMVgyMfohH", "6C62V64RKJEA"]),
        (
            sample(),
            [
                "68RDAYKOP79LA9WA9FNLGT7LUEROJRH4ECK011XVUYTA2W",
                "AkeImXYlB1baQK6dKmi68vKGO9yDN7kg6afNoXRr",
                "5HJTFA7H8GP1V37WVWS8K4SK69KD8SHJD6753HYZ4XQMQ7G2",
            ],
        ),
        (
            classic_vectors().remove(2).1,
            [
                "4MKSCVWBCPFRQ37HLUQEC3XTAKUCNCK9BWB01B0KOFXW13",
                "7y4lcCNwoKnpDud44Lz3y9LGMo1vOpDqfxzMQe48",
                "43KQHAVNQR3541JMFTQN4KNNFJ5JHGSHBJMZF5QCG7WZD236",
            ],
        ),
    ];
    for (avatar, expected) in released {
        assert_eq!(codes(&avatar), expected);
        assert_eq!(avatar.to_code().unwrap(), expected[0]);
        for (format, code) in formats().iter().zip(expected) {
            assert_close(&format.decode(code).unwrap(), &avatar, HALF_STEP);
        }
    }
}

/// The longest code in each format. Each must load within half a step and save the same again.
fn longest(avatars: impl IntoIterator<Item = Avatar>) -> [usize; 3] {
    let mut longest = [0; 3];
    for avatar in avatars {
        for (format, longest) in formats().iter().zip(&mut longest) {
            let code = format.encode(&avatar).unwrap();
            let loaded: Avatar = format.decode(&code).unwrap();
            assert_close(&loaded, &avatar, HALF_STEP);
            assert_eq!(format.encode(&loaded).unwrap(), code);
            *longest = code.len().max(*longest);
        }
    }
    longest
}

#[test]
fn any_avatar_takes_at_most_46_characters() {
    let mut random = Rng::with_seed(3);
    let vectors = classic_vectors().into_iter().map(|(_, avatar)| avatar);
    let avatars = vectors.chain((0..500).map(|_| random_avatar(&mut random)));
    assert_eq!(longest(avatars), [46, 40, 48]);
}

#[test]
fn the_default_takes_3_characters() {
    assert_eq!(longest([Avatar::default()]), [3, 3, 4]);
}

#[test]
fn one_changed_item_takes_at_most_5_characters() {
    assert_eq!(longest(one_item_changed()), [5, 4, 6]);
}

#[test]
fn one_changed_item_and_colour_take_at_most_11_characters() {
    let mut random = Rng::with_seed(4);
    let mut avatars = Vec::new();
    for base in one_item_changed() {
        for field in 0..8 {
            for color in [
                Color::new(0.0, 0.0, 0.0),
                Color::new(1.0, 1.0, 1.0),
                random_color(&mut random),
            ] {
                let mut avatar = base.clone();
                *common::colors(&mut avatar)[field] = color;
                avatars.push(avatar);
            }
        }
    }
    assert_eq!(longest(avatars), [11, 10, 12]);
}

#[test]
fn every_wrong_character_and_swap_is_called_mistyped() {
    for avatar in [Avatar::default(), restyled(), sample()] {
        for (format, digits) in formats().iter().zip([BASE36, BASE62, CROCKFORD]) {
            let code = format.encode(&avatar).unwrap().into_bytes();
            let mut typos = Vec::new();
            for place in 0..code.len() {
                for digit in digits.bytes() {
                    typos.push([&code[..place], &[digit], &code[place + 1..]].concat());
                }
                let mut swapped = code.clone();
                swapped.swap(place.saturating_sub(1), place);
                typos.push(swapped);
            }
            for typo in typos.into_iter().filter(|typo| *typo != code) {
                let typo = String::from_utf8(typo).unwrap();
                let error = format.decode::<Avatar>(&typo).unwrap_err();
                assert_eq!(error.kind(), ErrorKind::Mistyped, "{typo}");
            }
        }
    }
}

#[test]
fn explain_lists_every_field_and_blendshape() {
    let format = CodeFormat::new(Alphabet::BASE36);
    let table = format
        .explain::<Avatar>(&sample().to_code().unwrap())
        .unwrap()
        .to_string();
    let fields = Avatar::SCHEMA.fields().iter().map(|field| field.name());
    for name in fields.chain(avatar_schema::BodyBlends::KEYS.iter().map(|key| key.name)) {
        assert!(table.contains(name), "{name} is not in\n{table}");
    }
}
