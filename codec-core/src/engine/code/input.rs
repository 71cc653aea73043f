//! From pasted text to digits, forgiving what chat programs and keyboards do to a code.

use alloc::vec::Vec;

use super::Alphabet;
use crate::{Error, ErrorKind};

/// Characters that people mistake for one another.
const LOOK_ALIKES: [&str; 5] = ["0Oo", "1Il", "2Z", "5S", "8B"];

/// Full-width letters, digits and punctuation as ASCII.
pub(super) fn narrowed(character: char) -> char {
    match character {
        '\u{FF01}'..='\u{FF5E}' => char::from((character as u32 - 0xFEE0) as u8),
        _ => character,
    }
}

/// Spaces, hyphens and invisible characters, which are dropped anywhere in a code.
pub(super) fn is_ignored(character: char) -> bool {
    character.is_whitespace()
        || matches!(
            character,
            // Hyphens and dashes.
            '-' | '\u{2010}'..='\u{2015}' | '\u{2212}' | '\u{30FC}' | '\u{FE58}' | '\u{FE63}'
            // NUL and the blank Braille cell.
            | '\0' | '\u{2800}'
            // Unicode's `Default_Ignorable_Code_Point`.
            | '\u{AD}' | '\u{34F}' | '\u{61C}' | '\u{115F}'..='\u{1160}' | '\u{17B4}'..='\u{17B5}'
            | '\u{180B}'..='\u{180F}' | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}'
            | '\u{2060}'..='\u{206F}' | '\u{3164}' | '\u{FE00}'..='\u{FE0F}' | '\u{FEFF}'
            | '\u{FFA0}' | '\u{FFF0}'..='\u{FFF8}' | '\u{1BCA0}'..='\u{1BCA3}'
            | '\u{1D173}'..='\u{1D17A}' | '\u{E0000}'..='\u{E0FFF}'
        )
}

/// Quotes, backticks and asterisks, which may stand around a code but not inside it.
pub(super) fn is_wrapper(character: char) -> bool {
    matches!(
        character,
        '"' | '\'' | '`' | '*' | '«' | '»' | '‹' | '›' | '\u{2018}'..='\u{201F}' | '「'..='』'
    )
}

pub(super) fn digits(text: &str, alphabet: &Alphabet, limit: usize) -> Result<Vec<u8>, Error> {
    if (1..=limit).contains(&text.len()) {
        // Most codes arrive as they were written.
        let digit = |byte| alphabet.digit(char::from(byte)).unwrap_or(u8::MAX);
        let digits: Vec<u8> = text.bytes().map(digit).collect();
        if !digits.contains(&u8::MAX) {
            return Ok(digits);
        }
    }
    let mut digits = Vec::with_capacity(text.len().min(limit));
    let mut closing = None;
    for (given, position) in text.chars().zip(1..) {
        let character = narrowed(given);
        if let Some(digit) = alphabet.digit(character) {
            if let Some((wrapper, position)) = closing {
                return Err(invalid_character(wrapper, position));
            } else if digits.len() == limit {
                let message =
                    format_args!("the code is longer than the {limit} characters allowed");
                return Err(Error::new(ErrorKind::CodeTooLong { limit }, message)
                    .with_advice("paste only the code"));
            }
            digits.push(digit);
        } else if is_wrapper(character) {
            if !digits.is_empty() {
                closing.get_or_insert((given, position));
            }
        } else if !is_ignored(character) {
            return Err(invalid_character(given, position));
        }
    }
    if digits.is_empty() {
        return Err(
            Error::new(ErrorKind::EmptyCode, "the code is empty").with_advice("paste or type one")
        );
    }
    Ok(digits)
}

#[cold]
fn invalid_character(character: char, position: usize) -> Error {
    // A Cyrillic or Greek letter can look just like one that is allowed.
    let number = match character.is_ascii() {
        true => alloc::string::String::new(),
        false => alloc::format!(" (U+{:04X})", u32::from(character)),
    };
    Error::new(
        ErrorKind::InvalidCharacter {
            character,
            position,
        },
        format_args!("{character:?}{number} at position {position} cannot be in a code"),
    )
    .with_advice("correct or remove it")
}

/// The positions, from 1, of the characters that look like another digit of the alphabet.
pub(super) fn look_alikes(text: &str, alphabet: &Alphabet) -> Vec<usize> {
    let has_look_alike = |character: char| {
        let Some(digit) = alphabet.digit(character) else {
            return false;
        };
        let group = LOOK_ALIKES.iter().filter(|group| group.contains(character));
        let mut others = group.flat_map(|group| group.chars().filter_map(|c| alphabet.digit(c)));
        others.any(|other| other != digit)
    };
    let characters = text.chars().map(narrowed).zip(1..);
    characters
        .filter_map(|(c, position)| has_look_alike(c).then_some(position))
        .collect()
}

/// The error for a code that fails. It offers no correction, as a guess is too often wrong.
#[cold]
pub(super) fn mistyped(text: &str, alphabet: &Alphabet) -> Error {
    use core::fmt::Write;
    const SHOWN: usize = 20;

    let mut advice = alloc::string::String::from("copy it again");
    let positions = look_alikes(text, alphabet);
    for (at, position) in positions.iter().take(SHOWN).enumerate() {
        let before = match (at, positions.len()) {
            (0, 1) => ", or check the look-alike character at position",
            (0, _) => ", or check the look-alike characters at positions",
            _ => ",",
        };
        // Writing to a `String` cannot fail.
        let _ = write!(advice, "{before} {position}");
    }
    if positions.len() > SHOWN {
        advice.push_str(" and on");
    }
    let problem = "the code is mistyped or incomplete, or is for something else";
    Error::new(ErrorKind::Mistyped, problem).with_advice(advice)
}
