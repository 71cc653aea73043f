//! From a file's bytes to a parsed value.

use std::borrow::Cow;

use super::{JsonError, JsonErrorKind, Node};

pub(super) fn parse(bytes: &[u8]) -> Result<Node, JsonError> {
    let text = decode(bytes)?;
    let text = text.trim_start_matches('\u{FEFF}');
    if text.trim().is_empty() {
        return Err(syntax("the input is empty; expected a JSON object"));
    }
    serde_json::from_str(text).map_err(|error| match likely_cause(text, &error) {
        Some(cause) => syntax(format!("not valid JSON: {error}; {cause}")),
        None => syntax(format!("not valid JSON: {error}")),
    })
}

/// What to mend, for the slips that the parser only calls "expected value" or the like.
fn likely_cause(text: &str, error: &serde_json::Error) -> Option<&'static str> {
    const CAUSES: [(&[&str], &str); 6] = [
        (&["//", "/*"], "JSON has no comments"),
        (
            &["#"],
            "JSON has no comments, and a colour needs double quotes",
        ),
        (&["`"], "remove the backticks around the JSON"),
        (&["'", "‘", "“", "”"], "use straight double quotes"),
        (&["NaN", "Infinity"], "a number must be finite"),
        (&["True", "False"], "write true and false in lower case"),
    ];
    let line = text.lines().nth(error.line().checked_sub(1)?)?;
    let rest = line.get(error.column().checked_sub(1)?..)?;
    CAUSES
        .into_iter()
        .find(|(starts, _)| starts.iter().any(|start| rest.starts_with(start)))
        .map(|(_, cause)| cause)
}

/// JSON starts with an ASCII character, so without a BOM the zero bytes tell the encoding.
fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, JsonError> {
    match bytes {
        [0xFF, 0xFE, 0, 0, ..] | [1..=0x7F, 0, 0, 0, ..] => utf32(bytes, u32::from_le_bytes),
        [0, 0, 0xFE, 0xFF, ..] | [0, 0, 0, 1..=0x7F, ..] => utf32(bytes, u32::from_be_bytes),
        [0xFF, 0xFE, ..] | [1..=0x7F, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0xFE, 0xFF, ..] | [0, 1..=0x7F, ..] => utf16(bytes, u16::from_be_bytes),
        _ => utf8(bytes),
    }
}

fn utf8(bytes: &[u8]) -> Result<Cow<'_, str>, JsonError> {
    str::from_utf8(bytes).map(Cow::Borrowed).map_err(|error| {
        let line = bytes[..error.valid_up_to()]
            .split(|&byte| byte == b'\n')
            .count();
        syntax(format!(
            "line {line} is not UTF-8 text; save the file as UTF-8"
        ))
    })
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<Cow<'_, str>, JsonError> {
    let (units, rest) = bytes.as_chunks();
    let text = char::decode_utf16(units.iter().copied().map(unit)).collect::<Result<_, _>>();
    text.ok()
        .filter(|_| rest.is_empty())
        .ok_or_else(|| damaged("UTF-16"))
}

fn utf32(bytes: &[u8], unit: fn([u8; 4]) -> u32) -> Result<Cow<'_, str>, JsonError> {
    let (units, rest) = bytes.as_chunks();
    let text: Option<_> = units
        .iter()
        .copied()
        .map(unit)
        .map(char::from_u32)
        .collect();
    text.filter(|_| rest.is_empty())
        .ok_or_else(|| damaged("UTF-32"))
}

fn damaged(encoding: &str) -> JsonError {
    syntax(format!(
        "the input starts like {encoding} text but is not; save the file as UTF-8"
    ))
}

fn syntax(message: impl Into<String>) -> JsonError {
    JsonError::new(JsonErrorKind::Syntax, message)
}
