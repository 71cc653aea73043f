//! A ready-made character for games: an [`Avatar`] that saves as a short share code, as 30 bytes
//! or as JSON.

mod avatar;
mod color;
mod json;
mod key_table;
mod names;

pub use avatar::{Avatar, BodyBlends};
pub use color::Color;
pub use json::{AvatarDocument, Document, JsonError, JsonErrorKind, JsonForm};
pub use key_table::{Key, KeyTable};

/// What [`key_table!`] expands to. Not a stable interface.
#[doc(hidden)]
pub mod __private {
    pub use crate::key_table::{key, precedes_an_older_key, reuses_a_name};
    pub use codec_core;
}
