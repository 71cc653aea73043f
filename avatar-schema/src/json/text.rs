//! From a file's bytes to a parsed value.

use std::borrow::Cow;

use super::{JsonError, JsonErrorKind, Node};

pub(super) fn parse(bytes: &[u8]) -> Result<Node, JsonError> {
    let text = &*decode(bytes)?;
    if text.trim().is_empty() {
        return Err(syntax("the input is empty; expected a JSON object"));
    }
    serde_json::from_str(text).map_err(|error| match likely_cause(text, &error) {
        Some(cause) => syntax(format!("not valid JSON: {error}; {cause}")),
        None => syntax(format!("not valid JSON: {error}")),
    })
}

/// Reads UTF-8, or the UTF-16 that a byte order mark names.
fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, JsonError> {
    let (text, _, is_damaged) = encoding_rs::UTF_8.decode(bytes);
    // JSON never holds a zero byte, while UTF-32 and unmarked UTF-16 are full of them.
    let is_fault = |it| it == '\0' || (is_damaged && it == char::REPLACEMENT_CHARACTER);
    let Some(fault) = text.find(is_fault) else {
        return Ok(text);
    };
    let line = 1 + text[..fault].matches('\n').count();
    Err(syntax(format!(
        "line {line} is not UTF-8 text; save the file as UTF-8"
    )))
}

/// What to mend, for the slips that the parser only calls "expected value" or the like.
pub fn likely_cause(text: &str, error: &serde_json::Error) -> Option<&'static str> {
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

fn syntax(message: impl Into<String>) -> JsonError {
    JsonError::new(JsonErrorKind::Syntax, message)
}
