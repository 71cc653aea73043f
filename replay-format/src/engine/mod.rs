//! The recorder and the player over choices, for a type that only a schema file describes.
//!
//! **This module is outside the compatibility promise**, and may change in any release. A game
//! needs none of it: [`Recorder`](crate::Recorder), [`Player`](crate::Player) and
//! [`table`](crate::table) wrap what is here.
//!
//! A type is [`Described`] by its plans, and a value is [its choices](codec_core::engine). A
//! [`RowMap`] gives each choice of a frame a column, and a header or a summary is [`Packed`].
//!
//! ```
//! use codec_core::BitPack;
//! use replay_format::engine::{ChoiceRecorder, Packed, RowMap};
//! use replay_format::{Limits, Player, TickRate};
//!
//! let (header, limits) = (Packed::default(), Limits::default());
//! let map = RowMap::newest(<(bool, i8)>::SCHEMA, &header, &[], &limits)?;
//! let mut recorder = ChoiceRecorder::new(Vec::new(), map, &header, TickRate::HZ_60, limits)?;
//! recorder.record(&[1, 125])?;
//! let bytes = recorder.finish(None)?;
//!
//! assert_eq!(Player::<_, (), (bool, i8)>::new(&bytes[..])?.next(), Some(Ok((true, -3))));
//! # Ok::<(), replay_format::Error>(())
//! ```

mod player;
mod recorder;

pub use crate::frame::described::Described;
pub use crate::frame::packed::{Packed, Role};
pub use crate::frame::row_map::{Misfit, RowMap, Versioned};
pub use crate::frame::stored::stored_bytes;
pub use crate::info::{header_alone, recorded_map};
pub use player::ChoicePlayer;
pub use recorder::ChoiceRecorder;
