//! The avatar as share codes.

use crate::common::{HALF_STEP, assert_close, classic_vectors, formats, sample};
use avatar_schema::{Avatar, AvatarDocument, Color, KeyTable};
use codec_core::{Alphabet, BitPack, CodeFormat, ErrorKind};

const BASE36: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const BASE62: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
const CROCKFORD: &str = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";

/// The default with another hair style and colour.
fn restyled() -> Avatar {
    let mut avatar = Avatar::default();
    avatar.hair = 5;
    avatar.hair_color = Color::new(1.0, 0.25, 0.0);
    avatar
}

#[track_caller]
fn assert_codes(avatar: &Avatar, version: u8, expected: [&str; 3]) {
    let written = formats().map(|format| format.encode_at_version(avatar, version).unwrap());
    assert_eq!(written, expected);
    for (format, code) in formats().iter().zip(expected) {
        assert_close(&format.decode(code).unwrap(), avatar, HALF_STEP);
    }
}

#[test]
fn codes_of_version_1_keep_their_meaning() {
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
        assert_codes(&avatar, 1, expected);
    }
}

/// Other items, in swatch colours.
fn dressed() -> Avatar {
    let json = r##"{"hair": 5, "top": 3, "skin_color": "#8D5A3C", "hair_color": "#DB7A38",
        "hair_color2": "#F283B4", "top_color": "#F2C14E", "bottom_color": "#34467C",
        "eye_color": "#3F9A58"}"##;
    let document = AvatarDocument::from_json(json).unwrap();
    document.complete().unwrap().clone()
}

#[test]
fn codes_of_version_2_keep_their_meaning() {
    let expected = ["BJHZ2D9WIIWDRP", "JsOGSvb4arz8", "A89ETBZ1ZCXXCDZ"];
    assert_codes(&dressed(), 2, expected);

    let saved = Avatar::from_code("CZ6JQVFPCEQMO1W14WFV").unwrap();
    assert_eq!((saved.hair, saved.top, saved.accessory), (6, 3, 7));
}

#[test]
fn version_3_is_written() {
    let today = [
        (Avatar::default(), ["FRR", "R8n", "E03F"]),
        (restyled(), ["GCUFTPOS20", "SAXmpxvTt", "EH8AXVK604X"]),
        (dressed(), ["GJMTV4OLH4XC", "SUgB8gahoQ", "EPKZG5ZV1YD8"]),
        (
            sample(),
            [
                "HO2ANJ3GHDSUJVCCUZY5X3IYDMV5KD3M47S1C42KCDIL4",
                "UQazDKruexHaCs1nZTAc0aG3s8V0eQwCl4ecwTo",
                "FPJ6J0QBV6PJSZGW2RE5PCQFEXF1BH3NBPE629X9N00A6EN",
            ],
        ),
    ];
    for (avatar, expected) in today {
        assert_eq!(avatar.to_code().unwrap(), expected[0]);
        assert_codes(&avatar, 3, expected);
    }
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
