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
mod stored;

pub use controls::TickInput;
pub use message::{Error, ReplayMessage, Status};
pub use plugin::ReplayPlugin;
pub use replay::Replay;
pub use replay_format::TickRate;
pub use settings::Settings;
pub use stored::Stored;

#[cfg(doctest)]
#[doc = include_str!("../../docs/bevy.md")]
struct Guide;
