//! Where Rust types meet the engine, which knows only choices.

pub(crate) mod choices;
mod codes;
mod models;
pub(crate) mod prepared;
