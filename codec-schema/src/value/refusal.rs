//! The errors for JSON that has the wrong form.

use std::fmt::Display;

use codec_core::{Error, ErrorKind};
use codec_json::nearest;
use serde_json::Value;

/// The most characters of a user's text that a message repeats.
const MAX_QUOTED: usize = 40;

/// The most names that a message lists.
const MAX_LISTED: usize = 8;

pub(super) fn invalid(message: impl Display) -> Error {
    Error::new(ErrorKind::InvalidValue, message)
}

pub(super) fn expected(what: impl Display, json: &Value) -> Error {
    let found = match json {
        Value::String(text) => format!("the text {}", quoted(text)),
        Value::Array(items) => format!("an array of {}", items.len()),
        Value::Object(_) => "an object".to_owned(),
        scalar => scalar.to_string(),
    };
    invalid(format_args!("expected {what}, found {found}"))
}

/// The error for a `given` name of a field or variant that is none of `names`.
pub(super) fn unknown<'n>(
    what: &str,
    given: &str,
    names: impl ExactSizeIterator<Item = &'n str> + Clone,
) -> Error {
    let advice = match nearest(given, names.clone()) {
        Some(name) => format!("did you mean {}?", quoted(name)),
        None if names.len() == 0 => "remove it".to_owned(),
        None => format!("the schema has {}", listed(names)),
    };
    let given = quoted(given);
    invalid(format_args!("there is no {what} {given}")).with_advice(advice)
}

pub(super) fn listed<'n>(names: impl ExactSizeIterator<Item = &'n str>) -> String {
    let more = match names.len().saturating_sub(MAX_LISTED) {
        0 => String::new(),
        more => format!(" and {more} more"),
    };
    Vec::from_iter(names.take(MAX_LISTED).map(quoted)).join(", ") + &more
}

/// Escaped, so that it cannot steer a terminal.
fn quoted(text: &str) -> String {
    match text.char_indices().nth(MAX_QUOTED) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}
