//! A ready-made character for games: an [`Avatar`] that saves as a short share code, as 30 bytes
//! or as JSON.
//!
//! ```
//! use avatar_schema::Avatar;
//! use codec_core::BitPack;
//!
//! let mut avatar = Avatar::default();
//! avatar.hair = 5;
//!
//! assert_eq!(avatar.to_code()?, "GC2Y9");
//! assert_eq!(Avatar::from_code("gc2y9")?, avatar);
//! # Ok::<(), codec_core::Error>(())
//! ```
//!
//! Codes and bytes come from [`BitPack`](codec_core::BitPack), as for any derived type. This crate
//! adds [`AvatarDocument`] for JSON, [`Avatar::to_classic_code`] for the Unity `BitArray` recipe,
//! the [`PALETTES`] whose colours keep a code short, and [`key_table!`] for blendshape tables of
//! your own.

#![forbid(unsafe_code)]

mod avatar;
mod classic;
mod color;
mod json;
mod key_table;
mod names;
mod palettes;

pub use avatar::{Avatar, BodyBlends};
pub use color::Color;
pub use json::{AvatarDocument, Document, JsonError, JsonErrorKind, JsonForm};
pub use key_table::{Key, KeyTable};
pub use palettes::{PALETTES, Palette, Swatch, swatches};

/// What [`key_table!`] expands to. Nothing else may name it, as it changes freely.
#[doc(hidden)]
pub mod __private {
    pub use crate::key_table::declare::{key, precedes_an_older_key, reuses_a_name};
    pub use codec_core;
}
