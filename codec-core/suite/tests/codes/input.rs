//! Pasted text, and the errors that a player sees.

use codec_core::{Alphabet, BitPack, CodeFormat, ErrorKind};

use crate::codes::reference::Interval;

const SEED: u32 = 3_141_592_653;
const CODE: &str = "658XN6SKM";

#[test]
fn what_chat_programs_do_to_a_code_is_ignored() {
    assert_eq!(
        Interval::new(1, false).even(SEED, 1u64 << 32).base36(),
        CODE
    );
    let full_width = |c| char::from_u32(c as u32 + 0xFEE0).unwrap();
    let (front, back) = CODE.split_at(4);
    let inside = [
        " ", "\t", "\r\n", "\u{A0}", "\u{2009}", "\u{3000}", "\u{2028}", "-", "\u{AD}", "\u{2011}",
        "\u{2013}", "\u{2014}", "\u{2212}", "\u{FF0D}", "\u{200B}", "\u{200D}", "\u{200E}",
        "\u{2060}", "\u{FEFF}",
    ];
    let around = [
        ("\"", "\""),
        ("'", "'"),
        ("`", "`"),
        ("```\n", "\n```"),
        ("**", "**"),
        ("“", "”"),
        ("„", "“"),
        ("‘", "’"),
        ("« ", " »"),
        ("「", "」"),
        ("\u{FEFF} *`", "`* \n"),
    ];
    let texts = (inside
        .iter()
        .map(|gap| format!("{gap}{front}{gap}{back}{gap}")))
    .chain(around.map(|(open, close)| format!("{open}{CODE}{close}")))
    .chain([
        CODE.to_lowercase(),
        CODE.to_lowercase().chars().map(full_width).collect(),
    ]);
    for text in texts {
        assert_eq!(u32::from_code(&text), Ok(SEED), "{text:?}");
        assert_eq!(CodeFormat::default().normalize(&text).unwrap(), CODE);
    }
}

#[test]
fn case_matters_only_where_a_letter_is_there_in_both() {
    let normalized = |alphabet, text| CodeFormat::new(alphabet).normalize(text).unwrap();
    assert_eq!(normalized(Alphabet::BASE62, "aA"), "aA");
    assert_eq!(normalized(Alphabet::CROCKFORD, "oOiIlLz"), "001111Z");
    assert_eq!(normalized(Alphabet::custom("abc").unwrap(), "aBC"), "abc");
    assert!(
        CodeFormat::new(Alphabet::custom("aAb").unwrap())
            .normalize("B")
            .is_err()
    );
}

#[test]
fn groups_are_joined_by_hyphens() {
    let grouped = |size| {
        CodeFormat::default()
            .with_groups(size)
            .encode(&SEED)
            .unwrap()
    };
    assert_eq!(
        grouped(4),
        format!("{}-{}-{}", &CODE[..4], &CODE[4..8], &CODE[8..])
    );
    assert_eq!([grouped(0), grouped(9), grouped(usize::MAX)], [CODE; 3]);
}

#[test]
fn text_without_a_code_is_empty() {
    for text in ["", " \n", "\"\"", "--", "\u{FEFF}"] {
        assert_eq!(
            u32::from_code(text).unwrap_err().kind(),
            ErrorKind::EmptyCode
        );
    }
}

#[test]
fn a_foreign_character_is_named_with_its_place_in_the_pasted_text() {
    for (text, character, position, message) in [
        (
            "ab_c",
            '_',
            3,
            "'_' at position 3 cannot be in a code; correct or remove it",
        ),
        (
            "“A-B*C”",
            '*',
            5,
            "'*' at position 5 cannot be in a code; correct or remove it",
        ),
        (
            "1А",
            'А',
            2,
            "'А' (U+0410) at position 2 cannot be in a code; correct or remove it",
        ),
        (
            "\u{1b}[0m",
            '\u{1b}',
            1,
            "'\\u{1b}' at position 1 cannot be in a code; correct or remove it",
        ),
    ] {
        let error = u32::from_code(text).unwrap_err();
        assert_eq!(
            error.kind(),
            ErrorKind::InvalidCharacter {
                character,
                position
            }
        );
        assert_eq!(error.to_string(), message);
    }
}

#[test]
fn a_mistyped_code_points_at_look_alikes_and_offers_no_guess() {
    let message = |text| u32::from_code(text).unwrap_err().to_string();
    assert_eq!(
        message("XYXY"),
        "the code is mistyped or incomplete, or is for something else; copy it again"
    );
    assert_eq!(
        message("XO-Yl"),
        "the code is mistyped or incomplete, or is for something else; copy it again, or check the look-alike characters \
         at positions 2, 5"
    );
    assert_eq!(CodeFormat::default().look_alikes("XO-Yl5"), [2, 5, 6]);
    assert_eq!(
        CodeFormat::new(Alphabet::CROCKFORD).look_alikes("XO-Yl5"),
        [6]
    );
}

#[test]
fn a_newer_code_names_both_versions_and_allows_for_a_typo() {
    let code = Interval::new(12, true).even(5u8, 200u8).base36();
    let error = u32::from_code(&code).unwrap_err();
    assert_eq!(
        error.kind(),
        ErrorKind::NewerVersion {
            found: 12,
            supported: 1
        }
    );
    assert_eq!(
        error.to_string(),
        "the code was made by version 12, and only up to 1 can be read; update to load it, or \
         check it for typos if there is no update"
    );
    assert_eq!(CodeFormat::default().version_of::<u32>(&code), Ok(12));
}
