//! A Bevy plugin that records a deterministic game's inputs, and plays them back.
//!
//! Add a [`ReplayPlugin`], read [`TickInput`] in `FixedUpdate`, and tell [`Replay`] what to record
//! or play. [`ReplayMessage`] says what came of it. The guide is `docs/bevy.md`.

#![forbid(unsafe_code)]

mod clock;
mod controls;
mod driver;
mod game;
mod message;
mod playback;
mod plugin;
mod recording;
mod replay;
mod settings;
mod sink;

pub use controls::TickInput;
pub use message::{Error, ReplayMessage, Status};
pub use plugin::ReplayPlugin;
pub use replay::Replay;
pub use replay_format::TickRate;
pub use settings::Settings;

/// A type that the plugin can store: a header, a frame, a summary or a state. Every `BitPack` type
/// that Bevy can share between threads is one.
pub trait Stored: codec_core::BitPack + Send + Sync + 'static {}

impl<T: codec_core::BitPack + Send + Sync + 'static> Stored for T {}

#[cfg(doctest)]
#[doc = include_str!("../../docs/bevy.md")]
struct Guide;
