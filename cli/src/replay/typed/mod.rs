//! Replays with the game's types, which schema files describe.

mod fit;
mod notation;
mod sheet;
mod types;

pub use fit::Typed;
pub use notation::Notation;
pub use sheet::{Fault, Field, Sheet};
pub use types::{Options, Type, Types, terminal_safe};
