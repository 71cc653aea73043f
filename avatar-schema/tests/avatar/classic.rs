//! The classic code.

use crate::common::{HALF_STEP, assert_close, classic_vectors, sample};
use avatar_schema::Avatar;
use codec_core::ErrorKind;

const SAMPLE: &str = "1KHDPJU1501MTOO5VFJH6P4PG4RCLJHH6HPSKOVONJMUE97";

fn refusal(text: &str) -> ErrorKind {
    Avatar::from_classic_code(text).unwrap_err().kind()
}

#[test]
fn matches_dotnets_bit_array_both_ways() {
    for (code, avatar) in classic_vectors() {
        assert_eq!(avatar.to_classic_code().unwrap(), code);
        let loaded = Avatar::from_classic_code(&code).unwrap();
        // The vectors hold levels, rounded to six decimals.
        assert_close(&loaded, &avatar, 1e-6);
        assert_eq!(loaded.to_classic_code().unwrap(), code);
    }
}

#[test]
fn forgives_what_chat_programs_do() {
    assert_eq!(sample().to_classic_code().unwrap(), SAMPLE);
    let (front, back) = SAMPLE.split_at(20);
    let pasted = format!(" `{}-\u{200B}\r\n{back}` ", front.to_lowercase());
    assert_close(
        &Avatar::from_classic_code(&pasted).unwrap(),
        &sample(),
        HALF_STEP,
    );
}

#[test]
fn refuses_any_other_length() {
    assert_eq!(refusal(" "), ErrorKind::EmptyCode);
    for length in 1..SAMPLE.len() {
        assert_eq!(refusal(&SAMPLE[..length]), ErrorKind::Mistyped);
        assert_eq!(refusal(&SAMPLE[length..]), ErrorKind::Mistyped);
    }
    let error = Avatar::from_classic_code(&format!("{SAMPLE}0")).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Mistyped);
    assert!(
        error.to_string().ends_with("47 characters, not 48"),
        "{error}"
    );
}

#[test]
fn names_a_character_past_v() {
    let expected = ErrorKind::InvalidCharacter {
        character: 'W',
        position: 3,
    };
    assert_eq!(refusal(&SAMPLE.replacen('H', "W", 1)), expected);
}

#[test]
fn refuses_other_versions() {
    let newer = ErrorKind::NewerVersion {
        found: 2,
        supported: 1,
    };
    assert_eq!(refusal(&format!("2{}", &SAMPLE[1..])), newer);
    assert_eq!(refusal(&format!("2{}00", &SAMPLE[1..])), newer);
    for first in "23456789ABCDEFGHIJKLMNOPQRSTUV".chars() {
        let kind = refusal(&format!("{first}{}", &SAMPLE[1..]));
        assert!(matches!(kind, ErrorKind::NewerVersion { .. }), "{first}");
    }
    assert_eq!(refusal(&"0".repeat(47)), ErrorKind::InvalidValue);
}
