//! Record and play back a deterministic game's inputs in very few bytes.
//!
//! **Simulate with the frame that [`Recorder::record`] returns**, not with the one you gave it.
//! That is the frame as it will be played back, after quantizing.
//!
//! ```
//! use codec_core::BitPack;
//! use replay_format::{Player, Recorder, TickRate};
//!
//! #[derive(BitPack, Debug, PartialEq)]
//! struct Input {
//!     jump: bool,
//!     #[quantize(-1.0..1.0)]
//!     steer: f32,
//! }
//!
//! let seed = 2024_u32;
//! let mut recorder = Recorder::new(Vec::new(), &seed, TickRate::HZ_60)?;
//! let simulated = recorder.record(&Input { jump: true, steer: 0.3 })?;
//! let bytes = recorder.finish()?;
//!
//! let mut player = Player::<_, u32, Input>::new(&bytes[..])?;
//! assert_eq!(*player.header(), seed);
//! assert_eq!(player.next().transpose()?, Some(simulated));
//! assert_eq!(player.next().transpose()?, None);
//! # Ok::<(), replay_format::Error>(())
//! ```

#![forbid(unsafe_code)]

mod between_ticks;
mod clip;
mod column;
mod container;
pub mod engine;
mod error;
mod frame;
mod info;
pub mod keypress;
mod keys;
mod limits;
mod live;
mod model;
mod player;
mod rate;
mod recorder;
mod repair;
mod share;
mod stream;
pub mod table;
mod trim;
mod typed;
mod work;

pub use between_ticks::{AxisCarry, PressLatch};
pub use clip::ClipRecorder;
pub use column::Column;
pub use error::{Error, ErrorKind, Limit};
pub use frame::stored::StoredValue;
pub use info::{Info, inspect};
pub use keys::{KeyState, SixKeyStates, SixKeys};
pub use limits::Limits;
pub use live::Live;
pub use player::Player;
pub use rate::TickRate;
pub use recorder::Recorder;
pub use repair::{Repaired, repair};
pub use share::{find_code, from_code, to_bare, to_code};
pub use stream::Resume;
pub use trim::{Trimmed, trim};
pub use typed::as_played;
