//! From a file's bytes to a parsed value.

use std::borrow::Cow;

use super::{JsonError, JsonErrorKind, Node};

pub(super) fn parse(bytes: &[u8]) -> Result<Node, JsonError> {
    let text = &*decode(bytes)?;
    if text.trim().is_empty() {
        return Err(syntax("the input is empty; expected a JSON object"));
    }
    serde_json::from_str(text).map_err(|error| {
        syntax(format!(
            "not valid JSON: {}",
            codec_json::syntax_message(text, &error)
        ))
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

fn syntax(message: impl Into<String>) -> JsonError {
    JsonError::new(JsonErrorKind::Syntax, message)
}
