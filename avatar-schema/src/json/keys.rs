//! Errors about an object's keys.

use std::collections::HashMap;

use super::{JsonError, JsonErrorKind};
use crate::names::nearest;

/// The keys met so far in one object, each with the spelling it came in.
#[derive(Default)]
pub(super) struct SeenKeys<'a>(HashMap<&'a str, &'a str>);

impl<'a> SeenKeys<'a> {
    /// Refuses a key that has been met before, in any spelling.
    pub(super) fn insert(&mut self, key: &'a str, spelling: &'a str) -> Result<(), JsonError> {
        let message = match self.0.insert(key, spelling) {
            None => return Ok(()),
            Some(first) if first == spelling => "this key is repeated; keep one".to_owned(),
            Some(first) => format!("this key repeats `{first}`; keep one"),
        };
        Err(JsonError::new(JsonErrorKind::RepeatedKey, message).inside(spelling))
    }
}

pub(super) fn unknown_key(spelling: &str, keys: &[&str]) -> JsonError {
    let message = match nearest(spelling, keys.iter().copied()) {
        Some(key) => format!("unknown key; did you mean `{key}`?"),
        None => format!("unknown key; the keys here are {}", keys.join(", ")),
    };
    JsonError::new(JsonErrorKind::UnknownKey, message).inside(spelling)
}
