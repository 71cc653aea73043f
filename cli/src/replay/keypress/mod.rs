//! Replays to and from the keypress formats, with a note for whatever is lost on the way.

mod export;
mod import;

pub use export::Export;
pub use import::pack;
